//! The tuned constants of the signals, each with its reason.

/// The threshold for praise is set so that it comes at most this often per answer, whatever the target.
pub const PRAISE_RATE: f64 = 0.06;
/// The test for struggling looks for odds of success that are divided by this, as from 70% to 20%.
pub const COLLAPSE: f64 = (0.7 / 0.3) / (0.2 / 0.8);
pub const LN_COLLAPSE: f64 = 2.233_592_221_507_094;
/// The log-likelihood ratios that raise the two alarms. They give about 0.25 and 0.01 false ones in 100 answers.
pub const STRUGGLING_ALARM: f64 = 3.7;
pub const RUSHING_ALARM: f64 = 5.5;
/// No cumulative sum grows past this, so an alarm ends soon after its cause.
pub const SIGNAL_CEILING: f64 = 7.0;
/// The tests cap each chance at this, because people slip even on the easiest items.
pub const SUREST_SUCCESS: f64 = 0.9;
/// A miss with this much haste raises no `Struggling`, since the test for rushing may soon explain it.
pub const HASTY: f64 = 2.0;
/// The success rate of someone who is not trying, on an item that cannot be guessed.
pub const CARELESS_SUCCESS: f64 = 0.2;
/// Trying is taken to add at least this to that chance, so that a miss is always evidence of rushing.
pub const LEAST_GAIN_FROM_EFFORT: f64 = 0.1;
/// The evidence of rushing from results stays within this of zero. Rushing ends when it reaches the
/// lower bound, which takes a run of right answers and not one lucky guess.
pub const RUSHING_RESULTS: f64 = 3.0;
