//! A ladder that learns its own settings. `docs/ladder.md` has the equations.

mod draws;
mod queue;
mod rating;
#[cfg(feature = "serde")]
mod saved;
mod teams;

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::f64::consts::{LN_2, LOG2_E};

use playfit_core::internal::advantage;
use playfit_core::internal::check::{self, MAX_DEVIATION, MAX_RATING, MIN_DEVIATION};
use playfit_core::internal::links::Links;
use playfit_core::internal::math::{
    Fraction, at_least, at_most, clamp, dot, exp, exp2_fraction, ln, sqrt,
};
use playfit_core::{Activity, Conditions, Estimate, MatchLog, Score, Standings, Timestamp};

use self::draws::{Draws, Pairing, Unknown};
pub use self::rating::LadderRating;
use crate::error::Error;
use crate::evidence::bits_per_point;
use crate::forecast::Forecast;
use crate::glicko::Glicko;
use crate::rating::GlickoRating;
use crate::rules::Updated;
use crate::teams::TeamGlicko;

/// Frozen: saves hold this many.
const FILTERS: usize = 4;
/// Each filter's daily drift in points. They span skills that last for decades and those that change in weeks.
const DAILY_DRIFTS: [f64; FILTERS] = [1.0, 2.5, 6.0, 18.0];
const MILLIS_PER_DAY: f64 = 86_400_000.0;
/// The variance of a newcomer's rating. No absence takes a variance above it.
const UNKNOWN: f64 = 350.0 * 350.0;
/// The advantage's first variance, and its process noise in one match.
const ADVANTAGE_VARIANCE: f64 = 100.0 * 100.0;
const ADVANTAGE_NOISE: f64 = 0.02;
/// The share of the filters' log-odds that shows in results: its first belief, its limits, and its process noise.
const RELIABILITY: Unknown = Unknown { mean: 1.0, variance: 0.04 };
const RELIABILITIES: (f64, f64) = (0.0, 1.5);
const RELIABILITY_NOISE: f64 = 1e-6;
/// Odds are clamped to 2^30 to one, so that no result is impossible.
const SURE_BITS: f64 = 30.0;
/// The share of the weight that is spread evenly after each match, so that any filter can come back.
const RESHARED: f64 = 5e-4;

/// Rates players one match at a time, and learns about the game as it goes: what the advantage is worth,
/// how fast skills change, and how likely a draw is. It needs no settings and no fitting.
///
/// It runs four Glicko filters with different drifts, and weighs them by how well they have forecast. Each
/// player's [`LadderRating`] is yours to store, and so is this value.
///
/// ```
/// use playfit_glicko::{Conditions, Ladder, LadderRating, Score, Side, Timestamp};
///
/// let (mut ladder, mut ann, mut bo) = (Ladder::new(), LadderRating::new(), LadderRating::new());
/// let at_home = Conditions::at(Timestamp::from_days(20_000)).with_advantage(Side::First);
/// for _ in 0..20 {
///     ladder.rate(&mut ann, &mut bo, Score::WIN, at_home)?;
///     ladder.rate(&mut bo, &mut ann, Score::WIN, at_home)?;
/// }
/// assert!(ladder.advantage() > 200.0);
/// assert!(ladder.forecast(&ann, &bo, at_home).win().get() > 0.75);
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ladder {
    /// The filters' weights, which add up to 1.
    weights: [f64; FILTERS],
    advantages: [f64; FILTERS],
    /// They are 0 if the advantage is fixed.
    advantage_variances: [f64; FILTERS],
    /// It is under 1 where ratings overstate leads, as in a game of luck or a league that evens out its teams.
    reliability: Unknown,
    draws: Draws,
    links: Links,
    teams: TeamGlicko,
}

/// What each filter expects of a match.
struct Outlook {
    /// Each side's variance, as it has grown by now.
    variances: [[f64; FILTERS]; 2],
    /// 1 if the first side has the advantage, -1 if the second has, and otherwise 0.
    holder: f64,
    /// The log-odds that one point of lead is worth.
    slopes: [f64; FILTERS],
    /// The first side's expected scores.
    expected: [f64; FILTERS],
    /// The weighted mean of the log-odds, before the reliability scales it.
    log_odds: f64,
    blend: Pairing,
}

impl Default for Ladder {
    fn default() -> Self {
        Self::new()
    }
}

/// Takes over the advantage, as a first guess, and what has been learnt about teams.
impl From<TeamGlicko> for Ladder {
    fn from(teams: TeamGlicko) -> Self {
        Self {
            weights: [1.0 / FILTERS as f64; FILTERS],
            advantages: [teams.glicko().advantage(); FILTERS],
            advantage_variances: [ADVANTAGE_VARIANCE; FILTERS],
            reliability: RELIABILITY,
            draws: Draws::NEW,
            links: Links::default(),
            teams,
        }
    }
}

impl Ladder {
    /// A ladder that has seen no match.
    pub fn new() -> Self {
        TeamGlicko::default().into()
    }

    /// Holds the advantage at so many points from now on, in place of learning it.
    ///
    /// # Errors
    /// If `points` is not from -1000 to 1000.
    pub fn fix_advantage(&mut self, points: f64) -> Result<(), Error> {
        self.advantages = [advantage::checked(points)?; FILTERS];
        self.advantage_variances = [0.0; FILTERS];
        Ok(())
    }

    /// The points that [`Conditions::with_advantage`] is worth, as learnt so far.
    pub fn advantage(&self) -> f64 {
        clamp(dot(&self.weights, &self.advantages), -advantage::MAX, advantage::MAX)
    }

    /// How many points a skill typically moves in a day, as learnt so far. It is from 1 to 18.
    pub fn daily_drift(&self) -> f64 {
        exp(dot(&self.weights, &DAILY_DRIFTS.map(ln)))
    }

    /// The player's rating, and their deviation as it has grown by `now`.
    pub fn estimate(&self, player: &LadderRating, now: Timestamp) -> Estimate {
        let (grown, deviation) = (grown(player, now), player.shown.deviation());
        let growth: [f64; FILTERS] = from_fn(|at| grown[at] - player.variances[at]);
        let variance = deviation * deviation + dot(&self.weights, &growth);
        Estimate::saturating(player.rating(), sqrt(variance.min(UNKNOWN)).max(deviation))
    }

    /// The chances that `first` wins, draws and loses against `second`.
    pub fn forecast(
        &self,
        first: &LadderRating,
        second: &LadderRating,
        conditions: Conditions,
    ) -> Forecast {
        let pairing = self.outlook([first, second], conditions).blend;
        Forecast {
            expected: pairing.expected,
            tie: self.draws.chance(pairing, [&first.draws, &second.draws]),
        }
    }

    /// Rates a match in which `first` got `score`, in place. A score of exactly 0.5 is a draw.
    ///
    /// # Errors
    /// If the time is at the end of its range, as when milliseconds were taken for seconds.
    #[inline]
    pub fn rate(
        &mut self,
        first: &mut LadderRating,
        second: &mut LadderRating,
        score: Score,
        conditions: Conditions,
    ) -> Result<(), Error> {
        check::time(conditions.time())?;
        let Outlook { variances, holder, slopes, expected, log_odds, blend } =
            self.outlook([first, second], conditions);
        let score = score.get();
        self.draws.learn(blend, [&mut first.draws, &mut second.draws], score == 0.5);

        let Unknown { mean, variance } = &mut self.reliability;
        let information = log_odds * log_odds * blend.expected * (1.0 - blend.expected);
        *variance = at_most(
            *variance / (1.0 + *variance * information) + RELIABILITY_NOISE,
            RELIABILITY.variance,
        );
        *mean = clamp(
            *mean + *variance * log_odds * (score - blend.expected),
            RELIABILITIES.0,
            RELIABILITIES.1,
        );

        // Bayes' rule, where a partial score is that much of a win and the rest of a loss.
        let mixed = dot(&self.weights, &expected);
        let (of_win, of_loss) = (score / mixed, (1.0 - score) / (1.0 - mixed));
        let weights: [f64; FILTERS] = from_fn(|at| {
            let likelihood = of_win * expected[at] + of_loss * (1.0 - expected[at]);
            self.weights[at] * likelihood + RESHARED / FILTERS as f64
        });
        let scale = 1.0 / weights.iter().sum::<f64>();
        self.weights = weights.map(|weight| weight * scale);

        let surprises: [f64; FILTERS] = from_fn(|at| slopes[at] * (score - expected[at]));
        let informations: [f64; FILTERS] =
            from_fn(|at| slopes[at] * slopes[at] * expected[at] * (1.0 - expected[at]));
        self.learn_advantage(holder, &surprises, &informations);
        let mut contacts = [first.contacts, second.contacts];
        self.links.join(&mut contacts);
        [first.contacts, second.contacts] = contacts;
        for (player, variances, sign) in [(first, variances[0], 1.0), (second, variances[1], -1.0)]
        {
            for at in 0..FILTERS {
                let moved = player.ratings[at] + sign * variances[at] * surprises[at];
                player.ratings[at] = clamp(moved, -MAX_RATING, MAX_RATING);
                let kept = 1.0 - variances[at] * informations[at];
                player.variances[at] =
                    at_least(kept * variances[at], MIN_DEVIATION * MIN_DEVIATION);
            }
            self.show(player, sign * (score - 0.5), conditions.time());
            player.games = player.games.saturating_add(1);
        }
        Ok(())
    }

    /// The standings of these players at `now`, for a [leaderboard](Standings::leaderboard).
    pub fn standings<'a, P>(
        &self,
        players: impl IntoIterator<Item = (&'a P, &'a LadderRating)>,
        now: Timestamp,
    ) -> Standings<'a, P, GlickoRating> {
        let describe = self.links.describe();
        let line = |(key, player): (&'a P, &LadderRating)| {
            let activity = Activity::new(player.games, player.last_played().unwrap_or(now));
            (key, self.estimate(player, now).into(), describe(activity, player.contacts))
        };
        Standings::new(&Glicko::default(), players.into_iter().map(line), now)
    }

    /// Rates every match of a log in order, with everyone starting as a newcomer. The ladder keeps what it
    /// learns about the game.
    pub fn replay<'log, P: Ord>(
        &mut self,
        log: &'log MatchLog<P>,
    ) -> Standings<'log, P, GlickoRating> {
        let (mut players, mut chances) =
            (vec![LadderRating::new(); log.players().len()], Vec::new());
        for (numbers, score, conditions) in log.matches() {
            let Ok([first, second]) = players.get_disjoint_mut(numbers) else { continue };
            chances.push(self.forecast(first, second, conditions).expected_score());
            // The log has checked the time.
            _ = self.rate(first, second, score, conditions);
        }
        let now =
            log.matches().map(|(.., conditions)| conditions.time()).last().unwrap_or_default();
        let ratings: Vec<_> =
            players.iter().map(|player| self.estimate(player, now).into()).collect();
        log.standings(&Glicko::default(), &ratings, now).with_chances(chances)
    }

    #[inline(always)]
    fn outlook(
        &self,
        players @ [first, second]: [&LadderRating; 2],
        conditions: Conditions,
    ) -> Outlook {
        let variances = players.map(|player| grown(player, conditions.time()));
        let holder: f64 = advantage::for_first(1.0, conditions.advantage());
        let bits: [f64; FILTERS] = from_fn(|at| {
            let of_advantage = holder * holder * self.advantage_variances[at];
            bits_per_point(variances[0][at] + variances[1][at] + of_advantage)
        });
        let slopes = bits.map(|bits| bits * LN_2);
        let leads: [f64; FILTERS] = from_fn(|at| {
            slopes[at] * (first.ratings[at] - second.ratings[at] + holder * self.advantages[at])
        });
        let (log_odds, mean_rating) =
            (dot(&self.weights, &leads), 0.5 * (first.rating() + second.rating()));
        let blend = Pairing { mean_rating, expected: chance(self.reliability.mean * log_odds) };
        Outlook { variances, holder, slopes, expected: leads.map(chance), log_odds, blend }
    }

    /// One Kalman step for each filter's advantage, from the first side's evidence. `holder` is as in [`Outlook`].
    #[inline(always)]
    fn learn_advantage(
        &mut self,
        holder: f64,
        surprises: &[f64; FILTERS],
        informations: &[f64; FILTERS],
    ) {
        for at in 0..FILTERS {
            let (variance, gain) =
                (self.advantage_variances[at], holder * self.advantage_variances[at]);
            let noise = if variance > 0.0 { holder * holder * ADVANTAGE_NOISE } else { 0.0 };
            self.advantages[at] =
                clamp(self.advantages[at] + gain * surprises[at], -advantage::MAX, advantage::MAX);
            self.advantage_variances[at] =
                at_most(variance - gain * gain * informations[at] + noise, ADVANTAGE_VARIANCE);
        }
    }

    /// Sets the rating that is shown, after a result that is this far above a draw.
    ///
    /// Close matches say who is better and hardly by how much, so under matchmaking the filters spread the
    /// players as widely as a newcomer's deviation says. The reliability takes that back out. It and the weights
    /// may have changed since the player's last match, but a win never lowers the rating and a loss never raises it.
    #[inline(always)]
    fn show(&self, player: &mut LadderRating, result: f64, time: Timestamp) {
        let (earned, Unknown { mean: scale, variance: doubt }) =
            (dot(&self.weights, &player.ratings) - player.start, self.reliability);
        let (before, blend) = (player.rating(), player.start + scale * earned);
        let variance =
            scale * scale * dot(&self.weights, &player.variances) + earned * earned * doubt;
        let is_contrary = result.abs() == 0.5 && result * (blend - before) < 0.0;
        let rating = if is_contrary { before } else { clamp(blend, -MAX_RATING, MAX_RATING) };
        let deviation = clamp(sqrt(variance), MIN_DEVIATION, MAX_DEVIATION);
        player.shown = player.shown.played(Updated { rating, deviation }, time);
    }
}

/// The player's variance under each filter at `now`.
#[inline(always)]
fn grown(player: &LadderRating, now: Timestamp) -> [f64; FILTERS] {
    let days = player.shown.idle_millis(now) * (1.0 / MILLIS_PER_DAY);
    from_fn(|at| {
        let before = player.variances[at];
        at_most(before + DAILY_DRIFTS[at] * DAILY_DRIFTS[at] * days, at_least(before, UNKNOWN))
    })
}

/// The logistic function, kept short of 0 and 1.
#[inline(always)]
fn chance(log_odds: f64) -> f64 {
    let Fraction { numerator: wins, denominator: losses } =
        exp2_fraction(clamp(log_odds * LOG2_E, -SURE_BITS, SURE_BITS));
    wins / (wins + losses)
}
