//! Players' ratings by name, under any rating system.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use playfit::glicko::{GlickoRating, TeamGlicko};
use playfit::{Bank, Conditions, Estimate, RatingSystem, Score, Standings, Timestamp};
use playfit_core::Activity;
use playfit_core::internal::check;
use serde::{Deserialize, Serialize};

use super::messages::{
    AskBoard, Chance, Entrant, Fixture, Leaderboard, Match, RatedMatch, RatedTeams, Rating,
    Standing, TeamMatch, conditions,
};
use crate::fields::{Done, Id};
use crate::roster::{ensure_distinct, ensure_room};

#[derive(Serialize, Deserialize)]
pub struct Pool<R>(BTreeMap<Id, Entry<R>>);

#[derive(Serialize, Deserialize)]
struct Entry<R> {
    rating: R,
    games: u32,
    last_played: Timestamp,
}

impl<R> Default for Pool<R> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

pub trait System<R>: RatingSystem<Float = f64, Rating = R> {}

impl<R, S: RatingSystem<Float = f64, Rating = R>> System<R> for S {}

impl<R: Clone> Pool<R> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn enter(&mut self, system: &impl System<R>, request: Entrant) -> Result<Done> {
        let newcomer = Estimate::default();
        let guess =
            Estimate::new(request.rating, request.deviation.unwrap_or(newcomer.deviation()))?;
        let rating = system.rating_from(check::in_points(guess, newcomer.rating())?);
        ensure_room(&self.0, [&request.player])?;
        let known = self.0.get(&request.player);
        let (games, last_played) =
            known.map_or((0, Timestamp::ZERO), |it| (it.games, it.last_played));
        ensure!(
            games == 0 || request.replace == Some(true),
            "{:?} has played, and has earned a rating; to set another, send `replace`",
            request.player.0
        );
        self.0.insert(request.player, Entry { rating, games, last_played });
        Ok(Done::OK)
    }

    pub fn chance(
        &self,
        system: &impl System<R>,
        request: &Fixture,
        bank: &Bank,
    ) -> Result<Chance> {
        let ids = [&request.a, &request.b];
        ensure_distinct(ids, "the match")?;
        for id in ids {
            ensure!(
                self.0.contains_key(id) || bank.get(&id.0).is_none(),
                "{:?} is an item, and `chance` is for players of the ladder; \
                 a learner's chance on an item is the `p` of their turn",
                id.0
            );
        }
        let [a, b] = ids.map(|id| self.rating(system, id));
        Ok(Chance { p: system.chance(&a, &b, conditions(request.at, request.home)).get() })
    }

    pub fn rate(&mut self, system: &impl System<R>, request: &Match) -> Result<RatedMatch> {
        let (ids, score) = ([&request.a, &request.b], Score::new(request.score)?);
        ensure_distinct(ids, "the match")?;
        ensure_room(&self.0, ids)?;
        let ([a, b], at) = (ids.map(|id| self.rating(system, id)), request.at.0);
        let conditions = conditions(request.at, request.home);
        let rated = system.rate(&a, &b, score, conditions);
        Ok(RatedMatch {
            p: system.chance(&a, &b, conditions).get(),
            a: self.store(system, &request.a, rated.first, at),
            b: self.store(system, &request.b, rated.second, at),
        })
    }

    pub fn leaderboard(&self, system: &impl System<R>, request: &AskBoard) -> Leaderboard {
        let players = self.0.iter().map(|(id, entry)| {
            // One who has yet to play is new, not inactive.
            let last_played = if entry.games == 0 { request.at.0 } else { entry.last_played };
            (id, entry.rating.clone(), Activity::new(entry.games, last_played))
        });
        let lines = Standings::new(system, players, request.at.0).leaderboard();
        let standing = |line: playfit::Standing<'_, Id>| Standing {
            player: line.player().0.clone(),
            rating: line.rating(),
            deviation: line.deviation(),
            games: line.games(),
            provisional: line.is_provisional(),
            inactive: line.is_inactive(),
        };
        Leaderboard { players: lines.into_iter().map(standing).collect() }
    }

    fn rating(&self, system: &impl System<R>, id: &Id) -> R {
        self.0.get(id).map_or_else(|| system.new_rating(), |entry| entry.rating.clone())
    }

    fn store(&mut self, system: &impl System<R>, id: &Id, rating: R, at: Timestamp) -> Rating {
        let reply =
            Rating { rating: system.points(&rating), deviation: system.deviation(&rating, at) };
        let (games, last) = self.0.get(id).map_or((0, at), |old| (old.games, old.last_played));
        let entry = Entry { rating, games: games.saturating_add(1), last_played: last.max(at) };
        self.0.insert(id.clone(), entry);
        reply
    }
}

impl Pool<GlickoRating> {
    pub fn rate_teams(
        &mut self,
        system: &mut TeamGlicko,
        request: &TeamMatch,
    ) -> Result<RatedTeams> {
        let (TeamMatch { teams, ranks, .. }, at) = (request, request.at.0);
        ensure_distinct(teams.iter().flatten(), "`teams`")?;
        ensure_room(&self.0, teams.iter().flatten())?;
        let before =
            |team: &Vec<Id>| team.iter().map(|id| self.rating(system.glicko(), id)).collect();
        let mut ratings: Vec<Vec<GlickoRating>> = teams.iter().map(before).collect();
        system.rate(&mut ratings, ranks, Conditions::at(at))?;
        let after = |(team, ratings): (&Vec<Id>, Vec<GlickoRating>)| {
            team.iter()
                .zip(ratings)
                .map(|(id, it)| self.store(system.glicko(), id, it, at))
                .collect()
        };
        Ok(RatedTeams { teams: teams.iter().zip(ratings).map(after).collect() })
    }
}
