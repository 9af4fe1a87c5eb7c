//! The operations of ratings: players, matches and a leaderboard.

mod messages;
mod pool;

use anyhow::{Result, bail, ensure};
use playfit::Bank;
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
    ($ladder:ident.$method:ident($($argument:expr),*)) => {
        match $ladder {
            Ladder::Elo(system, pool) => pool.$method(&*system, $($argument),*),
            Ladder::Glicko(system, pool) => pool.$method(system.glicko(), $($argument),*),
            Ladder::Glicko2(system, pool) => pool.$method(&*system, $($argument),*),
        }
    };
}

impl Default for Ladder {
    fn default() -> Self {
        Self::Glicko(TeamGlicko::default(), Pool::default())
    }
}

impl Ladder {
    /// It keeps the ratings and any setting that is left out, so a game may send this at every start.
    pub fn begin(kept: &mut Option<Self>, request: &AddLadder) -> Result<Done> {
        match kept.as_mut().filter(|_| request.restart != Some(true)) {
            Some(ladder) if request.system.is_none_or(|system| system == ladder.system()) => {
                ladder.configure(request)?;
            }
            Some(ladder) if !ladder.is_empty() => {
                bail!("the ladder has another `system`; to drop its ratings, send `restart`")
            }
            _ => {
                let mut fresh = match request.system {
                    None | Some(System::Glicko) => Self::default(),
                    Some(System::Elo) => Self::Elo(Elo::default(), Pool::default()),
                    Some(System::Glicko2) => Self::Glicko2(Glicko2::default(), Pool::default()),
                };
                fresh.configure(request)?;
                *kept = Some(fresh);
            }
        }
        Ok(Done::OK)
    }

    fn configure(&mut self, &AddLadder { advantage, k, .. }: &AddLadder) -> Result<()> {
        ensure!(k.is_none() || self.system() == System::Elo, "`k` is for the system `elo`");
        let mut points = advantage.into_iter();
        match self {
            Self::Elo(elo, _) => {
                let changed = k.into_iter().try_fold(elo.clone(), Elo::with_k)?;
                *elo = points.try_fold(changed, Elo::with_advantage)?;
            }
            Self::Glicko(teams, _) => {
                teams.set_glicko(points.try_fold(teams.glicko().clone(), Glicko::with_advantage)?);
            }
            Self::Glicko2(system, _) => {
                *system = points.try_fold(system.clone(), Glicko2::with_advantage)?;
            }
        }
        Ok(())
    }

    fn system(&self) -> System {
        match self {
            Self::Elo(..) => System::Elo,
            Self::Glicko(..) => System::Glicko,
            Self::Glicko2(..) => System::Glicko2,
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Elo(_, pool) => pool.is_empty(),
            Self::Glicko(_, pool) => pool.is_empty(),
            Self::Glicko2(_, pool) => pool.is_empty(),
        }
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
        let is_ignored = request.deviation.is_some() && self.system() == System::Elo;
        ensure!(!is_ignored, "the system `elo` has no `deviation`");
        on_pool!(self.enter(request))
    }

    pub fn chance(&self, request: &Fixture, bank: &Bank) -> Result<Chance> {
        on_pool!(self.chance(request, bank))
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
