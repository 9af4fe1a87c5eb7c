use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Probability, Real, Shortfall};

/// Chances closer than this count as a tie, which is broken at random so that all get played.
const TIE: f64 = 0.01;

/// An item picked from your own list, with no heap.
///
/// ```
/// use playfit_policy::{Choice, Policy, Probability, Progress, Score, SeededRng, Steering};
///
/// let (policy, mut progress) = (Steering::default(), Progress::default());
/// // In a game these come from a rating system's `chance`.
/// let chances = [0.95, 0.72, 0.4].map(Probability::saturating);
///
/// let aim = policy.aim(&progress);
/// let choice = Choice::nearest(chances.into_iter().enumerate(), aim, &mut SeededRng::new(1))?;
/// assert_eq!((choice.index(), choice.shortfall()), (1, None));
/// progress.record(Score::WIN, choice.chance(), &policy);
/// # Ok::<(), playfit_policy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice<F = f64> {
    index: usize,
    chance: Probability<F>,
    shortfall: Option<Shortfall>,
}

impl<F: Real> Choice<F> {
    /// Of the `(index, chance)` candidates, the one nearest to `aim`. Leave out those that are used
    /// or unwanted. For `f32` chances, pass the policy's aim [`to_f32`](Probability::to_f32).
    ///
    /// # Errors
    /// [`Error::NothingToServe`] if there are no candidates.
    pub fn nearest<R: Rng + ?Sized>(
        candidates: impl IntoIterator<Item = (usize, Probability<F>)>,
        aim: Probability<F>,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let (_, index, chance) = candidates
            .into_iter()
            .map(|(index, chance)| {
                ((chance.get() - aim.get()).abs() + F::of(TIE * sample::unit(rng)), index, chance)
            })
            .reduce(|best, next| if next.0 < best.0 { next } else { best })
            .ok_or(Error::NothingToServe)?;
        Ok(Self { index, chance, shortfall: Shortfall::between(chance.to_f64(), aim.to_f64()) })
    }

    /// The index that came with the chosen candidate.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The learner's chance on it.
    pub fn chance(&self) -> Probability<F> {
        self.chance
    }

    /// Set if even this candidate is far from the aim.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }
}
