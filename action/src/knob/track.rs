//! A Kalman filter over a player's sweet spot and its trend, fed by wins and losses or by counts of setbacks.
//!
//! The sweet spot is the position at which the player succeeds at the target rate. Positions run
//! from 0 to 1, and slopes are in log-odds across that range.

use playfit_core::Real;
use playfit_core::internal::check::TARGETS;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::{check, math};

use crate::goal::Goal;
use crate::margins::Rank;
use crate::stretch::Stretch;

/// The weight of a margin's evidence. It is halved, since margins are noisy and are ranked among only
/// 7.
const MARGIN_TRUST: f64 = 0.5;
/// The share of rounds whose result does not depend on the setting. It limits what one fluke can teach.
const LAPSE_RATE: f64 = 0.03;
/// How much the sweet spot's variance flattens the logistic curve: 3 / π², as in Glicko's `g`.
const FLATTENING: f64 = 0.304;
/// If every win were a guess, the aim would be easier by `CAUTION` log-odds, and the lean would shrink
/// by the share `LEAN_GIVEN_UP`. [`Target::aim`] says why.
const CAUTION: f64 = 0.17;
const LEAN_GIVEN_UP: f64 = 0.7;
/// The share of a trend that is lost in a round, so a trend spans about 330 rounds.
const TREND_FADE: f64 = 0.003;

/// Play does not take the sweet spot further from the range than this, so that a knob comes back quickly
/// from an end.
pub(super) const NEAR: (f64, f64) = (-0.15, 1.15);
/// A change of target may, since it must be undone exactly when the target changes back.
pub(super) const FAR: (f64, f64) = (-10.0, 10.0);
/// The other bounds only keep the arithmetic sound. A trend of 0.1 crosses the range in ten rounds.
const TREND: (f64, f64) = (-0.1, 0.1);
const SPOT_VARIANCE: (f64, f64) = (1e-6, 0.25);
const TREND_VARIANCE: (f64, f64) = (0.0, 0.01);
/// A weight never reaches zero, so that any track can recover.
const WEIGHT: (f64, f64) = (1e-9, 1.0);

#[derive(Clone, Copy)]
pub(super) struct Target<F> {
    /// The goal without lucky guesses. A track's chances leave them out too.
    pub(super) goal: Goal<F>,
    chance: F,
    pub(super) log_odds: F,
    /// The chance that a guess is right.
    floor: F,
}

impl<F: Real> Target<F> {
    pub(super) fn new(goal: Goal<F>, floor: F) -> Self {
        // A rate just above the floor would have log-odds without bound.
        let chance = ((goal.as_chance().get() - floor) / (F::one() - floor)).max(F::of(TARGETS.0));
        let goal = if goal.is_timed() { goal } else { Goal::Rate(chance) };
        Self { goal, chance, log_odds: goal.log_odds(), floor }
    }

    /// The chance of success of a player who knows the answer with this chance, and otherwise guesses.
    pub(super) fn with_guesses(self, chance: F) -> F {
        self.floor + (F::one() - self.floor) * chance
    }

    /// The log-odds to aim at, given how far below the target the surplus would lean.
    ///
    /// Near the floor, results hardly depend on the setting, so a round that is too hard teaches
    /// less than one that is too easy, and the way back is slow. So the more wins are guesses, the
    /// easier the aim, and the less it leans, above all towards the floor.
    pub(super) fn aim(self, lean: F) -> F {
        let guessed = self.floor / self.with_guesses(self.chance);
        let lean = lean * (F::one() - F::of(LEAN_GIVEN_UP) * guessed);
        self.log_odds - lean + guessed * (lean.max(F::zero()) + F::of(CAUTION))
    }
}

/// One hypothesis about the player: a Gaussian over their sweet spot and its trend, with a weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Track<F> {
    pub(super) weight: F,
    pub(super) spot: F,
    trend: F,
    spot_variance: F,
    covariance: F,
    trend_variance: F,
}

impl<F: Real> Track<F> {
    pub(super) fn new(weight: F, spot: F, spot_variance: F, trend_variance: F) -> Self {
        let (trend, covariance) = (F::zero(), F::zero());
        Self { weight, spot, trend, spot_variance, covariance, trend_variance }
    }

    /// The share of `slope` that is left after allowing for the sweet spot's variance.
    pub(super) fn damping(&self, slope: F) -> F {
        F::one() / math::sqrt(F::one() + F::of(FLATTENING) * slope * slope * self.spot_variance)
    }

    pub(super) fn chance(&self, position: F, slope: F, target: Target<F>) -> F {
        F::of(1.0 - LAPSE_RATE) * self.attentive_chance(position, slope, target)
            + F::of(LAPSE_RATE) * target.chance
    }

    /// The expected setbacks in a second.
    pub(super) fn rate(&self, position: F, slope: F, target: Target<F>) -> F {
        target.goal.losses_at(slope * (self.spot - position) + target.log_odds)
    }

    /// Updates by a stretch of time, and returns its log-likelihood.
    pub(super) fn learn_stretch(&mut self, rate: F, stretch: Stretch<F>, slope: F) -> F {
        let variance = slope * slope * self.spot_variance;
        let (gradient, information) = stretch.evidence(rate, variance);
        self.update(slope * gradient, slope * slope * information);
        stretch.log_likelihood(rate, variance)
    }

    /// Updates by one round, and multiplies the weight by that round's likelihood.
    pub(super) fn learn(
        &mut self,
        position: F,
        (score, rank): (F, Option<Rank<F>>),
        slope: F,
        target: Target<F>,
    ) {
        let one = F::one();
        let chance = self.attentive_chance(position, slope, target);
        let gain = slope * self.damping(slope);
        let (mut log_likelihood, mut gradient, mut information) = (F::zero(), F::zero(), F::zero());
        // Both likelihoods are divided by 1 - floor, which is the same for every track.
        let luck = target.floor / (one - target.floor);
        // A partial score is that much of a win and the rest of a loss.
        for (part, attentive, otherwise, surprise) in [
            (score, chance, F::of(LAPSE_RATE) * target.chance + luck, one - chance),
            (one - score, one - chance, F::of(LAPSE_RATE) * (one - target.chance), -chance),
        ] {
            let likelihood = F::of(1.0 - LAPSE_RATE) * attentive + otherwise;
            // The chance that the result was neither a lapse nor a lucky guess.
            let earned = F::of(1.0 - LAPSE_RATE) * attentive / likelihood;
            let curvature = chance * (one - chance) - (one - earned) * surprise * surprise;
            log_likelihood += part * math::ln(likelihood);
            gradient += part * earned * gain * surprise;
            information += part * earned * gain * gain * curvature;
        }
        if let Some(rank) = rank {
            let (surprise, curvature) = rank.evidence(chance, target.chance, one);
            // The margin of a lucky guess says nothing.
            let is_doubtful = luck > F::zero() && score > F::zero();
            let known = if is_doubtful { chance / (chance + luck) } else { one };
            let trust = F::of(MARGIN_TRUST) * known;
            gradient += trust * gain * surprise;
            information += trust * trust * gain * gain * curvature;
        }
        // A win that may be a guess has negative information, which would lengthen the next step up.
        if luck > F::zero() {
            information = information.max(F::zero());
        }
        self.weight *= math::exp(log_likelihood);
        self.update(gradient, information);
    }

    /// The Kalman update step.
    fn update(&mut self, gradient: F, information: F) {
        let kept = F::one() - self.spot_variance * information;
        self.spot += self.spot_variance * gradient;
        self.trend += self.covariance * gradient;
        self.trend_variance -= self.covariance * self.covariance * information;
        self.covariance *= kept;
        self.spot_variance *= kept;
    }

    /// The Kalman prediction step over so many rounds, given the variance of one round's random step and
    /// the trend's long-run variance.
    pub(super) fn drift(&mut self, rounds: F, step_variance: F, trend_variance: F) {
        let kept = (F::one() + F::of(TREND_FADE) * rounds).recip();
        self.spot += rounds * self.trend;
        self.spot_variance +=
            rounds * (F::of(2.0) * self.covariance + rounds * self.trend_variance + step_variance);
        self.covariance = kept * (self.covariance + rounds * self.trend_variance);
        self.trend *= kept;
        self.trend_variance += (F::one() - kept * kept) * (trend_variance - self.trend_variance);
    }

    /// This player just after a jump of unknown size and direction.
    pub(super) fn jumped(&self, weight: F, jump_variance: F, trend_variance: F) -> Self {
        Self::new(weight, self.spot, self.spot_variance + jump_variance, trend_variance)
    }

    /// The same track on a scale where the position `x` has become `offset + gain x`.
    pub(super) fn rescaled(&self, [offset, gain]: [F; 2]) -> Self {
        let rescaled = Self {
            weight: self.weight,
            spot: offset + gain * self.spot,
            trend: gain * self.trend,
            spot_variance: gain * gain * self.spot_variance,
            covariance: gain * gain * self.covariance,
            trend_variance: gain * gain * self.trend_variance,
        };
        rescaled.held(NEAR)
    }

    /// The single Gaussian with the weight, mean and covariance of the two together.
    pub(super) fn merged(&self, other: &Self) -> Self {
        let weight = self.weight + other.weight;
        let share = other.weight / weight;
        let blend = |mine: F, theirs: F| mine + share * (theirs - mine);
        let both = share * (F::one() - share);
        let (spots, trends) = (other.spot - self.spot, other.trend - self.trend);
        Self {
            weight,
            spot: blend(self.spot, other.spot),
            trend: blend(self.trend, other.trend),
            spot_variance: blend(self.spot_variance, other.spot_variance) + both * spots * spots,
            covariance: blend(self.covariance, other.covariance) + both * spots * trends,
            trend_variance: blend(self.trend_variance, other.trend_variance)
                + both * trends * trends,
        }
    }

    /// Clamps the sweet spot to `spots`, and every other number to its bounds. Clamping twice changes
    /// nothing more, so a loaded track is exact.
    pub(super) fn held(&self, spots: (f64, f64)) -> Self {
        let held = |value: F, (min, max): (f64, f64)| check::clamped(value, min, max);
        let spot = held(self.spot, spots);
        let spot_variance = held(self.spot_variance, SPOT_VARIANCE);
        let trend_variance = held(self.trend_variance, TREND_VARIANCE);
        let reach = math::sqrt(spot_variance * trend_variance).as_f64();
        Self {
            weight: held(self.weight, WEIGHT),
            spot,
            // A trend that pushes against a bound would wind up.
            trend: if spot == self.spot { held(self.trend, TREND) } else { F::zero() },
            spot_variance,
            covariance: held(self.covariance, (-reach, reach)),
            trend_variance,
        }
    }

    /// The chance of success apart from lapses and guesses.
    fn attentive_chance(&self, position: F, slope: F, target: Target<F>) -> F {
        math::logistic(self.damping(slope) * (slope * (self.spot - position) + target.log_odds))
    }

    /// The same track in another precision.
    #[cfg(feature = "serde")]
    pub(super) fn converted<G: Real>(self) -> Track<G> {
        let Self { weight, spot, trend, spot_variance, covariance, trend_variance } = self;
        let [weight, spot, trend, spot_variance, covariance, trend_variance] =
            [weight, spot, trend, spot_variance, covariance, trend_variance]
                .map(|it| G::of(it.as_f64()));
        Track { weight, spot, trend, spot_variance, covariance, trend_variance }
    }
}

// Frozen: released saves rely on these ranges, so they may only grow.
saved_fields! {
    #[codecs(serde)]
    impl[] Track<f64> as tuple {
        weight in (1e-30, 1.0),
        spot in (-100.0, 100.0),
        trend in (-100.0, 100.0),
        spot_variance in (0.0, 100.0),
        covariance in (-100.0, 100.0),
        trend_variance in (0.0, 100.0),
    }
}
