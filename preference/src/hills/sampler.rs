//! Sequential Monte Carlo: reweight the members by the likelihood, resample them, and move each by
//! its own Markov chain.

use alloc::vec::Vec;

use playfit_core::internal::math::{exp, ln};
use playfit_neuroevo::internal::{Draws, parallel};

use super::chain::Chain;
use super::data::Data;
use super::member::Member;
use super::taste::Sweep;
use crate::error::Error;
use crate::observer::Observer;

/// The tempering exponent reaches 1 after so many stages. The remaining ones let the copies that
/// resampling made drift apart.
const TEMPERED_STAGES: usize = 30;
const STAGES: usize = 40;
/// The moves that each member proposes in a stage. A fit's time is in proportion to it.
const MOVES: usize = 150;
/// Tastes are swept once in so many moves, since a sweep runs the whole network six times.
const TASTE_PERIOD: usize = 50;

/// Members are resampled only within islands of this size. On a large survey the weights are very
/// uneven, and copies of one member would otherwise fill the whole population.
const ISLAND: usize = 6;

/// Draws members from the prior, and tempers them into a sample of the posterior.
pub(super) fn sample_posterior(
    data: &Data,
    members: usize,
    draws: &mut Draws,
    observer: Observer<'_>,
) -> Result<Vec<Member>, Error> {
    let mut population: Vec<_> = (0..members).map(|_| Member::random(data, draws)).collect();
    // The exponent starts where the whole survey weighs as much as one row.
    let start = ln(1.0 / (data.columns.pairs as f64 + 1.0));
    let tempering = |stage: usize| {
        let left = 1.0 - stage.min(TEMPERED_STAGES) as f64 / TEMPERED_STAGES as f64;
        exp(start * left * left)
    };
    for stage in 0..STAGES {
        let scored = run_chains(data, population, tempering(stage), MOVES, draws);
        population = resample(&scored, tempering(stage + 1) - tempering(stage), draws);
        observer.report(1.0 / STAGES as f64)?;
    }
    Ok(population)
}

/// Turns a sample of the posterior given `old` into one given `new`, which has a few more rows.
pub(super) fn advance(
    population: Vec<Member>,
    [old, new]: [&Data; 2],
    moves: usize,
    draws: &mut Draws,
) -> Vec<Member> {
    let score = |mut member: Member| {
        let before = run_chain(old, &mut member, 1.0, 0, draws);
        member.appeals = member.appeals.carried(&old.designs.known, &new.designs.known, draws);
        if let Some(testers) = &new.testers {
            member.tastes.grow(testers.count, draws);
        }
        let gain = run_chain(new, &mut member, 1.0, 0, draws) - before;
        (member, gain)
    };
    let scored: Vec<_> = population.into_iter().map(score).collect();
    let moved = run_chains(new, resample(&scored, 1.0, draws), 1.0, moves, draws);
    moved.into_iter().map(|(member, _)| member).collect()
}

fn run_chains(
    data: &Data,
    population: Vec<Member>,
    tempering: f64,
    moves: usize,
    draws: &mut Draws,
) -> Vec<(Member, f64)> {
    let jobs = population.into_iter().map(|member| (member, draws.seed())).collect();
    parallel::map(jobs, |(mut member, seed)| {
        let log_lik = run_chain(data, &mut member, tempering, moves, &mut Draws::new(seed));
        (member, log_lik)
    })
}

/// Proposes so many moves, perhaps none, and returns the member's log-likelihood after them.
fn run_chain(
    data: &Data,
    member: &mut Member,
    tempering: f64,
    moves: usize,
    draws: &mut Draws,
) -> f64 {
    let Some(testers) = &data.testers else {
        return Chain::new(data, &data.columns, member, tempering, draws).run(moves);
    };
    let mut columns = data.columns.clone();
    if moves == 0 {
        member.tastes.displace(testers, &data.columns, &mut columns);
        return Chain::new(data, &columns, member, tempering, draws).run(0);
    }
    let mut log_lik = 0.0;
    for done in (0..moves).step_by(TASTE_PERIOD) {
        member.tastes = Sweep::run(data, testers, member, tempering as f32, &mut columns, draws);
        let chain = Chain::new(data, &columns, member, tempering, draws);
        log_lik = chain.run(TASTE_PERIOD.min(moves - done));
    }
    log_lik
}

fn resample(scored: &[(Member, f64)], power: f64, draws: &mut Draws) -> Vec<Member> {
    scored.chunks(ISLAND).flat_map(|island| resample_island(island, power, draws)).collect()
}

/// Systematic resampling, in proportion to the likelihood raised to `power`.
fn resample_island(scored: &[(Member, f64)], power: f64, draws: &mut Draws) -> Vec<Member> {
    let best = scored.iter().map(|(_, log_lik)| *log_lik).fold(f64::MIN, f64::max);
    let (mut running, mut total) = (Vec::new(), 0.0);
    for (_, log_lik) in scored {
        total += exp(power * (log_lik - best));
        running.push(total);
    }
    let start = f64::from(draws.unit());
    let parent = |child: usize| {
        let mark = (start + child as f64) / scored.len() as f64 * total;
        running.partition_point(|&sum| sum <= mark).min(scored.len() - 1)
    };
    (0..scored.len()).map(|child| scored[parent(child)].0.clone()).collect()
}
