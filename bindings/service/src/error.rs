use playfit::selector;

/// A message may quote the request, which may be huge.
const MAX_MESSAGE_CHARS: usize = 500;

/// Why a request was refused. It prints as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sorts of [`Error`] that languages raise as different exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A field has the wrong JSON type.
    WrongType,
    /// There is no learner, item or domain of that name.
    NotFound,
    /// Anything else.
    Invalid,
}

/// A refusal of this kind, on its way up through `anyhow`.
pub(crate) fn refusal(kind: ErrorKind, message: String) -> anyhow::Error {
    Error { kind, message }.into()
}

impl Error {
    pub(crate) fn new(cause: &anyhow::Error) -> Self {
        use selector::Error::{UnknownDomain, UnknownItem};
        let kind = match (cause.downcast_ref::<Self>(), cause.downcast_ref()) {
            (Some(error), _) => error.kind,
            (_, Some(UnknownItem { .. } | UnknownDomain { .. })) => ErrorKind::NotFound,
            _ => ErrorKind::Invalid,
        };
        Self { kind, message: format!("{cause:#}").chars().take(MAX_MESSAGE_CHARS).collect() }
    }

    /// The sort of refusal.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The protocol's reply for it: `{"error":"..."}`.
    pub fn to_reply(&self) -> String {
        serde_json::json!({ "error": self.message }).to_string()
    }
}
