use playfit_core::InvalidValue;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number was out of range.
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    /// A list was too long or too short.
    #[error("{name} has {found} values, but needs {expected}")]
    WrongLength {
        /// What the list stood for, such as `"weights"`.
        name: &'static str,
        /// The length that fits.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// The evolution has met a stopping rule and takes no more fitnesses.
    #[error("the evolution has finished")]
    Finished,
}

pub(crate) fn check_length(name: &'static str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::WrongLength { name, expected, found }) }
}
