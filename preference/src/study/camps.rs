//! Groups of testers who want different games.
//!
//! Each member has camps of its own, which need not match another's. So the camps that a study
//! reports are clusters of the whole population's forecasts, found much as by k-means: testers
//! split off if they would clearly choose another game over their camp's.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Recommendation;
use super::group::{Group, Roster};
use crate::error::Error;
use crate::limits::CAMPS;
use crate::summary::top;

/// Two camps are distinct if the chance that a tester chooses their own camp's game is this high.
/// It is the mean over both camps, since one may be unsure of a game that it never tried.
const DISTINCT: f64 = 0.72;
/// A tester is tried in a new camp if they would choose its game with this chance. It is low
/// because `settle` drops any camp that proves indistinct.
const TEMPTED: f64 = 0.55;
/// A camp has at least two testers, and at least one in so many, so a few odd testers make none.
const SMALLEST_SHARE: usize = 12;
/// At most so many testers' own best games are tried as a new camp's, which bounds the time.
const CANDIDATES: usize = 24;

/// Testers of a [`Study`](crate::Study) who like much the same game.
#[derive(Clone, Debug, PartialEq)]
pub struct Camp {
    testers: Vec<u32>,
    best: Recommendation,
}

impl Camp {
    pub(super) fn new(group: &Group<'_>) -> Result<Self, Error> {
        let testers = group.testers.iter().map(|&tester| group.roster.testers[tester].0).collect();
        Ok(Self { testers, best: Recommendation::new(group)? })
    }

    /// Its testers, in the order of their first answers.
    pub fn testers(&self) -> &[u32] {
        &self.testers
    }

    /// The best settings for them.
    pub fn best(&self) -> &Recommendation {
        &self.best
    }
}

/// The testers of each camp, largest first. All start in one camp. In each round, the candidate game
/// that tempts testers most takes them into a new camp, and then `settle` reassigns everyone.
pub(super) fn find(roster: &Roster<'_>) -> Result<Vec<Vec<usize>>, Error> {
    let count = roster.testers.len();
    let fewest = count.div_ceil(SMALLEST_SHARE).max(2);
    let spaced = (0..count).step_by(count.div_ceil(CANDIDATES).max(1));
    let candidates: Vec<_> =
        spaced.map(|tester| peak(roster, &[tester])).collect::<Result<_, _>>()?;

    let mut camps: Vec<Vec<usize>> = vec![(0..count).collect()];
    for _ in 0..CAMPS {
        let games = peaks(roster, &camps)?;
        let mut defectors = vec![(0.0, Vec::new()); candidates.len()];
        for (camp, game) in camps.iter().zip(&games) {
            for &tester in camp {
                let chances = chances(roster, tester, &candidates, game)?;
                for ((gain, testers), chance) in defectors.iter_mut().zip(chances) {
                    if chance >= TEMPTED {
                        *gain += chance - 0.5;
                        testers.push(tester);
                    }
                }
            }
        }
        defectors.retain(|(_, testers)| testers.len() >= fewest);
        if defectors.is_empty() || camps.len() == CAMPS {
            break;
        }
        let (_, most) = defectors.swap_remove(top(defectors.iter().map(|(gain, _)| gain)));
        // The testers who stay get a new best game too, since the old one was a compromise.
        camps.iter_mut().for_each(|camp| camp.retain(|tester| !most.contains(tester)));
        camps.retain(|camp| !camp.is_empty());
        camps.push(most);
        camps = settle(roster, peaks(roster, &camps)?, fewest)?;
        if camps.len() == 1 {
            break;
        }
    }
    camps.retain(|camp| !camp.is_empty());
    camps.sort_by_key(|camp| Reverse(camp.len()));
    Ok(camps)
}

/// Gives each tester their favourite of these games. While a camp is too small, or too like a larger
/// one, its game is dropped.
fn settle(
    roster: &Roster<'_>,
    mut games: Vec<Vec<f64>>,
    fewest: usize,
) -> Result<Vec<Vec<usize>>, Error> {
    loop {
        let count = games.len();
        // For each camp and rival game, its testers' summed chance of choosing their own.
        let (mut camps, mut loyalty) = (vec![Vec::new(); count], vec![vec![0.0; count]; count]);
        for tester in 0..roster.testers.len() {
            let own = top(chances(roster, tester, &games, &games[0])?);
            camps[own].push(tester);
            for (sum, lost) in
                loyalty[own].iter_mut().zip(chances(roster, tester, &games, &games[own])?)
            {
                *sum += 1.0 - lost;
            }
        }
        let mean = |own: usize, rival: usize| loyalty[own][rival] / camps[own].len().max(1) as f64;
        let is_weak = |&own: &usize| {
            let is_like =
                |rival| rival != own && mean(own, rival).midpoint(mean(rival, own)) < DISTINCT;
            count > 1 && (camps[own].len() < fewest || (0..count).any(is_like))
        };
        let Some(weakest) = (0..count).filter(is_weak).min_by_key(|&at| camps[at].len()) else {
            return Ok(camps);
        };
        camps.remove(weakest);
        games = peaks(roster, &camps)?;
    }
}

fn peak(roster: &Roster<'_>, testers: &[usize]) -> Result<Vec<f64>, Error> {
    let group = roster.group(testers.into());
    group.peak(&group.sample())
}

fn peaks(roster: &Roster<'_>, camps: &[Vec<usize>]) -> Result<Vec<Vec<f64>>, Error> {
    camps.iter().map(|camp| peak(roster, camp)).collect()
}

/// The chance that the tester prefers each of the games to one other.
fn chances(
    roster: &Roster<'_>,
    tester: usize,
    games: &[Vec<f64>],
    other: &[f64],
) -> Result<Vec<f64>, Error> {
    let group = roster.group(vec![tester]);
    let surface = group.sample();
    games.iter().map(|game| group.chance(&surface, game, other)).collect()
}
