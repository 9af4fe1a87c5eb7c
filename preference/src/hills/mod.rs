//! The default model: a Bayesian posterior over small networks of hills, sampled by sequential
//! Monte Carlo. `docs/model-of-fun.md` has its equations, and a glossary for this folder.
//!
//! `member` is one sample, with its `unit`s, `appeal`s and `taste`s, and `prior` is their
//! distribution. `sampler` tempers and resamples a population, and `chain` moves one member.
//! `export` writes the result as a surface.

mod appeal;
mod chain;
mod data;
mod export;
mod member;
mod moves;
mod posterior;
mod prior;
mod sampler;
mod sharp;
mod taste;
mod unit;
#[cfg(feature = "serde")]
mod wire;

use alloc::vec::Vec;

use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use self::data::Data;
pub(crate) use self::export::Exporter;
use self::member::Member;
pub(crate) use self::posterior::Posterior;
#[cfg(feature = "serde")]
pub(crate) use self::wire::MemberWire;
use crate::columns::Columns;
use crate::error::Error;
use crate::lanes::narrowed;
use crate::model::offsets::{MemberAppeals, Offsets};
use crate::observer::Observer;
use crate::summary::mean_and_variance;
use crate::survey::Survey;

/// The default size of a population: 16 islands. Fitting time and a surface's size grow with it.
pub(crate) const MEMBERS: usize = 96;
/// An order effect is kept only if its mean is this many posterior standard deviations from zero,
/// which happens by chance in about one survey of 80.
const CLEAR_ORDER: f64 = 2.5;

/// Fits the linear baseline, and returns the numbers of a surface with one member and no units.
pub(crate) fn fit_linear(survey: &Survey) -> Result<Vec<f64>, Error> {
    let Data { columns, moments, linear, .. } = prepare(survey)?;
    let member = [Member { slopes: narrowed(&linear.slopes), ..Member::default() }];
    let mut exporter = Exporter::new(&member, &columns, moments, 0.0);
    exporter.members[0].lapse = 0.0;
    Ok(exporter.surface(0..1, &[], 1))
}

/// Fits the default model, and returns the numbers of its surface and its offsets.
pub(crate) fn fit(
    survey: &Survey,
    members: usize,
    seed: u64,
    observer: Observer<'_>,
) -> Result<(Vec<f64>, Offsets), Error> {
    let data = &prepare(survey)?;
    let population = sampler::sample_posterior(data, members, &mut Draws::new(seed), observer)?;
    let exporter =
        Exporter::new(&population, &data.columns, data.moments.clone(), data.designs.share);
    Ok((exporter.surface(0..members, &[], 1), offsets(data, &population)))
}

fn prepare(survey: &Survey) -> Result<Data, Error> {
    let columns = Columns::new(survey)?;
    let moments = columns.moments();
    Ok(Data::new(survey, columns, moments))
}

fn offsets(data: &Data, population: &[Member]) -> Offsets {
    let effects = || population.iter().map(|member| f64::from(prior::order_effect(member.order_z)));
    let (mean, variance) = mean_and_variance(effects);
    // A few members understate the variance, but from n choices a logit's is at least 4 / n.
    let deviation = sqrt(variance.max(4.0 / data.columns.pairs as f64));
    let is_clear = data.orders.is_some() && mean.abs() > CLEAR_ORDER * deviation;
    let appeals = |member: &Member| MemberAppeals {
        variance: member.appeals.variance(data.designs.share),
        of_design: member.appeals.of_design.iter().map(|&appeal| appeal.into()).collect(),
    };
    Offsets {
        order: if is_clear { mean } else { 0.0 },
        designs: data.designs.known.clone(),
        members: population
            .iter()
            .filter(|_| !data.designs.known.is_empty())
            .map(appeals)
            .collect(),
    }
}
