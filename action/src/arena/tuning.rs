//! The arena's tuned constants. Deviations and slopes are in log-odds, unless they are shares.

// What is guessed before anyone plays. A pair is a mean and a deviation.

/// The fall from the easiest game to the hardest.
pub const TOTAL_SLOPE: (f64, f64) = (10.0, 6.0);
/// Of one setting's slope, as a share of an even part of the total.
pub const SLOPE_DOUBT: f64 = 0.6;
/// A typical player's at the preferred values. Under all the doubt, that is a chance of 70%.
pub const FIRST_LOG_ODDS: f64 = 1.55;
pub const START_DOUBT: f64 = 2.0;
/// Of the gain from twice as many players.
pub const COMPANY_DOUBT: f64 = 1.5;
/// Of the gain for each unit of ln(1 + rounds / `GROWTH_ROUNDS`).
pub const GROWTH_DOUBT: f64 = 0.3;
pub const GROWTH_ROUNDS: f64 = 10.0;
/// How much of the best member's lead over a party's mean counts.
pub const CARRYING: (f64, f64) = (0.3, 0.4);
/// How much of what a margin would tell, were it free of noise, it does.
pub const MARGIN_TRUST: (f64, f64) = (0.7, 0.4);
/// The variance of players' skills, in ranges of the settings, and its limits.
pub const FIRST_SPREAD: f64 = 0.02;
pub const SPREADS: (f64, f64) = (4e-4, 4.0);

// How players differ and change.

/// Shares of the deviation of skills.
pub const OWN_COMPANY: f64 = 0.6;
pub const OWN_GROWTH: f64 = 0.3;
/// A share of the mean slope.
pub const OWN_SLOPE: f64 = 0.4;
/// Shares of the total slope: for each round at first, with its limits; more in company; and at a jump.
pub const FIRST_DRIFT: f64 = 0.005;
pub const DRIFTS: (f64, f64) = (0.001, 0.04);
pub const COMPANY_DRIFT: f64 = 0.012;
pub const JUMP: f64 = 0.05;

/// The guess at an added setting's slope, as a share of an even part of the total.
pub const ADDED_SLOPE: f64 = 0.6;
/// Nobody says where a setting stood before it was added, or stands after it is dropped. This is the
/// deviation of that position from the one assumed.
pub const UNSEEN_POSITION: f64 = 0.1;

// Learning.

/// No round takes more of a variance than this.
pub const MOST_TAUGHT: f64 = 0.9;
/// Each round gives back a share of the prior's covariance: the first number over the square of the
/// rounds so far plus the second, and then a lasting share. It is paid every few rounds.
pub const EARLY_DOUBT: (f64, f64) = (25.0, 100.0);
pub const LASTING_DOUBT: f64 = 2e-8;
pub const DOUBT_EVERY: u32 = 8;
/// A player is a sample of the spread after each of these counts of rounds.
pub const SPREAD_SAMPLED_AT: [u32; 3] = [3, 10, 25];
pub const SPREAD_MEMORY: f64 = 150.0;
/// As a multiple of the spread, so that one odd player does not set it.
pub const MOST_SPREAD_SAMPLE: f64 = 10.0;
/// The drift rises while players' surprises come in runs. A run fades by this share each round.
pub const DRIFT_RATE: f64 = 0.005;
pub const RUN_KEPT: f64 = 0.85;
/// The rounds over which the usual chance is a mean.
pub const USUAL_CHANCE_MEMORY: f64 = 300.0;
/// The damping of a typical round.
pub const USUAL_DAMPING: f64 = 0.9;

// Choosing.

/// The share of the knob's lean against a surplus, and how that grows with the log-odds lost to rounding,
/// up to 1. This model needs less against luck, but coarse levels must alternate to hold a rate.
pub const LEAN: (f64, f64) = (0.45, 2.0);
pub const COARSENESS_KEPT: f64 = 0.8;
/// A game that plays within this share of each range of the proposal is only rounding it.
pub const ROUNDING: f64 = 0.15;
/// The least total slope that is acted on, so that harder settings never count as easier.
pub const LEAST_SLOPE: f64 = 0.5;
pub const VARIETY: f64 = 0.07;
