//! The saved forms of a coach and its parts. No live struct derives serde, so that changing one
//! cannot change a format by accident.

#![expect(missing_debug_implementations, reason = "no user can name a wire type")]

/// For types that have had only one format.
macro_rules! in_first_format {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> serde::Serialize for $type
        where
            Self: Saved<Wire: serde::Serialize>,
        {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                playfit_core::internal::saved::save(&self.save(), serializer)
            }
        }

        impl<'de, $($generics)*> serde::Deserialize<'de> for $type
        where
            Self: Saved<Wire: serde::Deserialize<'de>>,
        {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let wire = playfit_core::internal::saved::load(deserializer)?;
                Self::load(wire).map_err(serde::de::Error::custom)
            }
        }
    )*};
}

#[cfg(feature = "alloc")]
mod bank;
#[cfg(feature = "alloc")]
mod envelope;
#[cfg(feature = "alloc")]
mod from_v2;
#[cfg(feature = "alloc")]
mod heap;
mod layered;
#[cfg(feature = "alloc")]
mod learner;
#[cfg(feature = "alloc")]
pub(crate) mod migration;
mod parts;
pub(crate) mod plain;
#[cfg(feature = "alloc")]
mod v1;
#[cfg(feature = "alloc")]
mod v2;
#[cfg(feature = "alloc")]
mod v3;

use playfit_core::Real;
use playfit_core::internal::check;

use crate::calibration::Evidence;
use crate::error::Error;
use crate::model::{Layered, LearnerModel};

in_first_format!([] Layered, [M: LearnerModel] Evidence<M>);

/// Refuses a number that is outside one of the [limits](crate::limits).
fn within<F: Real + Into<f64>>(name: &'static str, value: F, limit: (F, F)) -> Result<F, Error> {
    Ok(check::within(name, value, limit.0, limit.1)?)
}

/// A value that has a form in the newest format.
pub trait Saved: Sized {
    type Wire;

    fn save(&self) -> Self::Wire;

    /// Runs the checks that the value's own code relies on.
    fn load(wire: Self::Wire) -> Result<Self, Error>;
}
