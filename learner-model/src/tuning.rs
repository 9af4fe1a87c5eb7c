//! The tuned constants of the models, each with its reason. `docs/model.md` has the equations that
//! they belong to, and `docs/results/selector.md` says what they were tuned on. None of them decides
//! which saves load.

use playfit_core::{Logits, Points};

// Priors

/// The deviation of a difficulty that was declared without one. It is the thesis's value.
pub const GUESSED_DEVIATION: Points = Points(150.0);
/// Glicko's deviation for a newcomer. Drift, absence and jumps widen no belief beyond it.
pub const NEWCOMER_DEVIATION: Points = Points(350.0);
/// A wide bank was made for a wide range of players. So this share of the standard deviation of its
/// ratings is added, in quadrature, to the deviation of a learner who comes with no rating.
pub const SPREAD_FROM_BANK: f64 = 0.35;

// Batches

/// The prior deviation of a batch's error, as a multiple of a level's.
pub const BATCH_PER_LEVEL: f32 = 3.0;
/// An answer gives a batch's error only this share of its usual information, so that the variance
/// shrinks slowly. A large error is then corrected in a dozen answers, where it would take a hundred.
pub const BATCH_SETTLING: f32 = 0.3;
/// An answer teaches the learner half as much as usual when its batch's variance is this share of theirs.
pub const BATCH_AGAINST_LEARNER: f32 = 0.33;
/// An answer teaches the parameters half as much as usual when its batch has this deviation.
pub const BATCH_AGAINST_PARAMETERS: Points = Points(55.0);

// Fitting the parameters

/// The prior deviation of each scale about 1. With more, one class's luck would set it.
pub const SCALE_DEVIATION: f32 = 0.6;
/// The range of a scale. At zero the likelihood has no gradient by the scale, so it could never grow again.
pub const SCALE_LIMITS: (f32, f32) = (0.1, 10.0);
/// The range of a cohort's spread. Below it, a newcomer who differs from the cohort would be rated too
/// slowly. Above it, newcomers' answers would say almost nothing about where the cohort starts.
pub const SPREAD_LIMITS: (f32, f32) = (0.6, 2.5);
/// The lowest scale of drift. It keeps ratings able to move, however steady the players have been.
pub const LEAST_DRIFT: f32 = 0.3;
/// The prior deviation of the gain from one answer, as a multiple of the drift's. By default it is two points.
pub const GROWTH_PER_DRIFT: f32 = 0.4;
/// The prior deviation of the gain over a long break, as a multiple of one day's drift.
pub const REST_PER_ABSENCE: f32 = 3.0;
/// A break of `d` days brings `d / (d + this)` of that gain. It levels off, so a wrong clock does no harm.
pub const HALF_RESTED_AFTER_DAYS: f32 = 7.0;
/// In nudged turns, each gain from repeating an item is shrunk towards zero by this much. An adaptive
/// coach most often repeats the items whose chances it knows best, and that bias looks like a gain of
/// about half this size even where repeats do not help.
pub const REPETITION_DISCOUNT: Logits = Logits(0.1);
/// A gain from repeating an item may be at most this many of its deviations under zero. Once every item
/// has been met, a negative gain and a higher skill predict the same, and both could grow without bound.
/// A limit of zero would cut off only the downward noise, and rate a lone player 100 points too low.
pub const MOST_REPETITION_HARM: f32 = 0.5;
/// Most breaks are at most this long, so the fitted drift of absence says little about longer ones.
pub const SHORT_BREAK_DAYS: f32 = 14.0;
/// A parameter's variance stays at what this many answers would give, so that it can follow a change.
pub const PARAMETER_MEMORY: f32 = 500_000.0;
/// The random-walk step of a cohort's start with each newcomer, at a spread of 1. The start then follows
/// about the last twenty newcomers.
pub const START_DRIFT: Points = Points(18.0);
/// The same for its spread, which then follows about the last hundred.
pub const SPREAD_DRIFT: f32 = 0.02;
/// A learner keeps their own copy of a parameter if the coach's has over this many times its variance.
pub const LESS_SURE: f32 = 4.0;
/// Evidence can start a new cohort at most this far from its item, which limits what a forgery can do.
pub const FURTHEST_START: Points = Points(2000.0);
/// To save time, a learner ignores a change in a parameter whose square is under this share of its variance.
pub const NEGLIGIBLE_CHANGE: f32 = 0.02;
/// To save time, a learner stops updating their copy of the parameters once those add less than this
/// deviation to a prediction. The coach goes on learning them.
pub const NEGLIGIBLE_DEVIATION: Points = Points(20.0);
/// A change in a parameter whose square is over this many variances, which is three deviations, is too
/// large to be a correction. It is taken to mean that the players have changed.
pub const RULED_OUT: f32 = 9.0;
/// For this many answers a learner follows their cohort's start however far it moves. That matters when
/// a whole school begins at once, far from where it was expected.
pub const NEWCOMER_ANSWERS: u8 = 10;

// A learner

/// The share of a learner's form that is left after one more answer. A spell lasts about half a sitting.
pub const FORM_KEPT: f32 = 0.93;
/// Half of their form is gone after an hour away.
pub const HALF_FORM_AFTER_DAYS: f32 = 1.0 / 24.0;
/// An item's freshness is one half after this many other answers. It comes from the vocabulary log.
pub const HALF_FRESH_AFTER: f32 = 20.0;
/// Besides its quick early gain, practice in a domain gains this much with each answer at first, and half as
/// much after this many. Without that steady part, what a learner gains in one topic is taken for general
/// growth, and their next topic starts 100 points too hard. With more, the school logs are predicted less well.
pub const STEADY_PRACTICE: f32 = 0.1;
pub const HALF_PRACTISED_AFTER: f32 = 150.0;
/// The weight of general growth in an answer to an item that has domains. Within one topic, growth and practice
/// explain the same gains. The small weight credits them to the topic until other topics show that they carry over.
pub const GROWTH_BESIDE_PRACTICE: f32 = 0.15;
/// The weight of the latest item in the running mean of familiarity, which only guides the search.
pub const FAMILIARITY_STEP: f32 = 0.25;
/// The prior mean of the skill that goes with each unit of fluency, since quicker usually means better.
pub const FLUENCY_GAIN: Logits = Logits(0.8);
/// The standard deviation of fluency between learners, in ln seconds.
pub const FLUENCY_SPREAD: f32 = 0.35;
/// The variance of one answer's quickness about the learner's fluency.
pub const QUICKNESS_NOISE: f32 = 0.25;

// Forgetting. These come from the first halves of the flash-card and algebra logs.

/// A gain is used only once its square is over this many times its variance. Without this threshold, the
/// simulated classes, who forget nothing, get a quarter of a percentage point more harsh items.
pub const RECALL_PROOF: f32 = 3.0;
/// The stability of an item that was met once, and the range of stabilities.
pub const FIRST_STABILITY_DAYS: f32 = 2.0;
pub const STABILITY_LIMITS: (f32, f32) = (0.1, 3650.0);
/// A miss multiplies the stability by this.
pub const STABILITY_KEPT: f32 = 0.4;
/// One success adds at most this many times the stability, so that a wrong clock adds little.
pub const MOST_STABILITY_GAIN: f32 = 20.0;
/// This many successes after each miss count as relearning, and not as cramming.
pub const SUCCESSES_PER_MISS: f32 = 2.0;
/// Half of the crammed successes are lost after this many days, divided by the fitted rate of forgetting.
pub const HALF_CRAMMING_LOST_AFTER: f32 = 0.05;
/// A domain is forgotten with `ln(1 + idle days / IDLE_UNIT_DAYS)`, for at most ten years of idle days.
pub const IDLE_UNIT_DAYS: f32 = 7.0;
pub const MOST_IDLE_DAYS: f32 = 3650.0;
/// Each answer in a domain multiplies its idle days by this, so practice makes up for a break.
pub const IDLENESS_KEPT: f32 = 0.85;
/// Half of the warm-up in a domain is gone after a quarter of an hour.
pub const HALF_COOLED_DAYS: f32 = 0.01;

// Items and their scale

/// Each answer shrinks an item's error towards its prior by this share, so that the item can follow slow
/// change. Ten times as much adds enough noise to stretch the scale.
pub const ITEM_RETURN: f32 = 1e-5;
/// The prior deviation of the bank's stretch, and its range.
pub const STRETCH_DEVIATION: f32 = 0.2;
pub const STRETCH_LIMITS: (f32, f32) = (-0.6, 2.0);
/// The stretch is learnt only after this many answers. Until then there is little of it, and the
/// items are too roughly known to show it.
pub const PIVOT_ANSWERS: u16 = 5000;
/// Until then, each answer moves the scale's zero by at most a quarter of this share of its item's error.
/// With four times as much, the zero follows the noise.
pub const ZERO_PULL: f32 = 0.003;
/// The size of a nudge, which is about four percentage points of chance. It finds the stretch to within
/// 4% in 100,000 answers.
pub const NUDGE: Points = Points(35.0);
/// The standard errors that play leaves in the scale's zero and in its stretch, as simulations show them.
/// They are added to the deviation of every rating that was learnt from play.
pub const ZERO_ERROR: Points = Points(28.0);
pub const STRETCH_ERROR: f32 = 0.03;

// Features

/// The number of knots of a feature's curve, and of the cells in which its values are counted.
pub const KNOTS: usize = 7;
pub const CELLS: usize = 32;
/// The cells at the ends count as this many times as heavy, so that the outer knots lie in the tails.
pub const TAIL_WEIGHT: f64 = 2.0;
/// Beyond its knots a curve goes on along its chord from the middle, and levels off after this many chords.
pub const EXTRAPOLATION: f64 = 3.0;
/// A curve's prior is the sum of these parts, each a multiple of `Layer::Features`: a trend in the value's
/// rank, a trend in the value itself, and a random walk along the knots.
pub const RANK_TREND: f64 = 0.7;
pub const VALUE_TREND: f64 = 0.7;
pub const BENDS: f64 = 0.85;
/// The same for the effect of having the feature at all, where some items lack it.
pub const PRESENCE: f64 = 1.5;
/// The same for a whole curve that only corrects declared ratings.
pub const CORRECTION: f64 = 0.5;
/// Features are never taken to explain an item's difficulty better than this. Real items that were fitted
/// by their features had errors of 110 to 160 points.
pub const LEAST_UNEXPLAINED: Points = Points(110.0);
/// Features that spread items by this much are taken to explain all that they can. It is the default of `Layer::Item`.
pub const USUAL_ITEM_SPREAD: Points = Points(220.0);
/// The prior deviation of the overshoot. At 0, adaptive play made the curves 20% to 60% too steep. A larger
/// value leaves their scale so loose that levels are chosen less well.
pub const OVERSHOOT_PRIOR: f64 = 0.15;
/// The same for reports, which should be right about the scale even at the cost of a wider interval.
pub const REPORTED_OVERSHOOT_PRIOR: f64 = 0.7;
/// The usual log-odds are a mean over about this many answers.
pub const USUAL_ANSWERS: f32 = 200.0;
/// The standard error that play leaves in the curves' common scale, as simulations show it. Reports add it.
pub const FORMULA_SCALE_ERROR: f32 = 0.15;
/// The knots are placed afresh whenever the number of answers has grown by this factor.
pub const REFIT_GROWTH: f64 = 1.125;
/// The curves rest on about this many of the latest answers, so that they can follow a game that changes.
pub const FEATURE_MEMORY: f64 = 30_000.0;

// Retries

/// The prior deviations of the gain on the second try, of its growth with ln(retries), and of its slope by
/// the first try's log-odds.
pub const RETRY_PRIORS: [f64; 3] = [0.6, 0.4, 0.2];
/// Each retry returns this share of their prior variances, so they rest on the last few thousand.
pub const RETRY_DRIFT: f64 = 2e-6;
/// Only this many retries of one level teach the gain, so that one stuck player cannot set it.
pub const MOST_RETRIES_LEARNT: u8 = 30;
/// The mean number of tries counts a level as given up after this many.
pub const RETRY_HORIZON: u8 = 200;

// Swings

/// The prior deviation of the slope about 1, and its range. Levels that were spread five times too widely give 0.2.
pub const SWING_PRIOR: f32 = 0.4;
pub const SWING_SLOPES: (f32, f32) = (0.2, 3.0);
/// Each unit of information adds this to the slope's variance, so that it rests on the last few hundred bosses.
pub const SWING_DRIFT: f32 = 1e-5;

// Jumps

/// The deviation that is added, in quadrature, to a learner with each answer during a jump alarm.
pub const LEARNER_JUMP: Points = Points(120.0);
/// The same for an item, once for each alarm.
pub const ITEM_JUMP: Points = Points(120.0);
/// Under a rating system, the least deviation of a learner after an alarm or in a new domain.
pub const DOUBTFUL_DEVIATION: Points = Points(150.0);

// Items whose key may be wrong

/// The chance that someone who does not know the answer gives the one that a wrong key names.
pub const MIRROR_HITS: f32 = 0.8;
/// The prior mean and deviation of an item's error if its key is wrong. The negative mean predicts fewer
/// successes, as when the key names only one of several wrong choices.
pub const MIRROR_PRIOR: (Points, Points) = (Points(-170.0), Points(250.0));
/// The test keeps each chance this far from 0 and 1, so that no single answer says much.
pub const MIRROR_LEAST_CHANCE: f32 = 0.03;
/// The likelihood ratio for a wrong key at which an item is suspect.
pub const SUSPECT_ALARM: f32 = 100.0;
/// The range of that ratio. A floor under 1 gives credit for a good record, which prevents nearly all
/// false alarms. The ceiling lets an item recover soon after its key is mended.
pub const SUSPECT_LIMITS: (f32, f32) = (0.02, 1e6);

// Response times, in ln seconds

/// The prior mean and deviation of the game's slowness: five seconds, within a factor of 50.
pub const USUAL_LOG_TIME: f32 = 1.61;
pub const GAME_SLOWNESS: f32 = 2.0;
/// The prior deviations of an item's or a group's slowness, and of a learner's. They come from the two timed logs.
pub const ITEM_SLOWNESS: f32 = 0.3;
pub const LEARNER_SLOWNESS: f32 = 0.35;
/// The random-walk steps of a learner's slowness and of any other, with each answer. Without them a
/// slowness would become certain, and a bad first estimate would never be corrected.
pub const LEARNER_SLOWNESS_DRIFT: f32 = 0.03;
pub const SHARED_SLOWNESS_DRIFT: f32 = 0.01;
/// Only this many answers of a sitting teach the game's slowness, so that no one player can set it.
pub const PACE_SETTING_ANSWERS: u32 = 8;
/// The game's slowness counts as known under this variance, which takes about one sitting.
pub const KNOWN_PACE: f32 = 0.1;
/// The first estimate of the variance of ln t about its expectation, its range, and its learning rate.
/// Without the floor, a bot with constant times would make every person's time an outlier.
pub const TIME_NOISE: f32 = 0.45 * 0.45;
pub const TIME_NOISE_LIMITS: (f32, f32) = (0.25 * 0.25, 1.0);
pub const TIME_NOISE_STEP: f32 = 0.01;
/// A time that is more than this many deviations from its expectation is an outlier, and is clamped to that.
pub const TIME_OUTLIER: f32 = 2.5;
/// An answer's quickness is clamped to this, a factor of 3.3, before it counts towards fluency.
pub const MAX_QUICKNESS: f32 = 1.2;
/// A time of twelve times the expected one is a pause. While the game's slowness is unknown, it takes 55 times.
pub const PAUSE: f32 = 2.5;
pub const PAUSE_AT_FIRST: f32 = 4.0;
/// A rapid guess takes under a quarter of the learner's usual time, or under a tenth of a typical learner's.
pub const RAPID_FOR_LEARNER: f32 = -1.4;
pub const RAPID_FOR_ANYONE: f32 = -2.3;
/// No person sees and answers anything in less than this many seconds.
pub const REACTION_SECONDS: f32 = 0.1;
/// The mean and deviation of ln(time / usual time) for a rushed answer, which takes about a fifth as long.
pub const RUSHED: f32 = -1.5;
pub const RUSHED_SPREAD: f32 = 0.5;
/// The range of one time's log-likelihood ratio for rushing, so that no single answer decides.
pub const HASTE_LIMITS: (f32, f32) = (-4.0, 2.5);
