//! The settings and the steps that Glicko and Glicko-2 have in common.

use core::f64::consts::LN_2;

use playfit_core::internal::check::{self, MAX_RATING, MIN_DEVIATION};
use playfit_core::internal::{advantage, math};
use playfit_core::{Encounter, Estimate, Probability, Real, Score, Side};

use crate::error::Error;
use crate::evidence::{Belief, Evidence, bits_per_point};
use crate::rating::GlickoRating;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rules<F> {
    pub(crate) newcomer: Estimate<F>,
    pub(crate) advantage: F,
    pub(crate) max_change: F,
}

impl Default for Rules<f64> {
    #[inline]
    fn default() -> Self {
        Self { newcomer: Estimate::default(), advantage: 0.0, max_change: 1000.0 }
    }
}

/// A rating and its deviation after some results, both in range.
#[derive(Clone, Copy)]
pub(crate) struct Updated<F> {
    pub(crate) rating: F,
    pub(crate) deviation: F,
}

impl<F: Real> Rules<F> {
    pub(crate) fn with_newcomer(self, rating: F, deviation: F) -> Result<Self, Error> {
        Ok(Self { newcomer: Estimate::new(rating, deviation)?, ..self })
    }

    pub(crate) fn with_advantage(self, points: F) -> Result<Self, Error> {
        Ok(Self { advantage: advantage::checked(points)?, ..self })
    }

    pub(crate) fn with_max_change(self, points: F) -> Result<Self, Error> {
        let max_change = check::within("the largest change", points, 0.0, 2.0 * MAX_RATING)?;
        Ok(Self { max_change, ..self })
    }

    #[inline]
    pub(crate) fn cast<G: Real>(&self) -> Rules<G> {
        let cast = |value: F| G::of(value.as_f64());
        Rules {
            newcomer: Estimate::saturating(
                cast(self.newcomer.rating()),
                cast(self.newcomer.deviation()),
            ),
            advantage: cast(self.advantage),
            max_change: cast(self.max_change),
        }
    }

    /// Caps a `variance` that has grown. The cap is a newcomer's variance, or `before` if that is larger.
    #[inline(always)]
    pub(crate) fn capped(&self, variance: F, before: F) -> F {
        let unknown = self.newcomer.deviation() * self.newcomer.deviation();
        math::at_most(variance, math::at_least(before, unknown))
    }

    /// What is known of `player` after an absence in which skill drifted with variance `drift`.
    #[inline(always)]
    pub(crate) fn decayed(&self, player: &GlickoRating<F>, drift: F) -> Belief<F> {
        let before = player.deviation() * player.deviation();
        Belief { rating: player.rating(), variance: self.capped(before + drift, before) }
    }

    #[inline(always)]
    pub(crate) fn lead(&self, first: F, second: F, holder: Option<Side>) -> F {
        first - second + advantage::for_first(self.advantage, holder)
    }

    /// The expected score, allowing for the doubt about both sides.
    #[inline]
    pub(crate) fn chance(
        &self,
        first: Belief<F>,
        second: Belief<F>,
        holder: Option<Side>,
    ) -> Probability<F> {
        let slope = bits_per_point(first.variance + second.variance) * F::of(LN_2);
        Probability::saturating(math::logistic(
            slope * self.lead(first.rating, second.rating, holder),
        ))
    }

    /// What one match says about each of its sides.
    #[inline(always)]
    pub(crate) fn match_evidence(
        &self,
        [first, second]: [Belief<F>; 2],
        score: Score<F>,
        holder: Option<Side>,
    ) -> [Evidence<F>; 2] {
        let lead = self.lead(first.rating, second.rating, holder);
        [
            Evidence::of(lead, bits_per_point(second.variance), score.get()),
            Evidence::of(-lead, bits_per_point(first.variance), score.complement().get()),
        ]
    }

    /// What a period says about `player`, or `None` if they played no match in it.
    pub(crate) fn period_evidence<R>(
        &self,
        player: Belief<F>,
        encounters: impl IntoIterator<Item = Encounter<R, F>>,
        belief_about: impl Fn(&R) -> Belief<F>,
    ) -> Option<Evidence<F>> {
        let evidence = |encounter: Encounter<R, F>| {
            let opponent = belief_about(encounter.opponent());
            let lead = self.lead(player.rating, opponent.rating, encounter.advantage());
            Evidence::of(lead, bits_per_point(opponent.variance), encounter.score().get())
        };
        encounters.into_iter().map(evidence).reduce(|sum, next| sum + next)
    }

    /// Step 2 of Glicko and step 7 of Glicko-2, then the bounds. `cap` holds the new variance down.
    #[inline(always)]
    pub(crate) fn update(
        &self,
        prior: Belief<F>,
        evidence: Evidence<F>,
        cap: impl Fn(F) -> F,
    ) -> Updated<F> {
        let variance = prior.variance / (F::one() + prior.variance * evidence.information);
        let change = math::clamp(variance * evidence.surprise, -self.max_change, self.max_change);
        Updated {
            rating: math::clamp(prior.rating + change, F::of(-MAX_RATING), F::of(MAX_RATING)),
            deviation: math::at_least(math::sqrt(cap(variance)), F::of(MIN_DEVIATION)),
        }
    }
}

#[cfg(feature = "serde")]
pub(crate) mod wire {
    use super::{Error, Real, Rules};

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(crate) struct Wire {
        newcomer_rating: f64,
        newcomer_deviation: f64,
        advantage: f64,
        max_change: f64,
    }

    impl<F: Real> From<&Rules<F>> for Wire {
        fn from(rules: &Rules<F>) -> Self {
            Self {
                newcomer_rating: rules.newcomer.rating().as_f64(),
                newcomer_deviation: rules.newcomer.deviation().as_f64(),
                advantage: rules.advantage.as_f64(),
                max_change: rules.max_change.as_f64(),
            }
        }
    }

    impl Wire {
        pub(crate) fn checked<F: Real>(self) -> Result<Rules<F>, Error> {
            Rules::default()
                .cast()
                .with_newcomer(F::of(self.newcomer_rating), F::of(self.newcomer_deviation))?
                .with_advantage(F::of(self.advantage))?
                .with_max_change(F::of(self.max_change))
        }
    }
}
