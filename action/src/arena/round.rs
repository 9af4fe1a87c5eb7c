use alloc::vec::Vec;

use playfit_core::internal::name::Name;
use playfit_core::{Probability, Shortfall};

/// The settings that an [`Arena`](super::Arena) proposes.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub(super) values: Vec<(Name, f64)>,
    pub(super) chance: Probability,
    pub(super) shortfall: Option<Shortfall>,
}

impl Round {
    /// The value of the setting with this name, if there is one.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values().find(|&(other, _)| other == name).map(|(_, value)| value)
    }

    /// Each setting's and circumstance's name and value, in the arena's order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (&str, f64)> + Clone {
        self.values.iter().map(|(name, value)| (&**name, *value))
    }

    /// The predicted chance of a win. Without rounds, it is that of a second with no setback.
    pub fn chance(&self) -> Probability {
        self.chance
    }

    /// Set if every setting is frozen or at an end of its range, and the chance still misses the target
    /// by more than five percentage points, or the rate of setbacks by more than a factor of 1.25. It is
    /// also set if all [candidates](super::Arena::choose) miss by that much on one side.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }
}
