//! The tuned constants of the coach, each with its reason. `docs/results/selector.md` says what they
//! were tuned on. None of them decides what loads: that is for the [limits](crate::limits).

use playfit_core::Points;

// Priors

/// Additions share a batch until they have this many items together.
pub const SMALL_BATCH: u32 = 50;
/// Fewer items than this cannot define the scale, so the next ones count as first items too.
pub const FEWEST_FIRST_ITEMS: usize = 10;
/// A rating with a deviation this small was measured, and shares no error with its level.
pub const MEASURED_DEVIATION: Points = Points(60.0);
/// A rating with a deviation this large is as good as unknown, so its item is explored.
pub const UNKNOWN_DEVIATION: Points = Points(300.0);

// A learner

/// The score that a child sees is this many deviations under their rating. With two, its highest
/// value soon passes the rating, and has to fall.
pub const SHOWN_CAUTION: f64 = 3.0;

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
