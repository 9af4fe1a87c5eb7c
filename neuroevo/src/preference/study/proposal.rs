//! The choice of the next two games.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::Comparison;
use super::group::Group;
use crate::Error;
use crate::draws::Draws;
use crate::sorting::top;
use crate::surface::ensemble::Opinion;

/// The candidates: some members' peaks, games near those, and games from anywhere.
const PEAKS: usize = 16;
const NEAR: usize = 32;
const FAR: usize = 8;
/// How far a near game is from its peak, as a share of each range.
const REACH: f64 = 0.2;
/// So many pairs of candidates are weighed.
const TRIALS: usize = 150;
/// One in so many of a tester's pairs sets the favourite against a game from anywhere. Without it, a
/// camp that comes late sees only games that it dislikes equally, and passes for careless.
const SCOUTING_PERIOD: usize = 4;
/// The order of play is balanced over so many of a tester's latest pairs.
const BALANCED: usize = 15;

pub(super) fn propose(
    group: &Group<'_>,
    tester: u32,
    draws: &mut Draws,
) -> Result<Comparison, Error> {
    let (surface, games) = (group.sample(), candidates(group, draws)?);
    let opinions = games.iter().map(|game| group.opinions(&surface, game));
    let opinions: Vec<_> = opinions.collect::<Result<_, _>>()?;
    let funs: Vec<f64> = opinions.iter().map(|all| all.iter().map(|it| it.fun).sum()).collect();

    let own = || group.roll.study.survey.pairs().filter(|pair| pair.player() == tester);
    let [a, b] = if own().count() % SCOUTING_PERIOD == 1 {
        let far = games.len() - 1;
        [top(&funs[..far]), far]
    } else {
        let mut trial = || [(); 2].map(|()| draws.index(games.len()));
        let trials = (0..TRIALS).map(|_| trial()).filter(|&[a, b]| games[a] != games[b]);
        let trials: Vec<_> = trials.collect();
        let best = top(trials.iter().map(|&pair| worth(pair, &opinions, &funs)));
        trials.get(best).copied().unwrap_or([0, 1])
    };

    let lead = |[first, second]: [&[f64]; 2]| {
        Ok(if group.chance(&surface, first, second)? > 0.5 { 1 } else { -1 })
    };
    let played: Vec<[&[f64]; 2]> = own().filter_map(|pair| pair.in_order()).collect();
    let latest = played.iter().rev().take(BALANCED);
    let imbalance = latest.map(|&pair| lead(pair)).sum::<Result<i32, Error>>()?;
    let (a, b) = (&games[a], &games[b]);
    let is_swapped = match imbalance * lead([a, b])? {
        0 => draws.happens(0.5),
        adds => adds > 0,
    };
    Ok(if is_swapped { Comparison::new(b, a) } else { Comparison::new(a, b) })
}

/// The last is a far one.
fn candidates(group: &Group<'_>, draws: &mut Draws) -> Result<Vec<Vec<f64>>, Error> {
    let ranges = group.roll.study.setting_ranges();
    let mut games = Vec::new();
    for _ in 0..PEAKS {
        let member = draws.index(group.members());
        let surface = group.roll.readings.surface(member..member + 1, &group.testers, 1);
        games.push(group.peak(&surface)?);
    }
    let moved = |value: f64, share: f64, range: &RangeInclusive<f64>| {
        (value + share * (range.end() - range.start())).clamp(*range.start(), *range.end())
    };
    for near in 0..NEAR {
        let reach = REACH * (0.5 + f64::from(draws.unit()));
        let settings = games[near % PEAKS].iter().zip(ranges);
        let game = settings.map(|(&at, range)| moved(at, reach * f64::from(draws.normal()), range));
        games.push(game.collect());
    }
    for _ in 0..FAR {
        games.push(ranges.iter().map(|it| moved(*it.start(), draws.unit().into(), it)).collect());
    }
    Ok(games)
}

/// The knowledge gradient (Frazier, Powell and Dayanik, 2008): the expected fun of the candidate
/// that will look best once the answer is known. It is summed over the members, as `funs` are.
fn worth([a, b]: [usize; 2], opinions: &[Vec<Opinion>], funs: &[f64]) -> f64 {
    let chances: Vec<f64> =
        opinions[a].iter().zip(&opinions[b]).map(|(a, b)| a.chance_over(b)).collect();
    let (mut if_a_wins, mut if_b_wins) = (0.0_f64, 0.0_f64);
    for (opinions, fun) in opinions.iter().zip(funs) {
        let part: f64 = opinions.iter().zip(&chances).map(|(it, chance)| it.fun * chance).sum();
        (if_a_wins, if_b_wins) = (if_a_wins.max(part), if_b_wins.max(fun - part));
    }
    if_a_wins + if_b_wins
}
