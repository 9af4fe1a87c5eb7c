#[cfg(feature = "alloc")]
use alloc::string::String;

use crate::InvalidValue;

/// Why a call was refused. A refused call changes nothing.
///
/// The crates that fit a game to its player share this type, because one program uses several of
/// them: a bank, a model, a policy and a coach, or a knob and a director. Each exports it as `Error`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),

    /// Calls came in an order that makes no sense.
    #[error("this call is out of order: {expected}")]
    OutOfOrder {
        /// What should happen first.
        expected: &'static str,
    },

    /// There are no items, or all are retired or filtered out.
    #[error("there is no item to serve: the bank is empty, or all are retired or filtered out")]
    NothingToServe,

    /// The turn is not open: it was answered already, replaced, withdrawn or dropped.
    #[error(
        "this turn is not open; was its answer recorded already, or did a later turn replace it?"
    )]
    StaleTurn,

    /// The progress callback asked to stop.
    #[error("the fit was cancelled")]
    Cancelled,

    /// An item's description is wrong.
    #[cfg(feature = "alloc")]
    #[error("item {id:?}: {cause}")]
    InvalidItem {
        /// The item's id, cut short if it is too long.
        id: String,
        /// What is wrong with it.
        cause: InvalidValue,
    },

    /// One of an item's features is wrong.
    #[cfg(feature = "alloc")]
    #[error("item {id:?}, feature {name:?}: {cause}")]
    InvalidFeature {
        /// The item's id, cut short if it is too long.
        id: String,
        /// The feature's name, likewise.
        name: String,
        /// What is wrong with it.
        cause: InvalidValue,
    },

    /// Two items have one id.
    #[cfg(feature = "alloc")]
    #[error("two items have the id {id:?}; ids must be unique")]
    DuplicateItem {
        /// The id that stands twice.
        id: String,
    },

    /// No item has this id.
    #[cfg(feature = "alloc")]
    #[error("no item has the id {id:?}")]
    UnknownItem {
        /// The id that was asked for.
        id: String,
    },

    /// No item belongs to this domain.
    #[cfg(feature = "alloc")]
    #[error("no item belongs to the domain {name:?}")]
    UnknownDomain {
        /// The name that was asked for.
        name: String,
    },

    /// A piece of evidence is about an item that is not in the bank.
    #[error("evidence number {position} (from 0) is about an item that is not in this bank")]
    ForeignEvidence {
        /// Its position in the list.
        position: usize,
    },

    /// A calibration has no item in common with the bank.
    #[error("the calibration knows none of this bank's items; add the items before adopting it")]
    ForeignCalibration,

    /// Bytes are not a whole pack, or not a whole save of this pocket coach or learner.
    #[error("these bytes cannot be read: {cause}")]
    Unreadable {
        /// What is wrong with them.
        cause: &'static str,
    },

    /// A coach has a setting that a pocket coach cannot follow.
    #[error("a pocket coach cannot have {setting}")]
    Unpackable {
        /// The setting.
        setting: &'static str,
    },

    /// An arena has no setting of this name.
    #[cfg(feature = "alloc")]
    #[error("no setting has the name {name:?}")]
    UnknownSetting {
        /// The setting's name.
        name: String,
    },

    /// A setting stands twice in one list.
    #[cfg(feature = "alloc")]
    #[error("the setting {name:?} is given twice")]
    DuplicateSetting {
        /// The setting's name.
        name: String,
    },

    /// A round has no value for this setting.
    #[cfg(feature = "alloc")]
    #[error("the setting {name:?} has no value; give one for every setting")]
    MissingSetting {
        /// The setting's name.
        name: String,
    },

    /// A setting cannot have this value.
    #[cfg(feature = "alloc")]
    #[error("{name:?}: {cause}")]
    InvalidSetting {
        /// The setting's name.
        name: String,
        /// What is wrong with the value.
        cause: InvalidValue,
    },

    /// A player or a list of settings belongs to another arena.
    #[error(
        "this player or list of settings belongs to another arena, so nothing learnt would apply"
    )]
    ForeignSettings,
}
