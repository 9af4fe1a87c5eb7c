use playfit_core::Probability;

use crate::{Policy, Progress};

/// The band rule of Schadenberg's thesis (2012, section 3.3).
///
/// | Success so far in this sitting | Next item |
/// |---|---|
/// | under 70%, or no answers yet | 70% |
/// | 70% to 80% | 50% |
/// | over 80% | 30% |
///
/// Its easiest item is a 70% item, so it averages under 70% even with perfect ratings. It is here
/// for comparison; [`Steering`](crate::Steering) is the default.
///
/// ```
/// use playfit_policy::{Bands, Policy, Progress};
///
/// assert_eq!(Bands::thesis().aim(&Progress::default()).get(), 0.7);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Bands(());

impl Bands {
    /// The thesis's bands.
    pub const fn thesis() -> Self {
        Self(())
    }
}

impl Policy for Bands {
    fn target(&self) -> Probability {
        Probability::saturating(0.7)
    }

    fn aim(&self, progress: &Progress) -> Probability {
        Probability::saturating(match progress.success_rate().map(Probability::get) {
            Some(rate) if rate > 0.8 => 0.3,
            Some(rate) if rate >= 0.7 => 0.5,
            _ => 0.7,
        })
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::Bands;

    #[derive(serde::Serialize, serde::Deserialize)]
    enum Wire {
        Thesis,
    }

    impl From<&Bands> for Wire {
        fn from(_: &Bands) -> Self {
            Self::Thesis
        }
    }

    impl From<Wire> for Bands {
        fn from(Wire::Thesis: Wire) -> Self {
            Self::thesis()
        }
    }

    playfit_core::internal::saved::saved_as!([] Bands => Wire);
}
