//! The default model: a population of small radial-basis networks, evolved so that it ends as a
//! sample of the Bayesian posterior (sequential Monte Carlo).
//!
//! Fitness is the likelihood, raised to a power that grows from 0 to 1. Each generation selects in
//! proportion to the fitness that the growth adds, then mutates under Metropolis's rule.

mod appeal;
mod gene;
mod habitat;
mod lineage;
mod member;
mod panel;
mod population;
mod prior;
mod sharp;
mod taste;
mod unit;
#[cfg(feature = "serde")]
mod wire;

use alloc::vec::Vec;

use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use self::habitat::Habitat;
use self::member::{Member, Reading};
pub(crate) use self::panel::{Panel, Readings};
#[cfg(feature = "serde")]
pub(crate) use self::wire::MemberWire;
use crate::columns::Columns;
use crate::error::Error;
use crate::lanes::narrowed;
use crate::model::offsets::{MemberAppeals, Offsets, shrinkage};
use crate::observer::Observer;
use crate::summary::mean_and_variance;
use crate::surface::Kind;
use crate::survey::Survey;

/// The usual size of a population.
pub(crate) const MEMBERS: usize = 96;
/// An order effect is kept if it is this many posterior deviations from none.
const CLEAR_ORDER: f64 = 2.5;

/// The numbers of a surface with one member and no hidden units.
pub(crate) fn fit_linear(survey: &Survey) -> Result<Vec<f64>, Error> {
    let Habitat { columns, moments, linear, .. } = &habitat(survey)?;
    let member = Member { slopes: narrowed(&linear.slopes), ..Member::default() };
    let mut numbers = header(columns, 1);
    let yardstick = member.yardstick(columns);
    member.write(
        Reading { lapse: 0.0, yardstick, scale: 1.0, displacement: &[] },
        moments,
        &mut numbers,
    );
    Ok(numbers)
}

/// The numbers of a surface with so many members, and what they found besides.
pub(crate) fn fit(
    survey: &Survey,
    members: usize,
    seed: u64,
    observer: Observer<'_>,
) -> Result<(Vec<f64>, Offsets), Error> {
    let habitat = &habitat(survey)?;
    let population = population::evolve(habitat, members, &mut Draws::new(seed), observer)?;
    let mut numbers = header(&habitat.columns, members);
    for member in &population {
        let reading = reading(member, &habitat.columns, habitat.designs.share);
        member.write(reading, &habitat.moments, &mut numbers);
    }
    Ok((numbers, offsets(habitat, &population)))
}

fn habitat(survey: &Survey) -> Result<Habitat, Error> {
    let columns = Columns::new(survey)?;
    let moments = columns.moments();
    Ok(Habitat::new(survey, columns, moments))
}

fn header(columns: &Columns, members: usize) -> Vec<f64> {
    let mut numbers = columns.surface_header(Kind::Ensemble);
    numbers.push(members as f64);
    numbers
}

/// A surface speaks of new designs, so its leads are shrunk by the doubt about both games' appeal.
fn reading(member: &Member, games: &Columns, share: f32) -> Reading<'static> {
    Reading {
        lapse: prior::lapse(member.carelessness),
        yardstick: member.yardstick(games),
        scale: shrinkage(2.0 * appeal_variance(member, share)),
        displacement: &[],
    }
}

/// The variance of a new design's appeal. The rare designs' share of it was fitted as noise.
fn appeal_variance(member: &Member, share: f32) -> f64 {
    let deviation = member.appeals.deviation();
    f64::from(share * deviation * deviation)
}

fn offsets(habitat: &Habitat, population: &[Member]) -> Offsets {
    let effects = || population.iter().map(|member| f64::from(prior::order_effect(member.order)));
    let (mean, variance) = mean_and_variance(effects);
    // A few members cannot show their own spread, but no survey measures more finely than this.
    let deviation = sqrt(variance.max(4.0 / habitat.columns.pairs as f64));
    let is_clear = habitat.orders.is_some() && mean.abs() > CLEAR_ORDER * deviation;
    let appeals = |member: &Member| MemberAppeals {
        variance: appeal_variance(member, habitat.designs.share),
        of_design: member.appeals.of_design.iter().map(|&appeal| appeal.into()).collect(),
    };
    Offsets {
        order: if is_clear { mean } else { 0.0 },
        designs: habitat.designs.known.clone(),
        members: population.iter().filter(|_| !habitat.designs.is_empty()).map(appeals).collect(),
    }
}
