//! Selection and mutation that keep a population a sample of the posterior.

use alloc::vec::Vec;

use playfit_core::internal::math::{exp, ln};
use playfit_neuroevo::internal::{Draws, parallel};

use super::habitat::Habitat;
use super::lineage::Lineage;
use super::member::Member;
use super::taste::Sweep;
use crate::error::Error;
use crate::observer::Observer;

/// Generations while the likelihood's power grows, and in all.
const WARMING: usize = 30;
const GENERATIONS: usize = 40;
/// Mutations that each member tries in a generation.
const MUTATIONS: usize = 150;
/// Tastes have a turn after so many mutations of the network.
const TASTE_PERIOD: usize = 50;

/// Members compete only within islands of this size. On a large survey selection is fierce, and one
/// lucky ancestor would otherwise take over the whole ensemble.
const ISLAND: usize = 6;

/// Takes members from the prior to the posterior.
pub(super) fn evolve(
    habitat: &Habitat,
    members: usize,
    draws: &mut Draws,
    observer: Observer<'_>,
) -> Result<Vec<Member>, Error> {
    let mut population: Vec<_> = (0..members).map(|_| Member::random(habitat, draws)).collect();
    // The power starts where the whole survey weighs as much as one pair.
    let start = ln(1.0 / (habitat.columns.pairs as f64 + 1.0));
    let pressure = |generation: usize| {
        let left = 1.0 - generation.min(WARMING) as f64 / WARMING as f64;
        exp(start * left * left)
    };
    for generation in 0..GENERATIONS {
        let scored = mutate_all(habitat, population, pressure(generation), MUTATIONS, draws);
        population = select(&scored, pressure(generation + 1) - pressure(generation), draws);
        observer.report(1.0 / GENERATIONS as f64)?;
    }
    Ok(population)
}

/// Takes a sample of the posterior in one habitat to that in another, which has a few more pairs.
pub(super) fn advance(
    population: Vec<Member>,
    [old, new]: [&Habitat; 2],
    mutations: usize,
    draws: &mut Draws,
) -> Vec<Member> {
    let score = |mut member: Member| {
        let before = mutate(old, &mut member, 1.0, 0, draws);
        member.appeals = member.appeals.carried(&old.designs.known, &new.designs.known, draws);
        if let (Some(tastes), Some(testers)) = (&mut member.tastes, &new.testers) {
            tastes.grow(testers.count, draws);
        }
        let gain = mutate(new, &mut member, 1.0, 0, draws) - before;
        (member, gain)
    };
    let scored: Vec<_> = population.into_iter().map(score).collect();
    let mutated = mutate_all(new, select(&scored, 1.0, draws), 1.0, mutations, draws);
    mutated.into_iter().map(|(member, _)| member).collect()
}

fn mutate_all(
    habitat: &Habitat,
    population: Vec<Member>,
    pressure: f64,
    mutations: usize,
    draws: &mut Draws,
) -> Vec<(Member, f64)> {
    let jobs = population.into_iter().map(|member| (member, draws.seed())).collect();
    parallel::map(jobs, |(mut member, seed)| {
        let fitness = mutate(habitat, &mut member, pressure, mutations, &mut Draws::new(seed));
        (member, fitness)
    })
}

/// Tries so many mutations, and returns the member's log-likelihood after them.
fn mutate(
    habitat: &Habitat,
    member: &mut Member,
    pressure: f64,
    mutations: usize,
    draws: &mut Draws,
) -> f64 {
    let (Some(tastes), Some(testers)) = (&member.tastes, &habitat.testers) else {
        return Lineage::new(habitat, &habitat.columns, member, pressure, draws).run(mutations);
    };
    let mut columns = habitat.columns.clone();
    if mutations == 0 {
        tastes.displace(testers, &habitat.columns, &mut columns);
        return Lineage::new(habitat, &columns, member, pressure, draws).run(0);
    }
    let mut fitness = 0.0;
    for done in (0..mutations).step_by(TASTE_PERIOD) {
        member.tastes = Sweep::run(habitat, member, pressure, &mut columns, draws);
        let lineage = Lineage::new(habitat, &columns, member, pressure, draws);
        fitness = lineage.run(TASTE_PERIOD.min(mutations - done));
    }
    fitness
}

fn select(scored: &[(Member, f64)], power: f64, draws: &mut Draws) -> Vec<Member> {
    scored.chunks(ISLAND).flat_map(|island| select_within(island, power, draws)).collect()
}

/// Stochastic universal sampling, in proportion to the likelihood raised to `power`.
fn select_within(scored: &[(Member, f64)], power: f64, draws: &mut Draws) -> Vec<Member> {
    let best = scored.iter().map(|(_, fitness)| *fitness).fold(f64::MIN, f64::max);
    let mut total = 0.0;
    let running = scored.iter().map(|(_, fitness)| {
        total += exp(power * (fitness - best));
        total
    });
    let running: Vec<f64> = running.collect();
    let start = f64::from(draws.unit());
    let parent = |child: usize| {
        let mark = (start + child as f64) / scored.len() as f64 * total;
        running.partition_point(|&sum| sum <= mark).min(scored.len() - 1)
    };
    (0..scored.len()).map(|child| scored[parent(child)].0.clone()).collect()
}
