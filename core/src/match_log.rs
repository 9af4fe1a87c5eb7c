use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::internal::{check, links};
use crate::{
    Conditions, InvalidValue, Probability, RatingSystem, Real, Score, Standings, Timestamp,
};

/// Each match can add two players, and every player must have a `u32` number.
const MAX_MATCHES: usize = check::saturating_usize(1_000_000_000);

/// Past matches in the order they were played, to rate them all or to fit a system's settings.
///
/// A player is any ordered key: a name, or a database id.
///
/// ```
/// use playfit_core::{Conditions, MatchLog, Score, Timestamp};
///
/// let mut log = MatchLog::new();
/// log.record("Ann", "Bo", Score::WIN, Conditions::at(Timestamp::from_days(1)))?;
/// log.record("Bo", "Cy", Score::new(0.5)?, Conditions::at(Timestamp::from_days(2)))?;
/// assert_eq!(log.len(), 2);
/// # Ok::<(), playfit_core::InvalidValue>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MatchLog<P, F = f64> {
    players: BTreeMap<P, u32>,
    matches: Vec<Match<F>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Match<F> {
    first: u32,
    second: u32,
    score: Score<F>,
    conditions: Conditions,
}

impl<P: Ord, F: Real> MatchLog<P, F> {
    /// An empty log.
    pub fn new() -> Self {
        Self { players: BTreeMap::new(), matches: Vec::new() }
    }

    /// Appends a match in which `first` got `score`.
    ///
    /// # Errors
    /// If both sides are the same player, the time is at the end of its range, or the log already
    /// holds a thousand million matches.
    pub fn record(
        &mut self,
        first: P,
        second: P,
        score: Score<F>,
        conditions: Conditions,
    ) -> Result<(), InvalidValue> {
        if first == second {
            return Err(InvalidValue::new("the number of different players in a match", 1.0, "2"));
        }
        check::time(conditions.time())?;
        check::count("the number of matches", self.len() + 1, 1, MAX_MATCHES)?;
        let (first, second) = (self.number(first), self.number(second));
        self.matches.push(Match { first, second, score, conditions });
        Ok(())
    }

    /// The number of matches.
    pub fn len(&self) -> usize {
        self.matches.len()
    }

    /// Whether there is no match.
    pub fn is_empty(&self) -> bool {
        self.matches.is_empty()
    }

    /// Rates every match in order, with everyone starting as a newcomer.
    pub fn replay<S: RatingSystem<Float = F>>(&self, system: &S) -> Standings<'_, P, S::Rating, F> {
        let mut chances = Vec::with_capacity(self.len());
        let ratings = self.forecast_then_rate(system, |chance, _| chances.push(chance));
        let now = self.matches.last().map(|game| game.conditions.time()).unwrap_or_default();
        self.standings(system, &ratings, now).with_chances(chances)
    }

    /// Each player in the order of the keys, with their number. Players are numbered from 0 as they appear.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (&P, usize)> {
        self.players.iter().map(|(player, &number)| (player, number as usize))
    }

    /// Each match in turn: its [players' numbers](Self::players), the first one's score, and the conditions.
    pub fn matches(&self) -> impl ExactSizeIterator<Item = ([usize; 2], Score<F>, Conditions)> {
        self.matches
            .iter()
            .map(|it| ([it.first as usize, it.second as usize], it.score, it.conditions))
    }

    /// The standings at `now`, given a rating for each [player's number](Self::players). Players
    /// with no rating are left out.
    pub fn standings<S: RatingSystem<Float = F>>(
        &self,
        system: &S,
        ratings: &[S::Rating],
        now: Timestamp,
    ) -> Standings<'_, P, S::Rating, F> {
        let matches = self.matches().map(|(numbers, _, conditions)| (numbers, conditions.time()));
        let activities = links::activities(self.players().map(|(_, number)| number), matches);
        let players = self.players().filter_map(|(player, number)| {
            Some((player, ratings.get(number)?.clone(), activities[number]))
        });
        Standings::new(system, players, now)
    }

    /// The mean cross-entropy, in nats, of the forecasts that `system` makes in a
    /// [`replay`](Self::replay). Lower is better; always saying 50% scores 0.693.
    ///
    /// # Errors
    /// If the log is empty.
    pub fn log_loss<S: RatingSystem<Float = F>>(&self, system: &S) -> Result<f64, InvalidValue> {
        check::count("the number of matches", self.len(), 1, MAX_MATCHES)?;
        let mut total = 0.0;
        self.forecast_then_rate(system, |chance, score| {
            total += chance.log_loss(score);
        });
        Ok(total / self.len() as f64)
    }

    fn number(&mut self, player: P) -> u32 {
        let next = self.players.len() as u32;
        *self.players.entry(player).or_insert(next)
    }

    fn forecast_then_rate<S: RatingSystem<Float = F>>(
        &self,
        system: &S,
        mut on_forecast: impl FnMut(Probability<F>, Score<F>),
    ) -> Vec<S::Rating> {
        let mut ratings = vec![system.new_rating(); self.players.len()];
        for ([first, second], score, conditions) in self.matches() {
            on_forecast(system.chance(&ratings[first], &ratings[second], conditions), score);
            let rated = system.rate(&ratings[first], &ratings[second], score, conditions);
            (ratings[first], ratings[second]) = (rated.first, rated.second);
        }
        ratings
    }
}

impl<P: Ord, F: Real> Default for MatchLog<P, F> {
    fn default() -> Self {
        Self::new()
    }
}
