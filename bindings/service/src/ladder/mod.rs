//! The operations of ratings: players, matches and a leaderboard.

mod messages;
mod pool;

use anyhow::{Result, bail, ensure};
use playfit::elo::{Elo, EloRating};
use playfit::glicko::{Glicko, Glicko2, Glicko2Rating, GlickoRating, TeamGlicko};
use serde::{Deserialize, Serialize};

use self::messages::System;
pub use self::messages::{
    AddLadder, AskBoard, Chance, Entrant, Fixture, Leaderboard, Match, RatedMatch, RatedTeams,
    TeamMatch,
};
use self::pool::Pool;
use crate::fields::Done;

#[derive(Serialize, Deserialize)]
pub enum Ladder {
    Elo(Elo, Pool<EloRating>),
    Glicko(TeamGlicko, Pool<GlickoRating>),
    Glicko2(Glicko2, Pool<Glicko2Rating>),
}

/// Calls a method of the pool, with the system as its first argument.
macro_rules! on_pool {
    ($ladder:ident.$method:ident($request:expr)) => {
        match $ladder {
            Ladder::Elo(system, pool) => pool.$method(&*system, $request),
            Ladder::Glicko(system, pool) => pool.$method(system.glicko(), $request),
            Ladder::Glicko2(system, pool) => pool.$method(&*system, $request),
        }
    };
}

impl Default for Ladder {
    fn default() -> Self {
        Self::Glicko(TeamGlicko::default(), Pool::default())
    }
}

impl Ladder {
    /// The same system keeps its ratings, so a game may send this at every start.
    pub fn begin(kept: &mut Option<Self>, request: &AddLadder) -> Result<Done> {
        let fresh = Self::new(request)?;
        match (kept.as_mut().filter(|_| request.restart != Some(true)), fresh) {
            (None, fresh) => *kept = Some(fresh),
            (Some(Self::Elo(old, _)), Self::Elo(new, _)) => *old = new,
            (Some(Self::Glicko2(old, _)), Self::Glicko2(new, _)) => *old = new,
            // It has learnt about the game, which a new one would forget.
            (Some(Self::Glicko(old, _)), Self::Glicko(new, _)) if old.glicko() == new.glicko() => {}
            (Some(Self::Glicko(old, _)), Self::Glicko(new, _)) => *old = new,
            _ => bail!("the ladder has another `system`; to drop its ratings, send `restart`"),
        }
        Ok(Done::OK)
    }

    fn new(request: &AddLadder) -> Result<Self> {
        let (system, points) =
            (request.system.unwrap_or(System::Glicko), request.advantage.unwrap_or(0.0));
        ensure!(
            request.k.is_none() || matches!(system, System::Elo),
            "`k` is for the system `elo`"
        );
        Ok(match system {
            System::Elo => {
                let elo = request.k.into_iter().try_fold(Elo::default(), Elo::with_k)?;
                Self::Elo(elo.with_advantage(points)?, Pool::default())
            }
            System::Glicko => {
                let glicko = Glicko::default().with_advantage(points)?;
                Self::Glicko(TeamGlicko::new(glicko), Pool::default())
            }
            System::Glicko2 => {
                Self::Glicko2(Glicko2::default().with_advantage(points)?, Pool::default())
            }
        })
    }

    /// Changes the ladder. If there is none, the first change that succeeds makes the default one.
    pub fn with<T>(
        kept: &mut Option<Self>,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut fresh = Self::default();
        let reply = change(kept.as_mut().unwrap_or(&mut fresh))?;
        kept.get_or_insert(fresh);
        Ok(reply)
    }

    pub fn enter(&mut self, request: Entrant) -> Result<Done> {
        on_pool!(self.enter(request))
    }

    pub fn chance(&self, request: &Fixture) -> Result<Chance> {
        Ok(on_pool!(self.chance(request)))
    }

    pub fn rate(&mut self, request: &Match) -> Result<RatedMatch> {
        on_pool!(self.rate(request))
    }

    pub fn rate_teams(&mut self, request: &TeamMatch) -> Result<RatedTeams> {
        let Self::Glicko(system, pool) = self else {
            bail!("only the system `glicko` rates teams")
        };
        pool.rate_teams(system, request)
    }

    pub fn leaderboard(&self, request: &AskBoard) -> Leaderboard {
        on_pool!(self.leaderboard(request))
    }
}
