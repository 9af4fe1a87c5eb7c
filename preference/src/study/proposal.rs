//! The choice of the next two games. Its constants were tuned on simulated testers.

use alloc::vec::Vec;

use playfit_neuroevo::internal::Draws;

use super::coverage::Coverage;
use super::group::Group;
use super::recommendation::missed_share;
use super::{Comparison, upsets};
use crate::error::Error;
use crate::summary::top;
use crate::surface::ensemble::Prediction;

/// The candidates are the peaks of so many random members (Thompson sampling), games near those
/// peaks, and scouts: games from places that have not been ruled out.
const PEAKS: usize = 16;
const NEAR: usize = 32;
const SCOUTS: usize = 8;
/// The typical distance of a near game from its peak, as a share of each range. Closer games would
/// be too alike for a tester to tell apart.
const REACH: f64 = 0.2;
/// So many random pairs of candidates are scored, about a tenth of all, to save time.
const TRIALS: usize = 150;
/// One in so many of a tester's pairs sets the favourite against a scout. Without it, a camp that
/// comes late sees only games that it dislikes equally, and passes for careless.
const SCOUTING_PERIOD: usize = 4;
/// Until the grid is covered, other pairs may be of two scouts. The chance of that falls from 1 at
/// no regret to 0 at this regret, so that the known hill is climbed first.
const PRESSING_REGRET: f64 = 0.3;
/// An upset is replayed about this share of each range away: close enough to stay on a narrow peak,
/// but not the very same design, which would get an appeal.
const REPLAY_REACH: f64 = 0.02;
/// The order of play is balanced over so many of a tester's latest pairs, which bounds the time.
const BALANCED: usize = 15;

pub(super) fn propose(
    group: &Group<'_>,
    tester: u32,
    draws: &mut Draws,
) -> Result<Comparison, Error> {
    let surface = group.sample();
    let own = || group.roster.study.survey.pairs().filter(|pair| pair.player() == tester);
    let [a, b] = &choose(group, &surface, own().count() % SCOUTING_PERIOD, draws)?;

    // The expected winner goes first if it has lately gone second more often, and the reverse.
    let lead = |first: &[f64], second: &[f64]| -> Result<i32, Error> {
        Ok(if group.chance(&surface, first, second)? > 0.5 { 1 } else { -1 })
    };
    let played: Vec<_> = own().filter_map(|pair| Some((pair, pair.preferred_first()?))).collect();
    let mut imbalance = 0;
    for &(pair, won_first) in played.iter().rev().take(BALANCED) {
        let (won, lost) = (pair.preferred(), pair.other());
        imbalance += if won_first { lead(won, lost)? } else { lead(lost, won)? };
    }
    let is_swapped = match imbalance * lead(a, b)? {
        0 => draws.happens(0.5),
        adds => adds > 0,
    };
    Ok(if is_swapped { Comparison::new(b, a) } else { Comparison::new(a, b) })
}

/// Applies the four rules of `docs/model-of-fun.md`. `turn` is the number of the tester's answers,
/// modulo `SCOUTING_PERIOD`.
fn choose(
    group: &Group<'_>,
    surface: &[f64],
    turn: usize,
    draws: &mut Draws,
) -> Result<[Vec<f64>; 2], Error> {
    let (study, coverage) = (group.roster.study, Coverage::new(group.roster));
    let mut games = contenders(group, draws)?;
    let first_scout = games.len();
    games.extend(coverage.scouts(SCOUTS, draws).iter().map(|place| study.game_at(place)));
    let predictions = games.iter().map(|game| group.predictions(surface, game));
    let predictions: Vec<_> = predictions.collect::<Result<_, _>>()?;
    let funs: Vec<f64> = predictions.iter().map(|all| all.iter().map(|it| it.fun).sum()).collect();
    let favourite = top(&funs[..first_scout]);

    // One pair in each period is left to the rest of the search, however many upsets there are.
    if turn != 0
        && let Some(upset) = upsets::strongest(group.roster)?
    {
        let replay = study.game_at(&near(&upset.place, REPLAY_REACH, draws));
        if replay != games[favourite] {
            return Ok([games.swap_remove(favourite), replay]);
        }
    }
    let is_looking = !coverage.is_complete()
        && f64::from(draws.unit()) * PRESSING_REGRET > regret(favourite, &predictions);
    let pair = if turn == 1 || (is_looking && games.len() == first_scout + 1) {
        [favourite, first_scout]
    } else {
        // Either answer about two scouts rules out the loser's place.
        let from = if is_looking { first_scout } else { 0 };
        let mut trial = || [(); 2].map(|()| from + draws.index(games.len() - from));
        let trials = (0..TRIALS).map(|_| trial()).filter(|&[a, b]| games[a] != games[b]);
        let trials: Vec<_> = trials.collect();
        let best = top(trials.iter().map(|&pair| knowledge_gradient(pair, &predictions, &funs)));
        trials.get(best).copied().unwrap_or([favourite, first_scout])
    };
    Ok(pair.map(|at| games[at].clone()))
}

/// The candidates that are not scouts.
fn contenders(group: &Group<'_>, draws: &mut Draws) -> Result<Vec<Vec<f64>>, Error> {
    let study = group.roster.study;
    let mut games = Vec::new();
    for _ in 0..PEAKS {
        let member = draws.index(group.members());
        let surface = group.roster.exporter.surface(member..member + 1, &group.testers, 1);
        games.push(group.peak(&surface)?);
    }
    for peak in (0..PEAKS).cycle().take(NEAR) {
        let reach = REACH * (0.5 + f64::from(draws.unit()));
        games.push(study.game_at(&near(&study.place_of(&games[peak]), reach, draws)));
    }
    Ok(games)
}

fn near(place: &[f64], reach: f64, draws: &mut Draws) -> Vec<f64> {
    place.iter().map(|share| share + reach * f64::from(draws.normal())).collect()
}

/// The share of the best candidate's utility that this one misses, as a mean over the members.
fn regret(candidate: usize, predictions: &[Vec<Prediction>]) -> f64 {
    let missed = |(member, own): (usize, &Prediction)| {
        let attainable = predictions.iter().map(|all| all[member].utility).fold(0.0, f64::max);
        missed_share(own.utility, attainable)
    };
    let own = &predictions[candidate];
    own.iter().enumerate().map(missed).sum::<f64>() / own.len() as f64
}

/// The knowledge gradient (Frazier, Powell and Dayanik, 2008), plus a constant: the expected fun of
/// the candidate that will look best once the answer is known. It sums over the members.
fn knowledge_gradient([a, b]: [usize; 2], predictions: &[Vec<Prediction>], funs: &[f64]) -> f64 {
    let chances: Vec<f64> =
        predictions[a].iter().zip(&predictions[b]).map(|(a, b)| a.chance_over(b)).collect();
    let (mut if_a_wins, mut if_b_wins) = (0.0_f64, 0.0_f64);
    for (predictions, fun) in predictions.iter().zip(funs) {
        let part: f64 = predictions.iter().zip(&chances).map(|(it, chance)| it.fun * chance).sum();
        (if_a_wins, if_b_wins) = (if_a_wins.max(part), if_b_wins.max(fun - part));
    }
    if_a_wins + if_b_wins
}
