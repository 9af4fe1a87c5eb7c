//! The exceptions to the usual K.

use playfit_core::Real;
use playfit_core::internal::check;

use crate::error::Error;
use crate::rating::EloRating;

pub(crate) const MAX_STEPS: usize = 4;

/// K for players with fewer than `matches` matches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step<F> {
    pub(crate) matches: u32,
    pub(crate) k: F,
}

/// K for players whose peak has reached `rating`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Master<F> {
    pub(crate) rating: F,
    pub(crate) k: F,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schedule<F> {
    /// In rising order of matches, with the unused places last.
    pub(crate) steps: [Option<Step<F>>; MAX_STEPS],
    pub(crate) master: Option<Master<F>>,
}

impl<F: Real> Schedule<F> {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.steps[0].is_none() && self.master.is_none()
    }

    pub(crate) fn add(&mut self, step: Step<F>) -> Result<(), Error> {
        let used = self.steps.iter().flatten().count();
        check::count("the number of K steps", used + 1, 1, MAX_STEPS)?;
        let previous = self.steps.iter().flatten().last().map_or(0, |step| step.matches);
        check::that(
            "the number of matches in a K step",
            f64::from(step.matches),
            step.matches > previous,
            "above 0 and above that of the step before",
        )?;
        self.steps[used] = Some(step);
        Ok(())
    }

    #[inline]
    pub(crate) fn k_for(&self, player: &EloRating<F>) -> Option<F> {
        let master = self.master.filter(|master| player.peak() >= master.rating);
        let step = || self.steps.iter().flatten().find(|step| player.matches() < step.matches);
        master.map(|master| master.k).or_else(|| step().map(|step| step.k))
    }

    #[inline]
    pub(crate) fn cast<G: Real>(&self) -> Schedule<G> {
        let cast = |value: F| G::of(value.as_f64());
        Schedule {
            steps: self
                .steps
                .map(|step| step.map(|Step { matches, k }| Step { matches, k: cast(k) })),
            master: self
                .master
                .map(|Master { rating, k }| Master { rating: cast(rating), k: cast(k) }),
        }
    }
}
