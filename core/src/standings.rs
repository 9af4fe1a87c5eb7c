use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::time::Duration;

use crate::{Probability, RatingSystem, Real, Timestamp};

/// A cautious rating is this many deviations under the rating.
const CAUTION: f64 = 2.0;
/// Nobody who has met more players than this is provisional for having met too few.
const FEW_PLAYERS: u32 = 3;

/// Players' ratings and their leaderboard, as the [replay](crate::MatchLog::replay) of a log gives them.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings<'log, P, R, F = f64> {
    /// Highest rating first.
    players: Vec<(Standing<'log, P, F>, R)>,
    chances: Vec<Probability<F>>,
    now: Timestamp,
    least_games: u32,
    longest_absence: Duration,
}

/// One line of a [leaderboard](Standings::leaderboard).
#[derive(Clone, Debug, PartialEq)]
pub struct Standing<'log, P, F = f64> {
    player: &'log P,
    rating: F,
    deviation: Option<F>,
    activity: Activity,
    is_provisional: bool,
    is_inactive: bool,
}

/// How many games a player has played, when they last did, and in which group of players.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    games: u32,
    last_played: Timestamp,
    group: u32,
    /// How many other players were in their games, or 0 if that is not known.
    met: u32,
}

/// What orders the groups of a leaderboard, with the most important field first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct GroupSize {
    active: u32,
    players: u32,
    has_regular: bool,
}

impl Activity {
    /// So many games, the latest at this time.
    pub fn new(games: u32, last_played: Timestamp) -> Self {
        Self { games, last_played, group: 0, met: 0 }
    }

    /// Puts the player in a group, by any number. Players whom no chain of matches links should be in
    /// different groups, since their ratings cannot be compared. By default all are in one.
    #[must_use]
    pub fn in_group(self, group: u32) -> Self {
        Self { group, ..self }
    }

    pub(crate) fn having_met(self, met: u32) -> Self {
        Self { met, ..self }
    }

    /// Counts a match.
    pub fn add(&mut self, time: Timestamp) {
        self.last_played = if self.games == 0 { time } else { self.last_played.max(time) };
        self.games = self.games.saturating_add(1);
    }
}

impl<'log, P, R, F: Real> Standings<'log, P, R, F> {
    /// The standings at `now` of players whose ratings you keep yourself, with no log.
    ///
    /// ```
    /// use playfit_core::{Activity, RatingSystem, Standings, Timestamp};
    ///
    /// fn leader<S: RatingSystem>(system: &S, ratings: &[(String, S::Rating)]) -> Option<String> {
    ///     let activity = Activity::new(30, Timestamp::ZERO);
    ///     let players = ratings.iter().map(|(name, rating)| (name, rating.clone(), activity));
    ///     let board = Standings::new(system, players, Timestamp::ZERO).leaderboard();
    ///     board.first().map(|line| line.player().clone())
    /// }
    /// ```
    pub fn new<S: RatingSystem<Float = F, Rating = R>>(
        system: &S,
        players: impl IntoIterator<Item = (&'log P, R, Activity)>,
        now: Timestamp,
    ) -> Self {
        let line = |(player, rated, activity): (_, R, _)| {
            let (rating, deviation) = (system.points(&rated), system.deviation(&rated, now));
            let (is_provisional, is_inactive) = (false, false);
            (Standing { player, rating, deviation, activity, is_provisional, is_inactive }, rated)
        };
        let mut players: Vec<_> = players.into_iter().map(line).collect();
        players.sort_by(|(a, _), (b, _)| b.rating.as_f64().total_cmp(&a.rating.as_f64()));
        let longest_absence = Duration::from_secs(365 * 86_400);
        Self { players, chances: Vec::new(), now, least_games: 10, longest_absence }
    }

    /// Adds the forecasts that were made before the matches, for [`chances`](Self::chances) to return.
    #[must_use]
    #[doc(hidden)]
    pub fn with_chances(self, chances: Vec<Probability<F>>) -> Self {
        Self { chances, ..self }
    }

    /// Calls a player provisional until they have played this many games. By default, 10. With 0, nobody
    /// is [provisional](Standing::is_provisional) for any reason.
    #[must_use]
    pub fn with_provisional_under(self, games: u32) -> Self {
        Self { least_games: games, ..self }
    }

    /// Calls a player inactive if they last played more than this long before the time of the
    /// standings, which for a log is its last match. By default, 365 days.
    #[must_use]
    pub fn with_inactive_after(self, absence: Duration) -> Self {
        Self { longest_absence: absence, ..self }
    }

    /// Each player with their final rating, highest first. Ties are in the order of the keys. To
    /// show to players, prefer the [`leaderboard`](Self::leaderboard).
    pub fn ranking(&self) -> impl ExactSizeIterator<Item = (&'log P, &R)> {
        self.players.iter().map(|(line, rating)| (line.player, rating))
    }

    /// The regular players, then the provisional, then the inactive, each in order of
    /// [cautious rating](Standing::cautious_rating), so that a lucky visitor does not come first.
    ///
    /// Players whom no chain of matches links are not ranked among each other. Each such
    /// [group](Standing::group) is listed apart, and the one with the most active players is first. The
    /// exception is groups of equal size in which nobody is a regular player yet, as after a tournament's
    /// first round. Those are ranked together.
    pub fn leaderboard(&self) -> Vec<Standing<'log, P, F>> {
        let too_few = self.too_few_to_have_met();
        let mark = |(line, _): &(Standing<'log, P, F>, R)| Standing {
            is_provisional: line.activity.games < self.least_games
                || (1..=too_few[&line.activity.group]).contains(&line.activity.met),
            is_inactive: self.now.since(line.activity.last_played) > self.longest_absence,
            ..*line
        };
        let mut board: Vec<_> = self.players.iter().map(mark).collect();
        let mut sizes: BTreeMap<u32, GroupSize> = BTreeMap::new();
        for line in &board {
            let size = sizes.entry(line.activity.group).or_default();
            size.active += u32::from(!line.is_inactive);
            size.players += 1;
            size.has_regular |= !line.is_provisional;
        }
        board.sort_by(|a, b| b.cautious_rating().as_f64().total_cmp(&a.cautious_rating().as_f64()));
        board.sort_by_cached_key(|line| {
            let (group, size) = (line.activity.group, sizes[&line.activity.group]);
            (
                Reverse(size),
                size.has_regular.then_some(group),
                line.is_inactive,
                line.is_provisional,
            )
        });
        let mut numbers: BTreeMap<u32, u32> = BTreeMap::new();
        for line in &mut board {
            let next = numbers.len() as u32;
            line.activity.group = *numbers.entry(line.activity.group).or_insert(next);
        }
        board
    }

    /// The first side's chance in each match, worked out before that match was rated. A match of
    /// more teams has one for each two: the first against each later one, then the second, and so on.
    pub fn chances(&self) -> &[Probability<F>] {
        &self.chances
    }

    /// For each group, the most others that a player may have met and still be provisional. It is relative
    /// to the group, so that it holds back nobody in a household, or where all play against one baseline.
    fn too_few_to_have_met(&self) -> BTreeMap<u32, u32> {
        let mut groups: BTreeMap<u32, (u32, Vec<u32>)> = BTreeMap::new();
        for (Standing { activity, .. }, _) in &self.players {
            let (players, met) = groups.entry(activity.group).or_default();
            *players += 1;
            met.extend((activity.games >= self.least_games).then_some(activity.met));
        }
        let too_few = |(group, (players, mut met)): (u32, (u32, Vec<u32>))| {
            met.sort_unstable();
            let median = met.get(met.len().saturating_sub(1) / 2).copied().unwrap_or(0);
            (group, (median.min(players - 1).min(self.least_games) / 2).min(FEW_PLAYERS))
        };
        groups.into_iter().map(too_few).collect()
    }
}

impl<'log, P, F: Real> Standing<'log, P, F> {
    /// The player's key.
    pub fn player(&self) -> &'log P {
        self.player
    }

    /// Their rating in points.
    pub fn rating(&self) -> F {
        self.rating
    }

    /// The rating's deviation at the time of the standings, if the system has one.
    pub fn deviation(&self) -> Option<F> {
        self.deviation
    }

    /// The rating less two deviations, which the player very probably deserves.
    pub fn cautious_rating(&self) -> F {
        self.rating - F::of(CAUTION) * self.deviation.unwrap_or_default()
    }

    /// The matches that they played.
    pub fn games(&self) -> u32 {
        self.activity.games
    }

    /// The time of their latest match.
    pub fn last_played(&self) -> Timestamp {
        self.activity.last_played
    }

    /// The number of their group, from 0 for the first on the leaderboard. No chain of matches links
    /// players of different groups, so their ratings cannot be compared.
    pub fn group(&self) -> u32 {
        self.activity.group
    }

    /// Whether they have played [too few games](Standings::with_provisional_under) to be judged, or met too
    /// few others: at most three, and at most half as many as the median player of their group.
    pub fn is_provisional(&self) -> bool {
        self.is_provisional
    }

    /// Whether they have [been away](Standings::with_inactive_after) too long to be ranked.
    pub fn is_inactive(&self) -> bool {
        self.is_inactive
    }
}
