//! The tuned constants of the models, each with its reason. `docs/results/selector.md` says what they
//! were tuned on. None of them decides what loads.

use playfit_core::{Logits, Points};

// Priors

/// The prior of the error that a batch of later items shares, as a multiple of a level's.
pub const BATCH_PER_LEVEL: f32 = 3.0;
/// A batch can be off by far more than one answer can show, so its doubt shrinks at this share of the
/// usual rate. Then it follows a large error in a dozen answers, and not in a hundred.
pub const BATCH_SETTLING: f32 = 0.3;
/// An answer teaches the learner half as much as usual if its batch's variance is this share of theirs,
/// and teaches the settings half as much if its batch's deviation is this.
pub const BATCH_AGAINST_LEARNER: f32 = 0.33;
pub const BATCH_AGAINST_PARAMETERS: Points = Points(55.0);
/// The deviation of a difficulty that was declared without one: the thesis's.
pub const GUESSED_DEVIATION: Points = Points(150.0);
/// Glicko's newcomer. No drift, absence or jump makes anyone less known than that.
pub const NEWCOMER_DEVIATION: Points = Points(350.0);
/// A wide bank was made for a wide range of players: this share of its spread adds to a newcomer's.
pub const SPREAD_FROM_BANK: f64 = 0.35;

// Fitting the settings

/// The prior deviation of each scale about 1. More would let one class's luck set it.
pub const SCALE_DOUBT: f32 = 0.6;
/// A scale of zero would have no slope to come back by.
pub const SCALE_LIMITS: (f32, f32) = (0.1, 10.0);
/// However alike the learners so far, the next must be able to get away from their start. However
/// wild, the next must still tell the cohort where it is.
pub const SPREAD_LIMITS: (f32, f32) = (0.6, 2.5);
/// However steady they have been, nobody's rating is final.
pub const LEAST_DRIFT: f32 = 0.3;
/// The prior of the gain from one answer, as a multiple of the drift's: two points.
pub const GROWTH_PER_DRIFT: f32 = 0.4;
/// The prior of the gain over a long break, as a multiple of a day's drift.
pub const REST_PER_ABSENCE: f32 = 3.0;
/// A break of this length brings half of that gain. It levels off, so a wrong clock does no harm.
pub const HALF_RESTED_AFTER_DAYS: f32 = 7.0;
/// In nudged turns, each gain from repeating an item is held back by this much. Under adaptive play
/// the items met most are those whose chances are best known, which looks like a gain of about half
/// this. It would count for skill that a learner leaves behind with the items as they grow.
pub const REPETITION_DISCOUNT: Logits = Logits(0.1);
/// Repeating an item does no harm, so no such gain is more than this many of its deviations under zero.
/// Once a bank has been met, a loss on all its items and a rise in skill cancel, and would grow together.
/// A limit of zero would keep only the upward half of the noise, and rate a lone player 100 points too low.
pub const MOST_REPETITION_HARM: f32 = 0.5;
/// Most breaks are at most this long, so they are all that the fitted drift of absence speaks for.
pub const SHORT_BREAK_DAYS: f32 = 14.0;
/// A setting is never surer than this many answers make it, so that it can follow a change.
pub const PARAMETER_MEMORY: f32 = 500_000.0;
/// How far a cohort's start may move with each newcomer, at a spread of 1, and how far its spread.
/// The start then follows the last twenty or so, and the spread the last hundred.
pub const START_DRIFT: Points = Points(18.0);
pub const SPREAD_DRIFT: f32 = 0.02;
/// A coach has no say about a setting if its variance is over this many times the learner's own.
pub const LESS_SURE: f32 = 4.0;
/// Evidence begins a cohort no further than this from its item, or from its declared ratings.
pub const FURTHEST_START: Points = Points(2000.0);
/// For speed, a learner lets pass a change of settings whose square is under this share of its
/// variance. And they leave learning the settings to the coach once these add less doubt than this.
pub const NEGLIGIBLE_CHANGE: f32 = 0.02;
pub const NEGLIGIBLE_DOUBT: Points = Points(20.0);
/// A belief rules out a change whose square is over this many times its variance: three deviations.
pub const RULED_OUT: f32 = 9.0;
/// For this many answers a learner follows their cohort however far it moves, as when a whole
/// school begins at once.
pub const NEWCOMER_ANSWERS: u8 = 10;

// A learner

/// The share of a spell of form that outlasts one more answer. A spell lasts about half a sitting.
pub const FORM_KEPT: f32 = 0.93;
/// Half of a spell of form is gone after an hour away.
pub const HALF_FORM_AFTER_DAYS: f32 = 1.0 / 24.0;
/// An item is half fresh in the mind after this many other answers. From the vocabulary log.
pub const HALF_FRESH_AFTER: f32 = 20.0;
/// The weight of the latest item in a learner's familiarity, which only guides the search.
pub const FAMILIARITY_STEP: f32 = 0.25;
/// Quicker usually means better, by this much per unit of ln time, until a game's players say more.
pub const FLUENCY_GAIN: Logits = Logits(0.8);
/// The deviation of learners' fluency, and the variance of one answer about it, in ln seconds.
pub const FLUENCY_SPREAD: f32 = 0.35;
pub const QUICKNESS_NOISE: f32 = 0.25;

// Forgetting. These come from the first halves of the flash-card and algebra logs.

/// A gain is used once its square is over this many times its variance. With none, the classrooms
/// get a quarter of a point more harsh items.
pub const RECALL_PROOF: f32 = 3.0;
/// An item's stability at first, its limits, and the share of it that outlasts a miss.
pub const FIRST_STABILITY_DAYS: f32 = 2.0;
pub const STABILITY_LIMITS: (f32, f32) = (0.1, 3650.0);
pub const STABILITY_KEPT: f32 = 0.4;
/// One success adds at most this many times the stability, so that a wrong clock adds little.
pub const MOST_STABILITY_GAIN: f32 = 20.0;
/// A miss cuts the stability, so this many successes after each last without spacing.
pub const SUCCESSES_PER_MISS: f32 = 2.0;
/// Half of the crammed successes are lost after this many days, divided by the fitted rate of forgetting.
pub const HALF_CRAMMING_LOST_AFTER: f32 = 0.05;
/// A domain is forgotten with the logarithm of the weeks without practice, up to a limit. Each answer
/// leaves this share of those weeks to be made up for.
pub const IDLE_UNIT_DAYS: f32 = 7.0;
pub const MOST_IDLE_DAYS: f32 = 3650.0;
pub const IDLENESS_KEPT: f32 = 0.85;
/// Half of the warm-up in a domain is gone after a quarter of an hour.
pub const HALF_COOLED_DAYS: f32 = 0.01;

// Items and their scale

/// The share of an item's learnt error that each answer returns to the declared rating. It lets an
/// item follow slow change; ten times as much makes noise that stretches the scale.
pub const ITEM_RETURN: f32 = 1e-5;
/// The prior deviation of the bank's stretch, and its limits.
pub const STRETCH_DOUBT: f32 = 0.2;
pub const STRETCH_LIMITS: (f32, f32) = (-0.6, 2.0);
/// The stretch is learnt only after this many answers. Until then there is little of it, and the
/// items are too roughly known to show it.
pub const PIVOT_ANSWERS: u16 = 5000;
/// Until then, each answer takes up to a quarter of this share of its item's error out of all items.
/// Four times as much follows the noise.
pub const ZERO_PULL: f32 = 0.003;
/// About four points of chance. It finds the stretch to within 4% in 100,000 answers.
pub const NUDGE: Points = Points(35.0);
/// The errors that play leaves in the scale itself, as simulations show them: in its zero, and in
/// its stretch. They are part of every deviation that rests on play.
pub const ZERO_ERROR: Points = Points(28.0);
pub const STRETCH_ERROR: f32 = 0.03;

// Jumps

/// The doubt that each alarmed answer adds to a learner, and that an alarm adds to an item.
pub const LEARNER_JUMP: Points = Points(120.0);
pub const ITEM_JUMP: Points = Points(120.0);
/// Under a rating system, the deviation of a learner after an alarm or in a new domain.
pub const DOUBTFUL_DEVIATION: Points = Points(150.0);

// Suspect items

/// How often someone who does not know the answer hits a wrong key.
pub const MIRROR_HITS: f32 = 0.8;
/// The mean and deviation of a mirrored item's error. Easier than declared means fewer hits, as
/// when the key names one of several wrong choices.
pub const MIRROR_PRIOR: (Points, Points) = (Points(-170.0), Points(250.0));
/// No chance counts as nearer to 0 or 1, so that no single answer says much.
pub const MIRROR_LEAST_CHANCE: f32 = 0.03;
/// The likelihood ratio at which an item is suspect, and its limits. The lower one gives an item with
/// a good record some credit, which spares nearly all false alarms; from the upper a mended one recovers.
pub const SUSPECT_ALARM: f32 = 100.0;
pub const SUSPECT_LIMITS: (f32, f32) = (0.02, 1e6);

// Response times, in ln seconds

/// Before any time is known, an answer is expected to take five seconds, within a factor of 50.
pub const USUAL_LOG_TIME: f32 = 1.61;
pub const GAME_SLOWNESS: f32 = 2.0;
/// The prior deviations of a group's, an item's and a learner's slowness. From the two timed logs.
pub const ITEM_SLOWNESS: f32 = 0.3;
pub const LEARNER_SLOWNESS: f32 = 0.35;
/// How far a learner's slowness may move with each answer, and any other slowness. None may settle
/// for good, or a bad start would never be undone.
pub const LEARNER_SLOWNESS_DRIFT: f32 = 0.03;
pub const SHARED_SLOWNESS_DRIFT: f32 = 0.01;
/// Only a sitting's first answers teach the game's pace, so that no one player can set it.
pub const PACE_SETTING_ANSWERS: u32 = 8;
/// The game's pace counts as known under this variance, which takes about one sitting.
pub const KNOWN_PACE: f32 = 0.1;
/// The variance of ln t about its expectation: at first, its limits, and its step. The lower limit
/// keeps a metronomic bot from making every other time an outlier.
pub const TIME_NOISE: f32 = 0.45 * 0.45;
pub const TIME_NOISE_LIMITS: (f32, f32) = (0.25 * 0.25, 1.0);
pub const TIME_NOISE_STEP: f32 = 0.01;
/// A time more than this many deviations out is an outlier, and counts as no further out.
pub const TIME_OUTLIER: f32 = 2.5;
/// No answer counts as quicker or slower than this, towards a learner's fluency.
pub const MAX_QUICKNESS: f32 = 1.2;
/// Twelve times the expected time is a pause. Before the pace is known, only minutes are.
pub const PAUSE: f32 = 2.5;
pub const PAUSE_AT_FIRST: f32 = 4.0;
/// A rapid guess takes under a quarter of the learner's usual time, or a tenth of anyone's.
pub const RAPID_FOR_LEARNER: f32 = -1.4;
pub const RAPID_FOR_ANYONE: f32 = -2.3;
/// No person sees and answers anything in less than this many seconds.
pub const REACTION_SECONDS: f32 = 0.1;
/// Rushed answers take about a fifth of the usual time, give or take this much.
pub const RUSHED: f32 = -1.5;
pub const RUSHED_SPREAD: f32 = 0.5;
/// The limits of one time's evidence of rushing, so that no one answer decides.
pub const HASTE_LIMITS: (f32, f32) = (-4.0, 2.5);
