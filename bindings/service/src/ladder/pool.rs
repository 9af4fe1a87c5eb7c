//! Players' ratings by name, under any rating system.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use playfit::glicko::{Glicko, GlickoRating};
use playfit::{Activity, Bank, Estimate, Score, Standings, Timestamp};
use playfit_core::internal::check;
use playfit_core::internal::links::{Contacts, Links};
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
    #[serde(default = "unrecorded")]
    contacts: Contacts,
}

fn unrecorded() -> Contacts {
    Contacts::UNRECORDED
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
        let entry = |(id, &Entry { rating, games, last_played, contacts }): (&Id, &Entry<R>)| {
            (id.clone(), Entry { rating: rating.into(), games, last_played, contacts })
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
        let (games, last_played, contacts) =
            known.map(|it| (it.games, it.last_played, it.contacts)).unwrap_or_default();
        ensure!(
            games == 0 || request.replace == Some(true),
            "{:?} has played, and has earned a rating; to set another, send `replace`",
            request.player.0
        );
        // A newcomer's own rating does not place them on anybody else's scale.
        let contacts = if guess == newcomer { contacts } else { contacts.with_given_rating() };
        self.players.insert(request.player, Entry { rating, games, last_played, contacts });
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
        let [a, b] = [(ids[0], a), (ids[1], b)].map(|(id, it)| self.store(id, it, request.at.0));
        self.link(ids.into_iter());
        Ok(RatedMatch { p, a, b })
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
        let after = |(team, ratings): (&Vec<Id>, Vec<R>)| {
            team.iter().zip(ratings).map(|(id, it)| self.store(id, it, at.0)).collect()
        };
        let rated = RatedTeams { teams: teams.iter().zip(ratings).map(after).collect() };
        self.link(teams.iter().flatten());
        Ok(rated)
    }

    pub fn leaderboard(
        &self,
        &AskBoard { at, provisional_under, inactive_after }: &AskBoard,
    ) -> Leaderboard {
        let describe = self.links.describe();
        let players = self.players.iter().map(|(id, entry)| {
            // One who has yet to play is new, not inactive.
            let last_played = if entry.games == 0 { at.0 } else { entry.last_played };
            let Rating { rating, deviation } = self.system.read(&entry.rating, at.0);
            let estimate = Estimate::saturating(rating, deviation.unwrap_or_default());
            let activity = describe(Activity::new(entry.games, last_played), entry.contacts);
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

    /// Notes that these players, who have all been stored, were in one match.
    fn link<'a>(&mut self, ids: impl Iterator<Item = &'a Id> + Clone) {
        let mut joined: Vec<Contacts> = ids.clone().map(|id| self.players[id].contacts).collect();
        self.links.join(&mut joined);
        for (id, contacts) in ids.zip(joined) {
            self.players.get_mut(id).into_iter().for_each(|entry| entry.contacts = contacts);
        }
    }

    fn store(&mut self, id: &Id, rating: R, at: Timestamp) -> Rating {
        let newcomer = Entry { rating, games: 0, last_played: at, contacts: Contacts::default() };
        let entry = self.players.entry(id.clone()).or_insert(newcomer);
        (entry.rating, entry.games) = (rating, entry.games.saturating_add(1));
        entry.last_played = entry.last_played.max(at);
        self.system.read(&rating, at)
    }
}
