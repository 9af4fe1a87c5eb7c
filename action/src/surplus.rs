//! An integral controller on the rate of success. A filter lags behind a player who keeps changing, and
//! cannot undo a poor start. So successes beyond the target's share are added up, and lower the aim.
//!
//! A peak is play whose target is harder than the player's usual one, such as a boss. Peaks have a sum
//! of their own, so they are held at their target even if the slope is misjudged or other rounds are thrown.

use playfit_core::Real;
use playfit_core::internal::check::clamped;

use crate::goal::Goal;
use crate::stretch::Stretch;

/// The share of the surplus that is lost in a round, so it spans about 125 rounds.
const FADE: f64 = 0.008;
/// With `(a, b)`, a surplus `s` lowers the chance aimed at by `a s + b s³`. The cubic term is
/// negligible for ordinary luck, and adds 40% at the largest surplus.
const GAINS: (f64, f64) = (0.024, 0.00015);
/// Peaks are few, so their surplus leans this many times as far.
const PEAK_GAIN: f64 = 2.5;
/// A target counts wholly as a peak if it is this far below the usual one, in log-odds.
const PEAK_RISE: f64 = 1.0;
/// The usual target is a running mean over about this many rounds.
const USUAL_MEMORY: f64 = 20.0;
/// The largest surplus. It moves the aim by 27 percentage points, and more would only delay its return.
const MAX_SURPLUS: f64 = 8.0;
/// The largest surplus while an end keeps the settings from paying it back.
const MAX_BLOCKED: f64 = 2.0;
/// The furthest that the aim strays from the target, in log-odds.
const MAX_LEAN: f64 = 1.5;
/// Without rounds, the aim is this much easier in log-odds. Errors multiply the rate of setbacks, so those
/// towards hard raise its mean by more than those towards easy lower it.
const TIMED_CAUTION: f64 = 0.04;
/// Without rounds, the time in which this many setbacks are wanted counts as a round.
const LOSSES_PER_ROUND: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Surplus<F> {
    /// The surplus of usual play, and that of peaks.
    sums: [F; 2],
    /// The log-odds of the usual target, once there has been play.
    usual: Option<F>,
}

impl<F: Real> Surplus<F> {
    /// Counts a round. `gift` is the losses that the game spared the player by playing other settings
    /// than those proposed, and is not counted against them.
    pub fn record(&mut self, goal: Goal<F>, score: F, gift: F) {
        self.add(goal, goal.losses() - (F::one() - score) - gift, F::one());
    }

    /// Counts a stretch, where `gift` is per second.
    pub fn record_stretch(&mut self, goal: Goal<F>, stretch: Stretch<F>, gift: F) {
        // A stretch of many setbacks counts as a shorter one, or the aim would overshoot by more each time.
        let wanted = goal.losses() * stretch.seconds;
        let weight = wanted.max(F::one()).recip();
        let excess = wanted - stretch.count() - gift * stretch.seconds;
        self.add(goal, weight * excess, weight * wanted / F::of(LOSSES_PER_ROUND));
    }

    fn add(&mut self, goal: Goal<F>, excess: F, rounds: F) {
        let (shares, log_odds) = (self.shares(goal), goal.log_odds());
        for (sum, share) in self.sums.iter_mut().zip(shares) {
            let change = share * (excess - F::of(FADE) * rounds * *sum);
            *sum = clamped(*sum + change, -MAX_SURPLUS, MAX_SURPLUS);
        }
        let usual = self.usual.get_or_insert(log_odds);
        *usual += (log_odds - *usual) * rounds / F::of(USUAL_MEMORY);
    }

    /// Prevents integral windup. `too_easy` is positive if the game should be harder and cannot be, and
    /// negative if it should be easier.
    pub fn note_block(&mut self, goal: Goal<F>, too_easy: F) {
        let sum = &mut self.sums[usize::from(self.shares(goal)[1] > F::of(0.5))];
        if too_easy * *sum > F::zero() {
            *sum = clamped(*sum, -MAX_BLOCKED, MAX_BLOCKED);
        }
    }

    /// How far below the target to aim, in log-odds, where a unit of them is worth `information` in chance.
    /// `gain` scales the lean of usual play.
    pub fn lean(&self, goal: Goal<F>, information: F, gain: F) -> F {
        let in_chance = |sum: F| sum * (F::of(GAINS.0) + F::of(GAINS.1) * sum * sum);
        let lean = |sum: F| clamped(in_chance(sum) / information, -MAX_LEAN, MAX_LEAN);
        let [usual, peak] = self.shares(goal);
        let caution = if goal.is_timed() { F::of(TIMED_CAUTION) } else { F::zero() };
        usual * gain * lean(self.sums[0]) + peak * F::of(PEAK_GAIN) * lean(self.sums[1]) - caution
    }

    /// The player's usual goal, or this one if they have not played.
    pub fn usual(&self, goal: Goal<F>) -> Goal<F> {
        self.usual.map_or(goal, |log_odds| goal.at(log_odds))
    }

    /// How far play with this goal counts as usual, and how far as a peak.
    fn shares(&self, goal: Goal<F>) -> [F; 2] {
        let rise = self.usual.map_or(F::zero(), |usual| usual - goal.log_odds());
        let peak = clamped(rise / F::of(PEAK_RISE), 0.0, 1.0);
        [F::one() - peak, peak]
    }
}

/// The surplus of usual play, that of peaks, and the usual target. Earlier formats have only the first.
#[cfg(feature = "serde")]
pub(super) type SavedSurplus = (f64, f64, Option<f64>);

#[cfg(feature = "serde")]
impl<F: Real> Surplus<F> {
    pub fn save(&self) -> SavedSurplus {
        (self.sums[0].as_f64(), self.sums[1].as_f64(), self.usual.map(F::as_f64))
    }

    pub fn load(
        (of_usual, of_peaks, usual): SavedSurplus,
    ) -> Result<Self, playfit_core::InvalidValue> {
        use playfit_core::internal::saved::retuned;
        /// Frozen: released saves rely on this range, so it may only grow.
        const SAVED: (f64, f64) = (-1000.0, 1000.0);
        let sum = |saved| retuned("surplus", saved, SAVED, (-MAX_SURPLUS, MAX_SURPLUS)).map(F::of);
        let usual =
            usual.map(|saved| retuned("the usual target", saved, SAVED, (-10.0, 10.0)).map(F::of));
        Ok(Self { sums: [sum(of_usual)?, sum(of_peaks)?], usual: usual.transpose()? })
    }
}
