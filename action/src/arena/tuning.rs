//! The arena's constants, which were tuned on the games of `docs/results/arena.md`. A deviation is a
//! standard deviation, in log-odds unless it is called a share. `docs/action-model.md` has the equations.

// The prior of the shared effects, before anyone plays. A pair is a mean and a deviation.

/// The log-odds lost from the easiest game to the hardest. 10 is a fall from 99% to under 1%.
pub const TOTAL_SLOPE: (f64, f64) = (10.0, 6.0);
/// The deviation of one setting's slope, as a share of the even slope.
pub const SLOPE_DEVIATION: f64 = 0.6;
/// The deviation of a circumstance's effect across its range. Its mean is 0, since either end may be harder.
pub const CIRCUMSTANCE_DEVIATION: f64 = 1.2;
/// A typical newcomer's log-odds at the preferred values. The prior's damping is 0.55, so this gives 70%.
pub const FIRST_LOG_ODDS: f64 = 1.55;
/// The deviation of those log-odds. It is wide, since the preferred values are only a designer's guess.
pub const START_DEVIATION: f64 = 2.0;
/// The deviation of the gain from doubling a party. The mean is 0, since company may help or hinder.
pub const COMPANY_DEVIATION: f64 = 1.5;
/// The deviation of the gain for each unit of practice, which is `ln(1 + rounds / GROWTH_ROUNDS)`.
pub const GROWTH_DEVIATION: f64 = 0.3;
pub const GROWTH_ROUNDS: f64 = 10.0;
/// The weight of the best member's lead over a party's mean. At 1, only the best member would count.
pub const CARRYING: (f64, f64) = (0.3, 0.4);
/// The weight of a margin's evidence. It would be 1 for margins without noise, and 0 for pure noise.
pub const MARGIN_TRUST: (f64, f64) = (0.7, 0.4);
/// The first spread, and its limits. They are deviations of 14%, 2% and 200% of the total slope, squared.
pub const FIRST_SPREAD: f64 = 0.02;
pub const SPREADS: (f64, f64) = (4e-4, 4.0);

// How players differ from the typical one, and how they change.

/// The deviations of a player's own company and growth effects, as shares of the deviation of skills.
pub const OWN_COMPANY: f64 = 0.6;
pub const OWN_GROWTH: f64 = 0.3;
/// The deviation of a player's own slope for one setting, as a share of the even slope.
pub const OWN_SLOPE: f64 = 0.4;
/// The drift before any is learnt, and its limits. The lower limit keeps the filter from ceasing to learn.
pub const FIRST_DRIFT: f64 = 0.005;
pub const DRIFTS: (f64, f64) = (0.001, 0.04);
/// The drift of the company effect in a co-op round. It is larger, since a player's partners change.
pub const COMPANY_DRIFT: f64 = 0.012;
/// The deviation that is added when the jump test fires, as a share of the total slope.
pub const JUMP: f64 = 0.05;

// A slump, in play without rounds.

/// The test for a flood looks for so many times the predicted setbacks, and fires at this log-likelihood ratio.
pub const FLOOD: (f64, f64) = (4.0, 6.0);
/// For so many of a player's first rounds, the test compares with the wanted rate if that is lower.
pub const NEWCOMER_ROUNDS: u32 = 6;
/// The skill is at once lowered by these log-odds, which is a little less than the test has shown.
pub const SLUMP_DEPTH: f64 = 1.0;
/// The skill's variance, for each unit of the total slope. With no setbacks, the settings then rise by
/// this share of their ranges in the time that is wanted between two.
pub const SLUMP_SPEED: f64 = 0.2;
/// A slump is taken for a lasting change after so many times the wanted time, counted from its start or from
/// the last setback of the flood.
pub const SLUMP_PATIENCE: f64 = 8.0;
/// No slump begins while the total slope is under this.
pub const SLUMP_LEAST_SLOPE: f64 = 2.0;

// When the settings are declared again.

/// An added setting's slope, as a share of the even slope. It is guessed to matter less than the others.
pub const ADDED_SLOPE: f64 = 0.6;
/// The deviation of a setting's unknown position before it was added, or after it is dropped.
pub const UNSEEN_POSITION: f64 = 0.1;

// Learning.

/// One round removes at most this share of a player's variance, so that the variance stays positive.
pub const MOST_TAUGHT: f64 = 0.9;
/// Process noise of the shared effects: round `n` adds `a / (n + b)² + LASTING_NOISE` times the prior
/// covariance. `(a, b)` discounts the first players, who were judged under a guessed spread. The lasting
/// part follows a game that changes. To save time, the noise is added once in `NOISE_EVERY` rounds.
pub const EARLY_NOISE: (f64, f64) = (25.0, 100.0);
pub const LASTING_NOISE: f64 = 2e-8;
pub const NOISE_EVERY: u32 = 8;
/// A player gives a sample of the spread after these counts of rounds, so no keen player dominates it.
pub const SPREAD_SAMPLED_AT: [u32; 3] = [3, 10, 25];
/// The spread is a running mean of about this many samples, which is 50 players.
pub const SPREAD_MEMORY: f64 = 150.0;
/// A sample counts as at most this many times the spread, so that one odd player does not set it.
pub const MOST_SPREAD_SAMPLE: f64 = 10.0;
/// The step size for learning the drift. It is small, since one round says little about the drift.
pub const DRIFT_RATE: f64 = 0.005;
/// The share of a player's run that is lost in a round, so a run spans about 7 rounds.
pub const RUN_FADE: f64 = 0.15;
/// The usual chance is a running mean of the wins in about this many rounds.
pub const USUAL_CHANCE_MEMORY: f64 = 300.0;
/// The damping that is assumed for the rounds whose margins were kept: that of a well-known player.
pub const USUAL_DAMPING: f64 = 0.9;

// Choosing.

/// With `(a, b)`, the arena leans `a + b × coarseness` times as far as a knob does. Its model needs less
/// correction than a knob's, but coarse levels can hold a rate only by alternating.
pub const LEAN: (f64, f64) = (0.45, 2.0);
/// The share of the coarseness that is renewed in a round, so it is a mean of about 5 rounds.
pub const COARSENESS_FADE: f64 = 0.2;
/// A game that plays within this distance of each proposed position is rounding, and not overruling.
pub const ROUNDING: f64 = 0.15;
/// Each slope counts as at least this over the number of settings, unless the setting is reversed.
pub const LEAST_SLOPE: f64 = 0.5;
/// A setting is known to be the right way round once its slope is this many deviations on that side of 0.
pub const RIGHT_AT: f64 = 1.0;
/// It counts as reversed at this many on the wrong side: if another is known to be right, and if none is.
pub const REVERSED_AT: (f64, f64) = (0.5, 3.0);
/// While none is known to be right, settings stay up to this many times the variety away from their ends.
pub const PROBE: f64 = 3.0;
/// That waits for this many samples of the spread, which takes four players or more. One player who is
/// beyond the range would cast the same doubt.
pub const PROBE_AFTER: u32 = 10;
/// The default variety. It is enough to tell settings apart, and keeps near the designer's balance.
pub const VARIETY: f64 = 0.07;
