//! The domains that a turn may come from.

use playfit_core::Key;

use crate::choice::{Mix, Request};
use crate::coach::options::Sharing;
use crate::index::{Domain, Index};

#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    Requested(&'a Request),
    Mix(&'a Mix),
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn of(request: &'a Request, sharing: &'a Sharing) -> Self {
        match sharing {
            _ if !request.domains.is_empty() => Self::Requested(request),
            Sharing::Mix(mix) => Self::Mix(mix),
            Sharing::Any | Sharing::WeakestFirst => Self::All,
        }
    }

    #[inline]
    pub fn len(self, index: &Index) -> usize {
        match self {
            Self::All => index.domains.len(),
            Self::Requested(request) => request.domains.len(),
            Self::Mix(mix) => mix.weights().len(),
        }
    }

    #[inline]
    pub fn domain(self, index: &Index, at: usize) -> Option<&Domain> {
        match self {
            Self::All => index.domains.get(at),
            Self::Requested(request) => index.domain_with(request.domains[at].0),
            Self::Mix(mix) => index.domain_with(mix.key(at)),
        }
    }

    #[inline]
    pub fn allows(self, domains: &[Key]) -> bool {
        match self {
            Self::All => true,
            Self::Requested(request) => request.allows(domains),
            Self::Mix(mix) => domains.iter().any(|&key| mix.contains(key)),
        }
    }
}
