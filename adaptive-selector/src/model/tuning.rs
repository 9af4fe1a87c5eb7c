//! Every tuned constant of the coach, with its reason. `docs/results/selector.md` says what they
//! were tuned on. None of them decides what loads: that is for the [limits](crate::limits).

use super::units::{Logits, Points};

// Priors

/// The default prior of each [`Layer`](crate::Layer), in the order of `Layer::ALL`.
pub const PRIORS: [Points; 15] = [
    Points(300.0),  // Class: the thesis's classes were 447 and 150 points off.
    Points(0.0),    // ClassDrift has no effect.
    Points(165.0),  // Learner: between the spreads of those two classes.
    Points(5.0),    // LearnerDrift: 50 points in a hundred answers.
    Points(18.132), // Absence: the thesis's, by which a year away forgets everything.
    Points(70.0),   // Form: this and the next four are the logs' compromise, and are soon fitted.
    Points(90.0),   // LearnerInDomain
    Points(12.0),   // DomainDrift
    Points(60.0),   // LearnerOnItem
    Points(20.0),   // RepeatDrift
    Points(220.0),  // Item: from the logs, whose items all start unrated.
    Points(80.0), // Level: the simulated classrooms have 100, and more lets the scale's zero wander.
    Points(80.0), // Domain: the school logs would like more, and the scale's zero less.
    Points(20.0), // Practice: the best on the school logs.
    Points(55.0), // Repetition: from the vocabulary log.
];
/// The prior of the error that a batch of later items shares, as a multiple of a level's.
pub const BATCH_PER_LEVEL: f32 = 3.0;
/// A batch can be off by far more than one answer can show, so its doubt shrinks at this share of the
/// usual rate. Then it follows a large error in a dozen answers, and not in a hundred.
pub const BATCH_SETTLING: f32 = 0.3;
/// An answer teaches the learner half as much as usual if its batch's variance is this share of theirs,
/// and teaches the settings half as much if its batch's deviation is this.
pub const BATCH_AGAINST_LEARNER: f32 = 0.33;
pub const BATCH_AGAINST_SETTINGS: Points = Points(55.0);
/// Additions share a batch until they have this many items together.
pub const SMALL_BATCH: u32 = 50;
/// Fewer items than this cannot define the scale, so the next ones count as first items too.
pub const FEWEST_FIRST_ITEMS: usize = 10;
/// The deviation of a difficulty that was declared without one: the thesis's.
pub const GUESSED_DEVIATION: Points = Points(150.0);
/// A rating with a deviation this small was measured, and shares no error with its level.
pub const MEASURED_DEVIATION: Points = Points(60.0);
/// A rating with a deviation this large is as good as unknown, so its item is explored.
pub const UNKNOWN_DEVIATION: Points = Points(300.0);
/// Glicko's newcomer. No drift, absence or jump makes anyone less known than that.
pub const NEWCOMER_DEVIATION: Points = Points(350.0);
/// A wide bank was made for a wide range of players: this share of its spread adds to a newcomer's.
pub const SPREAD_FROM_BANK: f64 = 0.35;
/// The information in one answer at a chance of 70%: 0.7 × 0.3.
pub const USUAL_INFORMATION: f64 = 0.21;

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
pub const SETTING_MEMORY: f32 = 500_000.0;
/// How far a cohort's start may move with each newcomer, at a spread of 1, and how far its spread.
/// The start then follows the last twenty or so, and the spread the last hundred.
pub const START_DRIFT: Points = Points(18.0);
pub const SPREAD_DRIFT: f32 = 0.02;
/// A coach has no say about a setting if its variance is over this many times the learner's own.
pub const LESS_SURE: f32 = 4.0;
/// The largest weight with which evidence teaches each setting, in the order of `Setting`, and each
/// gain of forgetting. About one real answer in a thousand has more; forged ones can have any.
pub const MOST_WEIGHTS: [f32; 16] =
    [1.0, 1.2, 300.0, 2.5, 4.0, 3.0, 3.0, 1.0, 1.0, 2.0, 0.8, 0.8, 1.0, 1.2, 1.5, 1.5];
pub const MOST_RECALL_WEIGHTS: [f32; 7] = [1.0, 1.0, 7.0, 4.0, 1.0, 5.0, 4.0];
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
/// How many items and domains a learner remembers, unless that is set. The flash-card log has 1,200 items.
pub const REMEMBERED_ITEMS: usize = 2048;
pub const REMEMBERED_DOMAINS: usize = 256;
/// The score that a child sees is this many deviations under their rating. With two, its highest
/// value soon passes the rating, and has to fall.
pub const SHOWN_CAUTION: f64 = 3.0;

// Forgetting. These come from the first halves of the flash-card and algebra logs.

/// The prior of each gain of the forgetting curve, in the order of `Recall::ALL`.
pub const RECALL_PRIORS: [Logits; 7] =
    [Logits(1.0), Logits(0.6), Logits(0.5), Logits(0.3), Logits(0.1), Logits(0.1), Logits(0.3)];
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

/// The test looks for odds that have changed by this factor: from 70% to 28% or 93%.
pub const JUMP_ODDS: f32 = 6.0;
/// The likelihood ratio that raises the alarm, about e^7. Each false alarm adds doubt that no
/// setting accounts for, and at e^3.7 there are enough to stretch the scale.
pub const JUMP_ALARM: f32 = 1100.0;
/// Just above the alarm, so that one answer to the contrary ends it.
pub const JUMP_CEILING: f32 = 2000.0;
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

// Signals

/// Praise is sized to come at most about this often per answer, whatever the target.
pub const PRAISE_RATE: f64 = 0.06;
/// A collapse divides the odds of success by this: 70% becomes 20%. Then its logarithm.
pub const COLLAPSE: f64 = (0.7 / 0.3) / (0.2 / 0.8);
pub const LN_COLLAPSE: f64 = 2.233_592_221_507_094;
/// The log-likelihood ratios of the alarms, for about 0.25 and 0.01 false ones in 100 answers.
pub const STRUGGLING_ALARM: f64 = 3.7;
pub const RUSHING_ALARM: f64 = 5.5;
/// No cumulative sum grows past this, so an alarm ends soon after its cause.
pub const SIGNAL_CEILING: f64 = 7.0;
/// Slips happen on the easiest items, so no chance counts as higher than this.
pub const SUREST_SUCCESS: f64 = 0.9;
/// A miss with this much haste is left to the rushing test, which needs a few answers to be sure.
pub const HASTY: f64 = 2.0;
/// The success rate of someone who is not trying, on an item that cannot be guessed, and the least
/// that trying is taken to add.
pub const CARELESS_SUCCESS: f64 = 0.2;
pub const LEAST_GAIN_FROM_EFFORT: f64 = 0.1;
/// The limit of the evidence from results. Lucky guesses do not end rushing; this many do.
pub const RUSHING_RESULTS: f64 = 3.0;

// Steering

/// How far one surplus success lowers the aim. More holds each learner's rate closer, and single
/// items less close.
pub const STEERING_GAIN: f64 = 0.06;
/// The share of the surplus that outlasts one more answer: it spans some 200 answers.
pub const SURPLUS_KEPT: f64 = 0.995;
/// Past this the aim is at its limit anyway, and more would only delay its return.
pub const MAX_SURPLUS: f64 = 5.0;
/// A newcomer's rating already moves far on each answer, so their luck counts half after this many.
pub const HALF_LUCK_AFTER: f64 = 3.0;
/// An item this far from the wanted chance does not count as suitable.
pub const SHORTFALL_MARGIN: f64 = 0.1;

// The rule of choice. Costs are in rating points of distance from the aim.

/// What any met item costs on the smallest and on the largest bank, so that unseen items win among
/// equals. It is halfway on a bank of `LARGE_BANK` items.
pub const MET_COST: (f32, f32) = (10.0, 220.0);
pub const LARGE_BANK: f32 = 2000.0;
/// One that was met lately costs up to this much more, and half of it after `LATELY_MET_SPAN` answers.
pub const LATELY_MET_COST: f32 = 200.0;
pub const LATELY_MET_SPAN: f32 = 10.0;
/// This is divided by the square of the answers since, so it matters for the last four or five. Only a
/// hopeless item is worse than one that came two turns ago.
pub const JUST_MET_COST: f32 = 2000.0;
/// A pause between sittings is worth this many answers.
pub const PAUSE_IN_ANSWERS: f32 = 40.0;
/// What a met item costs where it is spoilt, and what one on an open worksheet costs on top.
pub const SPOILT_COST: f32 = 400.0;
pub const RESERVED_COST: Points = Points(400.0);
/// What a review costs before it is due. It then comes only to make up for many missed new items.
pub const EARLY_REVIEW_COST: Points = Points(600.0);
/// What an unseen item costs if it is too hard while the balance says that the learner keeps failing.
pub const UNSEEN_COST: Points = Points(350.0);
/// What an item costs if a blind guess reaches the target, so that it comes only when no other suits.
pub const BLIND_GUESS_COST: Points = Points(400.0);
/// A point too hard loses more chance than a point too easy gains, so it costs this much.
pub const TOO_HARD_WEIGHT: f64 = 1.3;
/// An item within this of the aim is near enough to end a search, and is never mixed or reported as a
/// shortfall. Less the lean that a balance brings, it is about ten points of chance.
pub const SUITABLE: Points = Points(100.0);
/// A search goes on while its best item has a penalty of this much.
pub const COSTLY: Points = Points(400.0);
/// The balance is held within this many successes, and keeps this share over a turn near the aim.
pub const MAX_BALANCE: f64 = 3.0;
pub const BALANCE_KEPT: f64 = 0.9;
/// A balance of one success moves the ideal item by this much; more moves it no further.
pub const LEAN_PER_BALANCE: Points = Points(20.0);
/// To pay the balance back, a repeat may cost this many times as much as the cheapest item.
pub const MOST_URGENCY: f64 = 1.5;

// The order of the levels

/// A shortfall is lasting once the balance is this far from zero.
pub const LASTING_BALANCE: f64 = 1.5;
/// The share of such turns that test the order: once it is trusted, at first, and while it looks wrong.
pub const PROBE_SHARES: [f64; 3] = [0.05, 0.25, 0.5];
/// How far such a turn goes, in standard deviations of the bank. An even bank is 3.5 wide.
pub const PROBE_REACH: (f64, f64) = (2.5, 4.0);
/// Beyond these log-odds a result is near certain: under 10%, and over 97%.
pub const CERTAIN_LOG_ODDS: (f32, f32) = (-2.2, 3.5);
/// How often such a result goes the other way if the order is right, and if it is wrong: in the easier
/// half of the bank, and in the harder. A player who answers at random sinks to the easy end, and must
/// not overturn the order by lucky answers at the other.
pub const UPSET_RATES: [[f32; 2]; 2] = [[0.2, 0.6], [0.45, 0.85]];
/// The least evidence that is kept, and that which overturns the order; then that which trusts it.
pub const ORDER_EVIDENCE: (f32, f32) = (-6.0, 5.0);
pub const ORDER_TRUSTED: f32 = -4.0;
/// A level is untested while it has this share of its prior variance, for some 70 telling answers.
pub const UNTESTED_SHARE: f32 = 0.25;
/// An overturned level goes this share of the way to its mirror image, give or take this share of the
/// bank's standard deviation.
pub const REVERSAL_TRUST: f32 = 0.8;
pub const REVERSAL_DOUBT: f64 = 0.4;

// Reviews

/// An item that is right at first sight lasts this long, and one that was missed lasts a day. Each success
/// adds the gap that it bridged, so intervals double. Faster growth taught fewer words in simulation.
pub const FIRST_INTERVAL_DAYS: f32 = 3.0;
pub const INTERVAL_AFTER_MISS_DAYS: f32 = 1.0;
pub const LONGEST_INTERVAL_DAYS: f32 = 365.0;
/// A review falls due this much early, so that it is due on its day at whatever hour the learner plays.
pub const EARLY_DAYS: f32 = 0.4;
/// A missed item comes back within the sitting after this many other answers, times the square of its
/// misses in a row. Each further miss also puts its date back by this much, up to so many times.
pub const RETRY_AFTER: u32 = 32;
pub const DELAY_PER_MISS_DAYS: f32 = 0.125;
pub const MOST_DELAYS: u8 = 16;

// The search

/// Misses within this are a tie, about four points of chance.
pub const TIE: Points = Points(40.0);
/// Too hard hurts more than too easy, so the search leans easy, by a random amount in this range.
pub const LEAN: (Points, Points) = (Points(-3.0), Points(17.0));
/// A domain that was drawn by chance keeps its turn if it has an item with at most this miss and cost.
pub const GOOD_ENOUGH: (Points, Points) = (Points(50.0), Points(220.0));
/// Groups declared more than this many levels away seldom hold a better item, so they are looked at
/// only while no suitable one has been found.
pub const NEAR_LEVELS: i32 = 3;
/// A learner who mostly repeats items has few unseen ones near them, so a search does not hold this
/// much of a penalty against the best item so far.
pub const USUAL_PENALTY: Points = Points(110.0);
/// A first sweep passes over all that costs more than this, and is usually the only one.
pub const HOPED_FOR: Points = Points(180.0);
/// These bound a search. A sweep visits this many groups of each level, or more in a bank of few levels,
/// and a second sweep `WIDER` times as many.
pub const GROUPS_PER_LEVEL: u32 = 4;
pub const GROUPS_PER_SWEEP: u32 = 24;
pub const WIDER: u32 = 4;
/// It looks at enough items of one difficulty to expect the first number of unseen ones, but at no more
/// than the second.
pub const LOOKS_PER_BUCKET: (f32, f32) = (3.0, 64.0);
/// It asks the model about this many items on each side of the ideal in one group.
pub const ASKED_PER_SIDE: u32 = 3;
/// Of the items that the learner has met, it looks at this many and asks about this many.
pub const LOOKS_AT_MET: usize = 64;
pub const ASKED_OF_MET: usize = 16;
/// The weakest domain is sought among those that the learner has tried, and this many others.
pub const UNTRIED_DOMAINS: usize = 16;
/// A typical variance of the item's side of the log-odds.
pub const ITEM_VARIANCE: f32 = 0.4;
/// An unrated item is explored until it has this many answers, for learners within this many of
/// its deviations.
pub const CALIBRATING_ANSWERS: u32 = 8;
pub const CALIBRATING_REACH: f64 = 1.5;
/// An item that can be guessed tells as little as one that is off by this, times the root of its floor.
pub const GUESSING_HANDICAP: Points = Points(500.0);
/// After this many days an open turn is probably lost, so its item may come again; and a placement
/// test begins afresh.
pub const RESERVED_DAYS: f64 = 30.0;
/// The weakest domain is found with ratings blurred by this share of their deviations, so that
/// untried domains get their turn and near ties alternate.
pub const WEAKEST_BLUR: f64 = 0.5;
/// The lowest and the highest success rate that a policy may hold.
pub const TARGETS: (f64, f64) = (0.01, 0.99);
