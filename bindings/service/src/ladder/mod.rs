//! The operations of ratings: players, matches and a leaderboard.

mod history;
mod messages;
mod pool;
mod systems;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use playfit::elo::{Elo, EloRating};
use playfit::glicko::{
    self, Glicko, Glicko2, Glicko2Rating, GlickoRating, LadderRating, TeamGlicko,
};
use playfit::{Bank, Timestamp};
use serde::{Deserialize, Serialize};

pub use self::history::{History, MatchList, history};
pub use self::messages::{
    AboutPlayer, AddLadder, AskBoard, Chance, Entrant, FairTeams, Fixture, Leaderboard, Learnt,
    Lobby, Match, Pairs, Queue, RatedMatch, RatedTeams, Rating, TeamChances, TeamFixture,
    TeamMatch,
};
use self::messages::{RatingSystem, Waiting, conditions};
use self::pool::Pool;
use crate::fields::{Done, Id, Nothing};
use crate::roster::ensure_distinct;

const NO_TEAMS: &str = "only the systems `ladder` and `glicko` rate teams";
const USUAL_PATIENCE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
pub enum Ladder {
    Elo(Pool<Elo, EloRating>),
    Glicko(Pool<TeamGlicko, GlickoRating>),
    Glicko2(Pool<Glicko2, Glicko2Rating>),
    Learning(Box<Pool<glicko::Ladder, LadderRating>>),
}

/// The pools differ in type, so a call to any of them has to be written out for each.
macro_rules! on_pool {
    ($ladder:ident.$($call:tt)*) => {
        match $ladder {
            Ladder::Elo(pool) => pool.$($call)*,
            Ladder::Glicko(pool) => pool.$($call)*,
            Ladder::Glicko2(pool) => pool.$($call)*,
            Ladder::Learning(pool) => pool.$($call)*,
        }
    };
}

impl Default for Ladder {
    fn default() -> Self {
        Self::Learning(Box::default())
    }
}

impl Ladder {
    /// It keeps the ratings and any setting that is left out, so a game may send this at every start.
    pub fn begin(kept: &mut Option<Self>, request: &AddLadder) -> Result<Done> {
        let mut fresh =
            match (kept.as_mut().filter(|_| request.restart != Some(true)), request.system) {
                (Some(ladder), system) if system.is_none_or(|it| it == ladder.system()) => {
                    return ladder.configure(request);
                }
                (Some(Self::Glicko(pool)), Some(RatingSystem::Ladder)) => {
                    Self::Learning(pool.converted(pool.system.clone().into()).into())
                }
                (Some(Self::Learning(pool)), Some(RatingSystem::Glicko)) => {
                    let glicko = Glicko::default().with_advantage(pool.system.advantage())?;
                    Self::Glicko(pool.converted(TeamGlicko::new(glicko)))
                }
                (Some(ladder), _) if !ladder.is_empty() => {
                    bail!("the ladder has another `system`; to drop its ratings, send `restart`")
                }
                (_, None | Some(RatingSystem::Ladder)) => Self::default(),
                (_, Some(RatingSystem::Elo)) => Self::Elo(Pool::default()),
                (_, Some(RatingSystem::Glicko)) => Self::Glicko(Pool::default()),
                (_, Some(RatingSystem::Glicko2)) => Self::Glicko2(Pool::default()),
            };
        fresh.configure(request)?;
        *kept = Some(fresh);
        Ok(Done::OK)
    }

    fn configure(&mut self, &AddLadder { advantage, k, .. }: &AddLadder) -> Result<Done> {
        ensure!(k.is_none() || self.system() == RatingSystem::Elo, "`k` is for the system `elo`");
        let mut points = advantage.into_iter();
        match self {
            Self::Elo(Pool { system, .. }) => {
                let changed = k.into_iter().try_fold(system.clone(), Elo::with_k)?;
                *system = points.try_fold(changed, Elo::with_advantage)?;
            }
            Self::Glicko(Pool { system, .. }) => {
                system
                    .set_glicko(points.try_fold(system.glicko().clone(), Glicko::with_advantage)?);
            }
            Self::Glicko2(Pool { system, .. }) => {
                *system = points.try_fold(system.clone(), Glicko2::with_advantage)?;
            }
            Self::Learning(pool) => points.try_for_each(|it| pool.system.fix_advantage(it))?,
        }
        Ok(Done::OK)
    }

    fn system(&self) -> RatingSystem {
        match self {
            Self::Elo(_) => RatingSystem::Elo,
            Self::Glicko(_) => RatingSystem::Glicko,
            Self::Glicko2(_) => RatingSystem::Glicko2,
            Self::Learning(_) => RatingSystem::Ladder,
        }
    }

    fn is_empty(&self) -> bool {
        on_pool!(self.is_empty())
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

    /// Asks the ladder, or if there is none a new one.
    pub fn read<T>(kept: &Option<Self>, ask: impl FnOnce(&Self) -> T) -> T {
        ask(kept.as_ref().unwrap_or(&Self::default()))
    }

    pub fn forget(&mut self, id: &Id) -> bool {
        on_pool!(self.forget(id))
    }

    pub fn rating(&self, request: &AboutPlayer) -> Rating {
        on_pool!(self.read(&request.player, request.at.0))
    }

    pub fn learnt(&self, _: Nothing) -> Result<Learnt> {
        let Self::Learning(pool) = self else {
            bail!("only the system `ladder` learns about the game")
        };
        Ok(Learnt { advantage: pool.system.advantage(), daily_drift: pool.system.daily_drift() })
    }

    pub fn fair_teams(&self, Lobby { players, count }: &Lobby) -> Result<FairTeams> {
        ensure_distinct(players, "`players`")?;
        let (system, ratings) = self.for_teams(players, None)?;
        let names = |team: Vec<usize>| team.into_iter().map(|at| players[at].0.clone()).collect();
        Ok(FairTeams {
            teams: system.fair_teams(&ratings, *count as usize)?.into_iter().map(names).collect(),
        })
    }

    pub fn team_chances(
        &self,
        TeamFixture { teams, at, home }: &TeamFixture,
    ) -> Result<TeamChances> {
        ensure_distinct(teams.iter().flatten(), "`teams`")?;
        let ratings = |team: &Vec<Id>| self.for_teams(team, Some(at.0)).map(|(_, ratings)| ratings);
        let (teams, when) =
            (teams.iter().map(ratings).collect::<Result<Vec<_>>>()?, conditions(*at, *home));
        let (system, _) = self.for_teams(&[], None)?;
        let p = system.win_chances(&teams, when)?.into_iter().map(|chance| chance.get()).collect();
        Ok(TeamChances { p, quality: system.quality(&teams, when)? })
    }

    /// The system for teams, and these players' ratings at a time or as their last match left them.
    fn for_teams(
        &self,
        players: &[Id],
        at: Option<Timestamp>,
    ) -> Result<(TeamGlicko, Vec<GlickoRating>)> {
        match self {
            Self::Glicko(pool) => {
                Ok((pool.system.clone(), players.iter().map(|id| pool.rating(id)).collect()))
            }
            Self::Learning(pool) => {
                let rating = |it: LadderRating| {
                    at.map_or(it.into(), |at| pool.system.estimate(&it, at).into())
                };
                Ok((
                    pool.system.teams(),
                    players.iter().map(|id| rating(pool.rating(id))).collect(),
                ))
            }
            _ => bail!(NO_TEAMS),
        }
    }

    pub fn enter(&mut self, request: Entrant) -> Result<Done> {
        let is_ignored = request.deviation.is_some() && self.system() == RatingSystem::Elo;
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
        let (ranks, when) = (&request.ranks, conditions(request.at, request.home));
        match self {
            Self::Glicko(pool) => pool.rate_teams(request, |it, teams| it.rate(teams, ranks, when)),
            Self::Learning(pool) => {
                pool.rate_teams(request, |it, teams| it.rate_teams(teams, ranks, when))
            }
            _ => bail!(NO_TEAMS),
        }
    }

    pub fn pair(&self, Queue { waiting, at, patience }: &Queue) -> Result<Pairs> {
        let Self::Learning(pool) = self else { bail!("only the system `ladder` pairs a queue") };
        ensure_distinct(waiting.iter().map(|it| &it.player), "`waiting`")?;
        let entry = |it: &Waiting| (pool.rating(&it.player), it.since.0);
        let queue: Vec<_> = waiting.iter().map(entry).collect();
        let pairs = pool.system.pair(&queue, at.0, patience.map_or(USUAL_PATIENCE, |it| it.0));
        let names = |pair: [usize; 2]| pair.map(|at| waiting[at].player.0.clone()).into();
        Ok(Pairs { pairs: pairs.into_iter().map(names).collect() })
    }

    pub fn leaderboard(&self, request: &AskBoard) -> Leaderboard {
        on_pool!(self.leaderboard(request))
    }
}
