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
    #[non_exhaustive]
    WrongLength {
        /// What the list stood for, such as `"settings"`.
        name: &'static str,
        /// The length that fits.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// A feature has the name of an earlier one.
    #[error("feature {feature} has the name of an earlier feature; each needs its own")]
    #[non_exhaustive]
    DuplicateName {
        /// Its position, counting settings and then traits from 0.
        feature: usize,
    },
    /// A survey lacks a feature that the model reads.
    #[error("the survey has nothing named like the model's feature {feature}")]
    #[non_exhaustive]
    MissingFeature {
        /// Its position in the model, counting settings and then traits from 0.
        feature: usize,
    },
    /// A game lies outside a study's ranges.
    #[error("setting {setting} is {value}, but the study's range for it is {least} to {greatest}")]
    #[non_exhaustive]
    OutsideStudy {
        /// The setting's position, from 0.
        setting: usize,
        /// The value that was given.
        value: f64,
        /// The range's start.
        least: f64,
        /// The range's end.
        greatest: f64,
    },
    /// A study was declared again with settings that none of its answers is about.
    #[error(
        "none of the study's {pairs} pairs applies to these settings, which have other names or distant ranges"
    )]
    #[non_exhaustive]
    NoAnswerApplies {
        /// How many pairs the study has.
        pairs: usize,
    },
    /// The numbers given to [`Surface::new`](crate::Surface::new) end too early or too late.
    #[error("these numbers are not a whole surface; copy all of `Surface::numbers`, unchanged")]
    IncompleteSurface,
    /// An error of the genetic algorithm. One about a number or a length becomes
    /// [`InvalidValue`](Self::InvalidValue) or [`WrongLength`](Self::WrongLength) instead.
    #[error(transparent)]
    Evolution(playfit_neuroevo::Error),
    /// The progress callback asked to stop before there was a model.
    #[error("the fit was cancelled")]
    Cancelled,
}

impl From<playfit_neuroevo::Error> for Error {
    fn from(error: playfit_neuroevo::Error) -> Self {
        match error {
            playfit_neuroevo::Error::InvalidValue(invalid) => Self::InvalidValue(invalid),
            playfit_neuroevo::Error::WrongLength { name, expected, found } => {
                Self::WrongLength { name, expected, found }
            }
            other => Self::Evolution(other),
        }
    }
}

pub(crate) fn check_length(name: &'static str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::WrongLength { name, expected, found }) }
}
