//! What a knob believes about its player: a weighted mixture of [`Track`]s.
//!
//! The knob does not know how steeply success falls, whether the player has a trend, or when their skill
//! jumped. So it runs a filter for each combination, and weights them by their likelihoods. The
//! constants were tuned on the simulated players of `docs/results/sitting.md`.

use playfit_core::Real;
use playfit_core::internal::math;

use super::track::{Target, Track};
use crate::margins::Rank;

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

/// The prior probability that the sweet spot is near the designer's start, and its deviation if so.
const START_TRUST: f64 = 1.0 / 3.0;
const START_DEVIATION: f64 = 0.12;
/// Otherwise it has this deviation about the middle, so that two deviations nearly reach each end.
const ANYWHERE_DEVIATION: f64 = 0.23;
/// The chance of a jump in one round, which is about one in 290, and the deviation of its size.
const JUMP_RATE: f64 = 0.0035;
const JUMP_DEVIATION: f64 = 0.17;
/// The share of jumps after which the kind is drawn afresh, so that a discarded kind can come back.
const KIND_CHANGE: f64 = 0.12;
/// The share of a jumped track's weight that passes to the settled one each round. "Lately" is 9
/// rounds.
const SETTLING: f64 = 0.11;
/// After a change of scale every track starts with this small weight, so that no kind is left empty.
const UNLIKELY: f64 = 0.002;

/// For each kind, a player who has settled and one who has jumped lately.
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
    pub(super) fn restart(&mut self, start: F) {
        for (pair, kind) in self.0.iter_mut().zip(&KINDS) {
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

    pub(super) fn chance(&self, position: F, target: Target<F>) -> F {
        let chances = self
            .tracks()
            .map(|(track, slope)| track.weight * track.chance(position, slope, target));
        target.with_guesses(chances.sum::<F>() / self.total_weight())
    }

    /// The position at which the tracks' mean log-odds of success are `aim`.
    pub(super) fn position_for(&self, aim: F, target: Target<F>) -> F {
        let (mut at_zero, mut fall) = (F::zero(), F::zero());
        for (track, slope) in self.tracks() {
            let damping = track.damping(slope);
            at_zero += track.weight * (damping * (slope * track.spot + target.log_odds) - aim);
            fall += track.weight * damping * slope;
        }
        at_zero / fall
    }

    pub(super) fn learn(&mut self, position: F, result: (F, Option<Rank<F>>), target: Target<F>) {
        for (pair, kind) in self.0.iter_mut().zip(&KINDS) {
            for track in pair {
                track.learn(position, result, F::of(kind.slope), target);
                track.drift(square(kind.step), square(kind.trend));
            }
        }
        let (total, even_share) = (self.total_weight(), F::of(1.0 / KIND_COUNT as f64));
        for ([settled, jumped], kind) in self.0.iter_mut().zip(&KINDS) {
            settled.weight *= F::of(1.0 - JUMP_RATE) / total;
            jumped.weight *= F::of(1.0 - JUMP_RATE) / total;
            let either = settled.merged(jumped);
            let share = either.weight + F::of(KIND_CHANGE) * (even_share - either.weight);
            let newly_jumped =
                either.jumped(F::of(JUMP_RATE) * share, square(JUMP_DEVIATION), square(kind.trend));

            let mut newly_settled = *jumped;
            newly_settled.weight *= F::of(SETTLING);
            jumped.weight *= F::of(1.0 - SETTLING);
            *settled = settled.merged(&newly_settled).held();
            *jumped = jumped.merged(&newly_jumped).held();
        }
    }

    /// Moves each sweet spot to where the same player succeeds at a new rate.
    pub(super) fn retarget(&mut self, old: Target<F>, new: Target<F>) {
        for (pair, kind) in self.0.iter_mut().zip(&KINDS) {
            for track in pair {
                track.spot += (old.log_odds - new.log_odds) / F::of(kind.slope);
                *track = track.held();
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
        let spot = self.tracks().map(|(track, _)| track.weight * track.spot).sum::<F>()
            / self.total_weight();
        let nearest = spot.max(F::zero()).min(F::one());
        (spot != nearest).then_some(nearest)
    }

    /// The same belief on a scale where the position `x` has become `offset + gain x`, with a positive
    /// gain. That divides slopes by the gain, so each kind's tracks join those of the kind whose slope
    /// is now nearest.
    pub(super) fn rescaled(&self, line @ [_, gain]: [F; 2]) -> Self {
        let old = self.0.map(|pair| pair.map(|track| track.rescaled(line)));
        let mut blend = old.as_flattened().iter().fold(old[0][0], |all, track| all.merged(track));
        blend.weight = F::of(UNLIKELY);
        let mut new = [[blend; 2]; KIND_COUNT];
        for (pair, kind) in old.iter().zip(&KINDS) {
            let misfit = |to: usize| math::ln(KINDS[to].slope * gain.as_f64() / kind.slope).abs();
            let alike = (0..KIND_COUNT).filter(|&to| KINDS[to].trend == kind.trend);
            let nearest =
                alike.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default();
            new[nearest] = [0, 1].map(|at| new[nearest][at].merged(&pair[at]).held());
        }
        Self(new).held()
    }

    /// Clamps every track to today's bounds.
    pub(super) fn held(self) -> Self {
        Self(self.0.map(|pair| pair.map(|track| track.held())))
    }

    /// The same belief in another precision.
    #[cfg(feature = "serde")]
    pub(super) fn converted<G: Real>(&self) -> Belief<G> {
        Belief(self.0.map(|pair| pair.map(Track::converted)))
    }

    fn tracks(&self) -> impl Iterator<Item = (&Track<F>, F)> {
        let kinds = self.0.iter().zip(&KINDS);
        kinds.flat_map(|(pair, kind)| pair.iter().map(|track| (track, F::of(kind.slope))))
    }

    fn total_weight(&self) -> F {
        self.tracks().map(|(track, _)| track.weight).sum()
    }
}

fn square<F: Real>(deviation: f64) -> F {
    F::of(deviation * deviation)
}
