//! Groups of testers who want different games.
//!
//! Each member has camps of its own, and they need not match. So these are found from what the whole
//! population forecasts: a group splits off if it would clearly choose another game over its own.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Recommendation;
use super::group::{Group, Roll};
use crate::Error;
use crate::sorting::top;

/// A tester clearly prefers a game if they would choose it this often.
const CLEAR: f64 = 0.7;
/// A camp has at least two testers, and at least one in so many.
const SMALLEST_SHARE: usize = 12;
const MAX_CAMPS: usize = 4;
/// So many testers' own best games are tried as a new camp's.
const CANDIDATES: usize = 24;

/// Testers of a [`Study`](crate::Study) who like much the same game.
#[derive(Clone, Debug, PartialEq)]
pub struct Camp {
    testers: Vec<u32>,
    best: Recommendation,
}

impl Camp {
    pub(super) fn new(group: &Group<'_>) -> Result<Self, Error> {
        let testers = group.testers.iter().map(|&tester| group.roll.testers[tester].0).collect();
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

/// The testers of each camp, largest first.
pub(super) fn find(roll: &Roll<'_>) -> Result<Vec<Vec<usize>>, Error> {
    let count = roll.testers.len();
    let fewest = count.div_ceil(SMALLEST_SHARE).max(2);
    let spaced = (0..count).step_by(count.div_ceil(CANDIDATES).max(1));
    let candidates: Vec<_> =
        spaced.map(|tester| peak(roll, &[tester])).collect::<Result<_, _>>()?;

    let mut camps: Vec<Vec<usize>> = vec![(0..count).collect()];
    for _ in 0..MAX_CAMPS {
        let games = peaks(roll, &camps)?;
        let mut defectors = vec![Vec::new(); candidates.len()];
        for (camp, game) in camps.iter().zip(&games) {
            for &tester in camp {
                let chances = chances(roll, tester, &candidates, game)?;
                let tempting = defectors.iter_mut().zip(chances).filter(|it| it.1 >= CLEAR);
                tempting.for_each(|(defectors, _)| defectors.push(tester));
            }
        }
        let most = defectors.into_iter().max_by_key(Vec::len).unwrap_or_default();
        if most.len() < fewest || camps.len() == MAX_CAMPS {
            break;
        }
        // Those who stay behind may have a better game than the old compromise.
        camps.iter_mut().for_each(|camp| camp.retain(|tester| !most.contains(tester)));
        camps.retain(|camp| !camp.is_empty());
        camps.push(most);
        camps = settle(roll, peaks(roll, &camps)?, fewest)?;
    }
    camps.retain(|camp| !camp.is_empty());
    camps.sort_by_key(|camp| Reverse(camp.len()));
    Ok(camps)
}

/// Gives each tester their favourite of these games. While some game has too few testers who
/// clearly prefer it to all the others, it is dropped.
fn settle(
    roll: &Roll<'_>,
    mut games: Vec<Vec<f64>>,
    fewest: usize,
) -> Result<Vec<Vec<usize>>, Error> {
    loop {
        let (mut camps, mut loyal) = (vec![Vec::new(); games.len()], vec![0; games.len()]);
        for tester in 0..roll.testers.len() {
            let favourite = top(chances(roll, tester, &games, &games[0])?);
            let rivals = chances(roll, tester, &games, &games[favourite])?;
            let close = rivals.iter().filter(|&&chance| chance > 1.0 - CLEAR).count();
            camps[favourite].push(tester);
            loyal[favourite] += usize::from(close == 1);
        }
        let weakest = top(loyal.iter().map(Reverse));
        if games.len() == 1 || loyal[weakest] >= fewest {
            return Ok(camps);
        }
        camps.remove(weakest);
        games = peaks(roll, &camps)?;
    }
}

fn peak(roll: &Roll<'_>, testers: &[usize]) -> Result<Vec<f64>, Error> {
    let group = roll.group(testers.into());
    group.peak(&group.sample())
}

fn peaks(roll: &Roll<'_>, camps: &[Vec<usize>]) -> Result<Vec<Vec<f64>>, Error> {
    camps.iter().map(|camp| peak(roll, camp)).collect()
}

/// The chance that the tester prefers each of the games to one other.
fn chances(
    roll: &Roll<'_>,
    tester: usize,
    games: &[Vec<f64>],
    other: &[f64],
) -> Result<Vec<f64>, Error> {
    let group = roll.group(vec![tester]);
    let surface = group.sample();
    games.iter().map(|game| group.chance(&surface, game, other)).collect()
}
