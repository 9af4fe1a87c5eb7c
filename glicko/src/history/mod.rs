//! Rates a whole log at once, under the model of Rémi Coulom's *Whole-History Rating* (2008).

mod posterior;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use playfit_core::internal::advantage;
use playfit_core::internal::math::{POINTS_PER_LOGIT, exp, ln, sqrt};
use playfit_core::{
    Conditions, Estimate, MatchLog, Probability, RatingSystem, Score, Side, Standings, Timestamp,
};

use self::posterior::{Game, Posterior};
use crate::glicko::Glicko;
use crate::ladder::{Ladder, LadderRating};
use crate::rating::GlickoRating;

const MILLIS_PER_DAY: i64 = 86_400_000;

/// Every player's skill on every day that they played, worked out from a whole log at once.
///
/// Later matches inform earlier ones, so a win over a stranger counts for more once the stranger has proved
/// strong. The order of the log does not matter, only its times. The advantage and the drift are learnt too.
///
/// ```
/// use playfit_glicko::{Conditions, History, MatchLog, Score, Timestamp};
///
/// let mut log = MatchLog::new();
/// for (day, winner, loser) in [(1, "Ann", "Bo"), (2, "Bo", "Cy"), (3, "Bo", "Di"), (4, "Ed", "Flo")] {
///     log.record(winner, loser, Score::WIN, Conditions::at(Timestamp::from_days(day)))?;
/// }
/// let history = History::new(&log);
/// assert_eq!(history.curve(&"Bo").len(), 3);
/// let board = history.standings().leaderboard();
/// assert_eq!((*board[0].player(), board[0].group()), ("Ann", 0));
/// assert_eq!((*board[4].player(), board[4].group()), ("Ed", 1));
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History<'log, P> {
    log: &'log MatchLog<P>,
    /// Each player in the order of the keys, with their part of `points`.
    curves: Vec<(&'log P, Range<usize>)>,
    points: Vec<(Timestamp, Estimate)>,
    /// It has the drift and the advantage, and carries a last estimate on to later times.
    glicko: Glicko,
    end: Timestamp,
}

/// A match whose players are numbered in the order of their keys.
type Match = ([usize; 2], Score, Conditions);

impl<'log, P: Ord> History<'log, P> {
    /// Rates the log. The time and the memory grow in proportion to its length.
    pub fn new(log: &'log MatchLog<P>) -> Self {
        let matches = in_standard_order(log);
        let drift = mean_drift(&matches, log.players().len());

        // Each player has an unknown for each day on which they played, at the time of that day's last match.
        let mut days: Vec<Vec<Timestamp>> = vec![Vec::new(); log.players().len()];
        let mut place_of = |player: usize, time: Timestamp| {
            days[player].pop_if(|last| day(*last) == day(time));
            days[player].push(time);
            days[player].len() - 1
        };
        let places: Vec<[usize; 2]> = matches
            .iter()
            .map(|(players, _, when)| players.map(|it| place_of(it, when.time())))
            .collect();
        let (mut curves, mut variances) = (Vec::new(), Vec::new());
        for ((player, _), times) in log.players().zip(&days) {
            curves.push((player, variances.len()..variances.len() + times.len()));
            let step =
                |pair: &[Timestamp]| Some(drift * drift * (day(pair[1]) - day(pair[0])) as f64);
            variances.extend([None].into_iter().chain(times.windows(2).map(step)));
        }
        let game = |(&(players, score, conditions), places): (&Match, [usize; 2])| Game {
            skills: [0, 1].map(|side| curves[players[side]].1.start + places[side]),
            holder: advantage::for_first(1.0, conditions.advantage()),
            score: score.get(),
        };
        let posterior = Posterior::new(
            matches.iter().zip(places).map(game).collect(),
            &variances,
            Estimate::default().deviation(),
        );

        let mut means = posterior.mode();
        let (variances, points) =
            (posterior.variances(&means), means.pop().unwrap_or_default() * POINTS_PER_LOGIT);
        let estimate = |(mean, variance): (f64, f64)| {
            Estimate::saturating(
                1500.0 + POINTS_PER_LOGIT * mean,
                POINTS_PER_LOGIT * sqrt(variance),
            )
        };
        let glicko = Glicko::default().with_daily_drift(drift);
        let glicko =
            glicko.and_then(|it| it.with_advantage(points.clamp(-advantage::MAX, advantage::MAX)));
        let points = days
            .into_iter()
            .flatten()
            .zip(means.into_iter().zip(variances).map(estimate))
            .collect();
        Self { log, curves, points, glicko: glicko.unwrap_or_default(), end: end_of(&matches) }
    }

    /// The player's skill on each day that they played, oldest first. It is empty for an unknown player.
    /// Each has the time of that day's last match, and an [interval](Estimate::interval).
    pub fn curve(&self, player: &P) -> &[(Timestamp, Estimate)] {
        let found = self.curves.binary_search_by(|(other, _)| (*other).cmp(player));
        found.map_or(&[], |at| &self.points[self.curves[at].1.clone()])
    }

    /// The standings at the end of the log. Their [leaderboard](Standings::leaderboard) lists apart the
    /// groups that no match links.
    pub fn standings(&self) -> Standings<'log, P, GlickoRating> {
        let mut ratings = vec![self.glicko.new_rating(); self.curves.len()];
        self.log.players().for_each(|(player, number)| ratings[number] = self.latest(player));
        self.log.standings(&self.glicko, &ratings, self.end)
    }

    /// The score that `first` can expect against `second` in a match after the log. Either may be new.
    pub fn chance(&self, first: &P, second: &P, conditions: Conditions) -> Probability {
        self.glicko.chance(&self.latest(first), &self.latest(second), conditions)
    }

    /// Glicko with the drift and the advantage that were learnt. It can go on from the ratings of the
    /// [`standings`](Self::standings).
    pub fn glicko(&self) -> &Glicko {
        &self.glicko
    }

    fn latest(&self, player: &P) -> GlickoRating {
        let rating = |&(time, estimate)| GlickoRating::from(estimate).with_last_played(time);
        self.curve(player).last().map_or(self.glicko.new_rating(), rating)
    }
}

fn day(time: Timestamp) -> i64 {
    time.as_millis().div_euclid(MILLIS_PER_DAY)
}

/// The time of the latest match, leaving out a last twentieth or less that comes after a gap of over a year. One
/// mistyped date would otherwise make all other players inactive.
fn end_of(matches: &[Match]) -> Timestamp {
    let times = matches[matches.len().saturating_sub(matches.len() / 20 + 1)..]
        .iter()
        .map(|it| it.2.time());
    times
        .reduce(|end, time| if time.days_since(end) > 365.0 { end } else { time })
        .unwrap_or_default()
}

/// The matches by time and then by their contents, so that every order of a log gives the same bits.
fn in_standard_order<P: Ord>(log: &MatchLog<P>) -> Vec<Match> {
    let mut ranks = vec![0; log.players().len()];
    log.players().enumerate().for_each(|(rank, (_, number))| ranks[number] = rank);
    let mut matches: Vec<Match> = log
        .matches()
        .map(|(numbers, score, when)| (numbers.map(|it| ranks[it]), score, when))
        .collect();
    matches.sort_unstable_by_key(|&(players, score, when)| {
        (when.time(), players, score.get().to_bits(), when.advantage().map(|it| it == Side::First))
    });
    matches
}

/// The geometric mean of the drift that a ladder learns as it goes through the matches.
fn mean_drift(matches: &[Match], players: usize) -> f64 {
    let (mut ladder, mut ratings) = (Ladder::new(), vec![LadderRating::new(); players]);
    let mut sum = ln(ladder.daily_drift());
    for &(players, score, conditions) in matches {
        let Ok([first, second]) = ratings.get_disjoint_mut(players) else { continue };
        // The log has checked the time.
        _ = ladder.rate(first, second, score, conditions);
        sum += ln(ladder.daily_drift());
    }
    exp(sum / (matches.len() + 1) as f64)
}
