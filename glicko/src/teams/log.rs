use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::{check, links};
use playfit_core::{Conditions, Probability, RatingSystem, Standings};

use super::{TeamGlicko, check_sizes};
use crate::error::Error;
use crate::rating::GlickoRating;

/// Past matches between teams, in the order they were played. A player is any ordered key.
///
/// ```
/// use playfit_glicko::{Conditions, TeamGlicko, TeamLog};
///
/// let mut log = TeamLog::new();
/// log.record([(vec!["Ann", "Bo"], 1), (vec!["Cy"], 2)], Conditions::default())?;
/// let board = log.replay(&mut TeamGlicko::default()).leaderboard();
/// assert_eq!((*board[2].player(), board[2].games(), board[2].is_provisional()), ("Cy", 1, true));
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TeamLog<P> {
    players: BTreeMap<P, usize>,
    matches: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq)]
struct Match {
    teams: Vec<Vec<usize>>,
    ranks: Vec<u32>,
    conditions: Conditions,
}

impl<P: Ord> TeamLog<P> {
    /// An empty log.
    pub fn new() -> Self {
        Self { players: BTreeMap::new(), matches: Vec::new() }
    }

    /// Appends a match, as each team's members and its rank. A lower rank is better, and equal ranks
    /// are a tie.
    ///
    /// # Errors
    /// If there are not from 2 to 1000 teams, a team is empty, a player stands twice, or the time is
    /// at the end of its range.
    pub fn record(
        &mut self,
        teams: impl IntoIterator<Item = (impl IntoIterator<Item = P>, u32)>,
        conditions: Conditions,
    ) -> Result<(), Error> {
        let (teams, ranks): (Vec<Vec<P>>, _) =
            teams.into_iter().map(|(members, rank)| (members.into_iter().collect(), rank)).unzip();
        check_sizes(teams.iter().map(Vec::len))?;
        check::time(conditions.time())?;
        let mut seen = BTreeSet::new();
        for (team, members) in teams.iter().enumerate() {
            if let Some(member) = members.iter().position(|player| !seen.insert(player)) {
                return Err(Error::RepeatedPlayer { team, member });
            }
        }
        let mut number = |player: P| {
            let next = self.players.len();
            *self.players.entry(player).or_insert(next)
        };
        let teams =
            teams.into_iter().map(|team| team.into_iter().map(&mut number).collect()).collect();
        self.matches.push(Match { teams, ranks, conditions });
        Ok(())
    }

    /// Rates every match in order, with everyone starting as a newcomer. `system` keeps what it learns
    /// about the game, to forecast further matches.
    pub fn replay(&self, system: &mut TeamGlicko) -> Standings<'_, P, GlickoRating> {
        let mut players = vec![system.glicko.new_rating(); self.players.len()];
        let mut chances = Vec::new();
        for Match { teams, ranks, conditions } in &self.matches {
            let of = |team: &Vec<usize>| team.iter().map(|&number| players[number]).collect();
            let mut ratings: Vec<Vec<GlickoRating>> = teams.iter().map(of).collect();
            // The match was checked when it was recorded.
            let before = system.teams(&ratings, *conditions).unwrap_or_default();
            let expected =
                system.matchups(&before, *conditions).map(|it| system.game.expected_score(&it));
            chances.extend(expected.map(Probability::saturating));
            let _ = system.rate(&mut ratings, ranks, *conditions);
            for (&number, rating) in teams.iter().flatten().zip(ratings.into_iter().flatten()) {
                players[number] = rating;
            }
        }
        let now = self.matches.last().map(|game| game.conditions.time()).unwrap_or_default();
        let matches = self
            .matches
            .iter()
            .map(|it| (it.teams.iter().flatten().copied(), it.conditions.time()));
        let activities = links::activities(self.players.values().copied(), matches);
        let named =
            self.players.iter().map(|(key, &number)| (key, players[number], activities[number]));
        Standings::new(&system.glicko, named, now).with_chances(chances)
    }
}

impl<P: Ord> Default for TeamLog<P> {
    fn default() -> Self {
        Self::new()
    }
}
