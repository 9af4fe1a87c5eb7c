use playfit_core::internal::check;
use playfit_core::{Error, Probability};

use crate::{Policy, Progress};

/// Aims every item at the target, whatever came before.
///
/// ```
/// use playfit_policy::{FixedChance, Policy, Progress};
///
/// let placement_test = FixedChance::new(0.5)?;
/// assert_eq!(placement_test.aim(&Progress::default()).get(), 0.5);
/// # Ok::<(), playfit_policy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FixedChance {
    target: Probability,
}

impl FixedChance {
    /// A policy that always aims at `target`.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn new(target: f64) -> Result<Self, Error> {
        Ok(Self { target: Probability::new(check::target(target)?)? })
    }
}

impl Policy for FixedChance {
    fn target(&self) -> Probability {
        self.target
    }

    fn aim(&self, _: &Progress) -> Probability {
        self.target
    }
}

playfit_core::internal::codec::saved_fields! {
    #[codecs(first)]
    impl[] FixedChance as struct { target in check::TARGETS }
}
