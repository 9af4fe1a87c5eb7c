//! The tuned constants of the coach, each with its reason. `docs/model.md` explains their terms, and
//! `docs/results/selector.md` says what they were tuned on. None of them decides which saves load: that
//! is for the [limits](crate::limits).

use playfit_core::Points;

// The bank

/// Small additions to a bank share one batch until they have this many items together.
pub const SMALL_BATCH: u32 = 50;
/// Fewer items than this cannot define the scale, so items that join so small a bank start no batch.
pub const FEWEST_FIRST_ITEMS: usize = 10;
/// An item with a declared deviation this small was measured, so it shares no error with its level.
pub const MEASURED_DEVIATION: Points = Points(60.0);
/// An item with a declared deviation this large is as good as unrated, so it is explored.
pub const UNKNOWN_DEVIATION: Points = Points(300.0);

// A learner

/// The score that a child sees is this many deviations under their rating. The score is a running
/// maximum, and with two deviations it would soon pass the rating and have to fall.
pub const SHOWN_CAUTION: f64 = 3.0;
/// After this many days an open turn is probably lost, so its item may come again. An unfinished
/// placement test also begins afresh.
pub const RESERVED_DAYS: f64 = 30.0;
/// The weight of the latest turn in the running mean of a learner's targets. Their rating and form rest on
/// about as many answers.
pub const USUAL_TARGET_STEP: f32 = 0.07;
/// The search among candidates stops at one this near the ideal. Their ratings are far less sure than that.
pub const NEAR_ENOUGH: Points = Points(20.0);
/// If none is within this, the features' effects are in doubt.
pub const FAR_OFF: Points = Points(200.0);

// The rule of choice. A cost is the distance from the aim, in points, that would be as bad.

/// The cost of any item that the learner has met, on a tiny bank and on a huge one. It is halfway between
/// them on a bank of `LARGE_BANK` items. It makes an unseen item win among equals.
pub const MET_COST: (f32, f32) = (10.0, 220.0);
pub const LARGE_BANK: f32 = 2000.0;
/// An item that was met `n` answers ago costs `LATELY_MET_COST × span / (span + n)` more.
pub const LATELY_MET_COST: f32 = 200.0;
pub const LATELY_MET_SPAN: f32 = 10.0;
/// It also costs this divided by `n²`, which matters for the last four or five answers. So an item comes
/// back after two turns only if all others are hopeless.
pub const JUST_MET_COST: f32 = 2000.0;
/// A pause between sittings adds this to `n`.
pub const PAUSE_IN_ANSWERS: f32 = 40.0;
/// The cost of a met item under `Repeats::UnseenFirst`, where seeing an item spoils it.
pub const SPOILT_COST: f32 = 400.0;
/// The further cost of an item that is in one of the learner's open turns.
pub const RESERVED_COST: Points = Points(400.0);
/// The cost of a review that is not yet due. It then comes only to make up for many missed new items.
pub const EARLY_REVIEW_COST: Points = Points(600.0);
/// The cost of an unseen item that is too hard, while the balance shows that the learner keeps failing.
pub const UNSEEN_COST: Points = Points(350.0);
/// The cost of an item on which a blind guess reaches the target, so that it comes only when no other suits.
pub const BLIND_GUESS_COST: Points = Points(400.0);
/// At a target over 50%, a point too hard loses more chance than a point too easy gains. So it costs this much.
pub const TOO_HARD_WEIGHT: f64 = 1.3;
/// An item within this of the ideal is suitable: it can end a search, and is never mixed with others or
/// reported as a shortfall. It is about ten percentage points of chance, plus the largest lean.
pub const SUITABLE: Points = Points(100.0);
/// An item whose penalty is at least this does not end a search, however near to the ideal it is.
pub const COSTLY: Points = Points(400.0);
/// A balance of one success, or of more, moves the ideal item by this much.
pub const LEAN_PER_BALANCE: Points = Points(20.0);
/// An item that pays the balance back may have a penalty of up to this many times the cheapest item's cost.
pub const MOST_URGENCY: f64 = 1.5;
/// In a placement test, an item that can be guessed costs this times the square root of its guessing floor,
/// because its answer gives less information.
pub const GUESSING_HANDICAP: Points = Points(500.0);

// The test of the order of the levels

/// A shortfall is lasting once the balance is this far from zero.
pub const LASTING_BALANCE: f64 = 1.5;
/// Under a lasting shortfall, the share of turns that probe the other end of the bank: when the order is
/// trusted, when it is untested, and when it looks wrong.
pub const PROBE_SHARES: [f64; 3] = [0.05, 0.25, 0.5];
/// The range of a probe's distance, in standard deviations of the bank. An evenly spread bank is 3.5 wide.
pub const PROBE_REACH: (f64, f64) = (2.5, 4.0);
/// Outside these log-odds, which are chances of 10% and 97%, a result counts as near certain.
pub const CERTAIN_LOG_ODDS: (f32, f32) = (-2.2, 3.5);
/// How often a near-certain result goes the other way, if the order is right and if it is wrong. The first
/// pair is for the easier half of the bank, and the second for the harder. The second is higher so that a
/// player who answers at random, and so is rated low, does not overturn the order by lucky answers.
pub const UPSET_RATES: [[f32; 2]; 2] = [[0.2, 0.6], [0.45, 0.85]];
/// The lowest log-likelihood ratio for a wrong order that is kept, and the one that reverses the levels.
pub const ORDER_EVIDENCE: (f32, f32) = (-6.0, 5.0);
/// Under this log-likelihood ratio the order is trusted.
pub const ORDER_TRUSTED: f32 = -4.0;
/// A level is untested while its error has over this share of its prior variance. That lasts for about 70
/// answers whose results were in doubt.
pub const UNTESTED_SHARE: f32 = 0.25;
/// A reversed level lies on the other side of the bank's middle, at this share of its former distance.
pub const REVERSAL_TRUST: f32 = 0.8;
/// Its deviation becomes this share of the bank's standard deviation.
pub const REVERSAL_DEVIATION: f64 = 0.4;

// Mastery and reviews

/// A chance of mastery is taken this many deviations lower. Learners play at 70% and are judged at a higher
/// rate, and adaptive play stretches the step between the two. Without it, a stated 0.5 is truly 0.4.
pub const MASTERY_MARGIN: f64 = 0.2;
/// The chance that skill in other domains says nothing about an untried one. It caps the chance of mastery, and
/// falls by a factor of e with each of so many answers in the domain.
pub const NO_TRANSFER: f64 = 0.25;
pub const ANSWERS_TO_TEST_DOMAIN: f64 = 6.0;
/// The interval of an item that was right at first sight. Each success adds the days since the last answer,
/// so punctual reviews double the interval. Faster growth taught fewer words in simulation.
pub const FIRST_INTERVAL_DAYS: f32 = 3.0;
pub const INTERVAL_AFTER_MISS_DAYS: f32 = 1.0;
pub const LONGEST_INTERVAL_DAYS: f32 = 365.0;
/// A review falls due this much early, so that it is due on its day at whatever hour the learner plays.
pub const EARLY_DAYS: f32 = 0.4;
/// An item that was missed `m` times in a row is also due after `RETRY_AFTER × m²` other answers.
pub const RETRY_AFTER: u32 = 32;
/// Each miss after the first puts the item's date back by this much, for at most `MOST_DELAYS` misses.
pub const DELAY_PER_MISS_DAYS: f32 = 0.125;
pub const MOST_DELAYS: u8 = 16;

// The search

/// Costs that differ by less than this, about four percentage points of chance, count as tied.
pub const TIE: Points = Points(40.0);
/// Each turn's ideal item is easier than the aim by a random amount in this range. That breaks ties, and
/// leans easy because an item that is too hard does more harm.
pub const LEAN: (Points, Points) = (Points(-3.0), Points(17.0));
/// A domain that was drawn at random keeps its turn if it has an item with at most this miss and this cost.
pub const GOOD_ENOUGH: (Points, Points) = (Points(50.0), Points(220.0));
/// Groups that were declared this many levels from the ideal seldom hold a better item, so they are visited
/// only while no suitable one has been found.
pub const NEAR_LEVELS: i32 = 3;
/// A learner who mostly repeats items has few unseen ones near their level. For them, a search does not
/// go on merely to avoid a penalty of this size.
pub const USUAL_PENALTY: Points = Points(110.0);
/// The first sweep skips whatever is further than this from the ideal. It is usually the only sweep.
pub const HOPED_FOR: Points = Points(180.0);
/// A sweep visits at most `GROUPS_PER_LEVEL` groups of each level, or its share of `GROUPS_PER_SWEEP` if that
/// is more. A sweep for unseen items visits `WIDER` times as many. These bound the time of a turn.
pub const GROUPS_PER_LEVEL: u32 = 4;
pub const GROUPS_PER_SWEEP: u32 = 24;
pub const WIDER: u32 = 4;
/// In one bucket a sweep looks at enough items to expect three unseen ones, but at no more than 64.
pub const LOOKS_PER_BUCKET: (f32, f32) = (3.0, 64.0);
/// In one group it asks the model about at most this many items on each side of the ideal.
pub const ASKED_PER_SIDE: u32 = 3;
/// Among the items that the learner has met, a search looks at up to 64 and asks the model about up to 16.
pub const LOOKS_AT_MET: usize = 64;
pub const ASKED_OF_MET: usize = 16;
/// A typical variance of the item's side of the log-odds, for estimating where the ideal item lies.
pub const ITEM_VARIANCE: f32 = 0.4;
/// An unrated item is explored until it has this many answers.
pub const CALIBRATING_ANSWERS: u32 = 8;
/// It is served for that purpose only if it is within this many of its own deviations of the ideal.
pub const CALIBRATING_REACH: f64 = 1.5;
/// The weakest domain is sought among those that the learner has tried, and this many others.
pub const UNTRIED_DOMAINS: usize = 16;
/// Noise of this many deviations is added to each domain's rating first, so that untried domains get
/// their turn and near ties alternate.
pub const WEAKEST_BLUR: f64 = 0.5;
