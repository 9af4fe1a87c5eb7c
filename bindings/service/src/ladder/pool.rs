//! Players' ratings by name, under any rating system.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use playfit::glicko::{Glicko, GlickoRating};
use playfit::{Activity, Bank, Estimate, Score, Standings, Timestamp};
use playfit_core::internal::check;
use playfit_core::internal::links::Links;
use serde::{Deserialize, Serialize};

use super::messages::{
    AskBoard, Chance, Entrant, Fixture, Leaderboard, Match, RatedMatch, RatedTeams, Rating,
    Standing, TeamMatch, conditions,
};
use super::systems::Rater;
use crate::fields::{Done, Id};
use crate::roster::{ensure_distinct, ensure_room};

/// Release 0.2 saved a list of the first two fields, which serde reads as this struct.
#[derive(Serialize, Deserialize)]
pub struct Pool<S, R> {
    pub system: S,
    players: BTreeMap<Id, Entry<R>>,
    #[serde(default)]
    links: Links,
}

#[derive(Serialize, Deserialize)]
struct Entry<R> {
    rating: R,
    games: u32,
    last_played: Timestamp,
    #[serde(default = "given")]
    label: Option<u32>,
}

fn given() -> Option<u32> {
    Some(Links::GIVEN)
}

impl<S: Default, R> Default for Pool<S, R> {
    fn default() -> Self {
        Self { system: S::default(), players: BTreeMap::new(), links: Links::default() }
    }
}

impl<S: Rater<R>, R: Copy> Pool<S, R> {
    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    /// The same players under another system.
    pub fn converted<T, Q: From<R>>(&self, system: T) -> Pool<T, Q> {
        let entry = |(id, &Entry { rating, games, last_played, label }): (&Id, &Entry<R>)| {
            (id.clone(), Entry { rating: rating.into(), games, last_played, label })
        };
        Pool {
            system,
            players: self.players.iter().map(entry).collect(),
            links: self.links.clone(),
        }
    }

    pub fn enter(&mut self, request: Entrant) -> Result<Done> {
        let newcomer = Estimate::default();
        let guess =
            Estimate::new(request.rating, request.deviation.unwrap_or(newcomer.deviation()))?;
        let rating = self.system.start_from(Some(check::in_points(guess, newcomer.rating())?));
        ensure_room(&self.players, [&request.player])?;
        let known = self.players.get(&request.player);
        let (games, last_played, label) =
            known.map_or((0, Timestamp::ZERO, None), |it| (it.games, it.last_played, it.label));
        ensure!(
            games == 0 || request.replace == Some(true),
            "{:?} has played, and has earned a rating; to set another, send `replace`",
            request.player.0
        );
        // A newcomer's own rating does not place them on anybody else's scale.
        let label = label.or(given().filter(|_| guess != newcomer));
        self.players.insert(request.player, Entry { rating, games, last_played, label });
        Ok(Done::OK)
    }

    pub fn chance(&self, request: &Fixture, bank: &Bank) -> Result<Chance> {
        let ids = [&request.a, &request.b];
        ensure_distinct(ids, "the match")?;
        for id in ids {
            ensure!(
                self.players.contains_key(id) || bank.get(&id.0).is_none(),
                "{:?} is an item, and `chance` is for players of the ladder; \
                 a learner's chance on an item is the `p` of their turn",
                id.0
            );
        }
        Ok(self.system.expect(&ids.map(|id| self.rating(id)), conditions(request.at, request.home)))
    }

    pub fn rate(&mut self, request: &Match) -> Result<RatedMatch> {
        let (ids, score) = ([&request.a, &request.b], Score::new(request.score)?);
        ensure_distinct(ids, "the match")?;
        ensure_room(&self.players, ids)?;
        let (before, conditions) =
            (ids.map(|id| self.rating(id)), conditions(request.at, request.home));
        let (p, [a, b]) = (
            self.system.expect(&before, conditions).p,
            self.system.play(before, score, conditions),
        );
        let (label, at) = (self.link(ids), request.at.0);
        Ok(RatedMatch {
            p,
            a: self.store(ids[0], a, label, at),
            b: self.store(ids[1], b, label, at),
        })
    }

    pub fn rate_teams(
        &mut self,
        TeamMatch { teams, at, .. }: &TeamMatch,
        rate: impl FnOnce(&mut S, &mut [Vec<R>]) -> Result<(), playfit::glicko::Error>,
    ) -> Result<RatedTeams> {
        ensure_distinct(teams.iter().flatten(), "`teams`")?;
        ensure_room(&self.players, teams.iter().flatten())?;
        let before = |team: &Vec<Id>| team.iter().map(|id| self.rating(id)).collect();
        let mut ratings: Vec<Vec<R>> = teams.iter().map(before).collect();
        rate(&mut self.system, &mut ratings)?;
        let label = self.link(teams.iter().flatten());
        let after = |(team, ratings): (&Vec<Id>, Vec<R>)| {
            team.iter().zip(ratings).map(|(id, it)| self.store(id, it, label, at.0)).collect()
        };
        Ok(RatedTeams { teams: teams.iter().zip(ratings).map(after).collect() })
    }

    pub fn leaderboard(
        &self,
        &AskBoard { at, provisional_under, inactive_after }: &AskBoard,
    ) -> Leaderboard {
        let group_of = self.links.groups();
        let players = self.players.iter().map(|(id, entry)| {
            // One who has yet to play is new, not inactive.
            let last_played = if entry.games == 0 { at.0 } else { entry.last_played };
            let Rating { rating, deviation } = self.system.read(&entry.rating, at.0);
            let estimate = Estimate::saturating(rating, deviation.unwrap_or_default());
            let activity = Activity::new(entry.games, last_played).in_group(group_of(entry.label));
            (id, GlickoRating::from(estimate), activity)
        });
        let standing = |line: playfit::Standing<'_, Id>| Standing {
            deviation: self.read(line.player(), at.0).deviation,
            ..line.into()
        };
        let standings = Standings::new(&Glicko::default(), players, at.0);
        let standings =
            provisional_under.into_iter().fold(standings, Standings::with_provisional_under);
        let standings = inactive_after
            .into_iter()
            .fold(standings, |it, absence| it.with_inactive_after(absence.0));
        Leaderboard { players: standings.leaderboard().into_iter().map(standing).collect() }
    }

    pub fn forget(&mut self, id: &Id) -> bool {
        self.players.remove(id).is_some()
    }

    pub fn read(&self, id: &Id, at: Timestamp) -> Rating {
        self.system.read(&self.rating(id), at)
    }

    pub fn rating(&self, id: &Id) -> R {
        self.players.get(id).map_or_else(|| self.system.start_from(None), |entry| entry.rating)
    }

    fn link<'a>(&mut self, ids: impl IntoIterator<Item = &'a Id>) -> u32 {
        self.links.join(ids.into_iter().map(|id| self.players.get(id)?.label))
    }

    fn store(&mut self, id: &Id, rating: R, label: u32, at: Timestamp) -> Rating {
        let (games, last) =
            self.players.get(id).map_or((0, at), |old| (old.games, old.last_played));
        let (games, last_played) = (games.saturating_add(1), last.max(at));
        self.players.insert(id.clone(), Entry { rating, games, last_played, label: Some(label) });
        self.system.read(&rating, at)
    }
}
