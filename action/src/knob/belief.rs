//! What a knob believes about its player: a weighted mixture of [`Track`]s.
//!
//! The knob does not know how steeply success falls, whether the player has a trend, or when their skill
//! jumped. So it runs a filter for each combination, and weights them by their likelihoods. The
//! constants were tuned on the simulated players of `docs/results/sitting.md` and
//! `docs/results/real-time.md`.

use playfit_core::Real;
use playfit_core::internal::math;

use super::track::{FAR, NEAR, Target, Track};
use crate::goal::Goal;
use crate::margins::Rank;
use crate::stretch::Stretch;

/// A kind of player.
struct Kind {
    /// Log-odds of success lost from the easiest setting to the hardest.
    slope: f64,
    /// The standard deviation of the sweet spot's random step in one round.
    step: f64,
    /// The standard deviation of its trend, per round.
    trend: f64,
}

impl Kind {
    const fn steady(slope: f64) -> Self {
        Self { slope, step: 0.002, trend: 0.0 }
    }

    const fn changing(slope: f64) -> Self {
        Self { slope, step: 0.004, trend: 0.005 }
    }
}

/// Frozen: a save holds this many pairs of tracks.
const KIND_COUNT: usize = 6;
/// The slopes are a factor of 4 apart, so any slope from 1.75 to 112 is within a factor of 2 of one.
const KINDS: [Kind; KIND_COUNT] = [
    Kind::steady(3.5),
    Kind::steady(14.0),
    Kind::steady(56.0),
    Kind::changing(3.5),
    Kind::changing(14.0),
    Kind::changing(56.0),
];
/// The kinds without rounds, where a round is 10 s. A slope is of the log of the rate of setbacks. They are
/// closer together, since a rate has no ceiling to soften a wrong one.
const TIMED_KINDS: [Kind; KIND_COUNT] = [
    Kind { slope: 4.5, step: 0.0035, trend: 0.0 },
    Kind { slope: 10.0, step: 0.0035, trend: 0.0 },
    Kind { slope: 24.0, step: 0.0035, trend: 0.0 },
    Kind { slope: 3.0, step: 0.007, trend: 0.002 },
    Kind { slope: 7.0, step: 0.007, trend: 0.002 },
    Kind { slope: 16.0, step: 0.007, trend: 0.002 },
];

fn kinds<F: Real>(goal: Goal<F>) -> &'static [Kind; KIND_COUNT] {
    if goal.is_timed() { &TIMED_KINDS } else { &KINDS }
}

/// The prior probability that the sweet spot is near the designer's start, and its deviation if so.
const START_TRUST: f64 = 1.0 / 3.0;
const START_DEVIATION: f64 = 0.12;
/// Otherwise it has this deviation about the middle, so that two deviations nearly reach each end.
const ANYWHERE_DEVIATION: f64 = 0.23;
/// The chance of a jump in one round, which is about one in 290, and the deviation of its size.
const JUMP_RATE: f64 = 0.0035;
const JUMP_DEVIATION: f64 = 0.17;
/// The same chance without rounds, for 10 s.
const TIMED_JUMP_RATE: f64 = 0.0005;
/// The share of jumps after which the kind is drawn afresh, so that a discarded kind can come back.
const KIND_CHANGE: f64 = 0.12;
/// The share of a jumped track's weight that passes to the settled one each round. "Lately" is 9
/// rounds.
const SETTLING: f64 = 0.11;
/// After a change of scale every track starts with this small weight, so that no kind is left empty.
const UNLIKELY: f64 = 0.002;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(transparent, bound = "Track<F>: serde::Serialize + serde::de::DeserializeOwned")
)]
/// For each kind, the track of a player who has settled and that of one who has jumped lately. The
/// default has no weight, and must be restarted before use.
pub(super) struct Belief<F>([[Track<F>; 2]; KIND_COUNT]);

impl<F: Real> Belief<F> {
    pub(super) fn restart(&mut self, start: F, goal: Goal<F>) {
        for (pair, kind) in self.0.iter_mut().zip(kinds(goal)) {
            let track = |trust: f64, spot: F, deviation: f64| {
                let weight = F::of(trust / KIND_COUNT as f64);
                Track::new(weight, spot, square(deviation), square(kind.trend))
            };
            *pair = [
                track(START_TRUST, start, START_DEVIATION),
                track(1.0 - START_TRUST, F::of(0.5), ANYWHERE_DEVIATION),
            ];
        }
    }

    /// The expected losses in a round, or setbacks in a second.
    pub(super) fn losses(&self, position: F, target: Target<F>) -> F {
        let mean = |of: &dyn Fn(&Track<F>, F) -> F| {
            let terms = self.tracks(target).map(|(track, slope)| track.weight * of(track, slope));
            terms.sum::<F>() / self.total_weight()
        };
        if target.goal.is_timed() {
            math::exp(mean(&|track, slope| math::ln(track.rate(position, slope, target))))
        } else {
            F::one()
                - target.with_guesses(mean(&|track, slope| track.chance(position, slope, target)))
        }
    }

    /// The position at which the tracks' mean log-odds of success are `aim`.
    pub(super) fn position_for(&self, aim: F, target: Target<F>) -> F {
        let (mut at_zero, mut fall) = (F::zero(), F::zero());
        for (track, slope) in self.tracks(target) {
            let damping = if target.goal.is_timed() { F::one() } else { track.damping(slope) };
            at_zero += track.weight * (damping * (slope * track.spot + target.log_odds) - aim);
            fall += track.weight * damping * slope;
        }
        at_zero / fall
    }

    pub(super) fn learn(&mut self, position: F, result: (F, Option<Rank<F>>), target: Target<F>) {
        let spots = self.allowed_spots();
        for (pair, kind) in self.0.iter_mut().zip(&KINDS) {
            pair.iter_mut().for_each(|it| it.learn(position, result, F::of(kind.slope), target));
        }
        self.pass(F::one(), &KINDS, JUMP_RATE, spots);
    }

    pub(super) fn learn_stretch(&mut self, position: F, stretch: Stretch<F>, target: Target<F>) {
        let (spots, tracks) = (self.allowed_spots(), self.0.as_flattened_mut());
        let log_likelihoods: [F; 2 * KIND_COUNT] = core::array::from_fn(|at| {
            let (track, slope) = (&mut tracks[at], F::of(TIMED_KINDS[at / 2].slope));
            track.learn_stretch(track.rate(position, slope, target), stretch, slope)
        });
        let best = log_likelihoods.into_iter().fold(F::min_value(), F::max);
        for (track, log_likelihood) in tracks.iter_mut().zip(log_likelihoods) {
            track.weight *= math::exp(log_likelihood - best);
        }
        self.pass(stretch.rounds(), &TIMED_KINDS, TIMED_JUMP_RATE, spots);
    }

    /// Lets so many rounds pass, in which the player may drift, jump or settle.
    fn pass(&mut self, rounds: F, kinds: &[Kind; KIND_COUNT], jump_rate: f64, spots: (f64, f64)) {
        let chance = |rate: f64| rounds / (F::of(1.0 / rate - 1.0) + rounds);
        let (jumping, settling) = (chance(jump_rate), chance(SETTLING));
        let (total, even_share) = (self.total_weight(), F::of(1.0 / KIND_COUNT as f64));
        for ([settled, jumped], kind) in self.0.iter_mut().zip(kinds) {
            for track in [&mut *settled, &mut *jumped] {
                track.drift(rounds, square(kind.step), square(kind.trend));
                track.weight *= (F::one() - jumping) / total;
                *track = track.held(FAR);
            }
            let either = settled.merged(jumped);
            let share = either.weight + F::of(KIND_CHANGE) * (even_share - either.weight);
            let newly_jumped =
                either.jumped(jumping * share, square(JUMP_DEVIATION), square(kind.trend));

            let mut newly_settled = *jumped;
            newly_settled.weight *= settling;
            jumped.weight *= F::one() - settling;
            *settled = settled.merged(&newly_settled).held(spots);
            *jumped = jumped.merged(&newly_jumped).held(spots);
        }
    }

    /// Play may leave a sweet spot near the range, or as far out as a change of target has put one.
    fn allowed_spots(&self) -> (f64, f64) {
        let spots = self.0.as_flattened().iter().map(|track| track.spot.as_f64());
        spots.fold(NEAR, |(lowest, highest), spot| (lowest.min(spot), highest.max(spot)))
    }

    /// Moves each sweet spot to where the same player meets a new target.
    pub(super) fn retarget(&mut self, old: Target<F>, new: Target<F>) {
        for (pair, kind) in self.0.iter_mut().zip(kinds(new.goal)) {
            for track in pair {
                track.spot += (old.log_odds - new.log_odds) / F::of(kind.slope);
                *track = track.held(FAR);
            }
        }
    }

    /// Whether any round has been learnt from.
    pub(super) fn has_learnt(&self) -> bool {
        let first_weight = F::of(START_TRUST / KIND_COUNT as f64);
        self.0.iter().any(|[settled, _]| settled.weight != first_weight)
    }

    /// The position of the end of the range that the sweet spot is believed to lie beyond, if any.
    pub(super) fn end_passed(&self) -> Option<F> {
        let spot = self.0.as_flattened().iter().map(|track| track.weight * track.spot).sum::<F>()
            / self.total_weight();
        let nearest = spot.max(F::zero()).min(F::one());
        (spot != nearest).then_some(nearest)
    }

    /// The same belief on a scale where the position `x` has become `offset + gain x`, with a positive
    /// gain. That divides slopes by the gain, so each kind's tracks join those of the kind whose slope
    /// is now nearest.
    pub(super) fn rescaled(&self, line @ [_, gain]: [F; 2], goal: Goal<F>) -> Self {
        let kinds = kinds(goal);
        let old = self.0.map(|pair| pair.map(|track| track.rescaled(line)));
        let mut blend = old.as_flattened().iter().fold(old[0][0], |all, track| all.merged(track));
        blend.weight = F::of(UNLIKELY);
        let mut new = [[blend; 2]; KIND_COUNT];
        for (pair, kind) in old.iter().zip(kinds) {
            let misfit = |to: usize| math::ln(kinds[to].slope * gain.as_f64() / kind.slope).abs();
            let alike = (0..KIND_COUNT).filter(|&to| kinds[to].trend == kind.trend);
            let nearest =
                alike.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default();
            new[nearest] = [0, 1].map(|at| new[nearest][at].merged(&pair[at]).held(NEAR));
        }
        Self(new).held()
    }

    /// Clamps every track to today's bounds.
    pub(super) fn held(self) -> Self {
        Self(self.0.map(|pair| pair.map(|track| track.held(FAR))))
    }

    /// The same belief in another precision.
    #[cfg(feature = "serde")]
    pub(super) fn converted<G: Real>(&self) -> Belief<G> {
        Belief(self.0.map(|pair| pair.map(Track::converted)))
    }

    fn tracks(&self, target: Target<F>) -> impl Iterator<Item = (&Track<F>, F)> {
        let kinds = self.0.iter().zip(kinds(target.goal));
        kinds.flat_map(|(pair, kind)| pair.iter().map(|track| (track, F::of(kind.slope))))
    }

    fn total_weight(&self) -> F {
        self.0.as_flattened().iter().map(|track| track.weight).sum()
    }
}

fn square<F: Real>(deviation: f64) -> F {
    F::of(deviation * deviation)
}
