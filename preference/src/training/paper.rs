//! The paper's model: one sigmoid network, evolved for the paper's fitness.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use playfit_core::SeededRng;
use playfit_neuroevo::{Evolution, GeneticAlgorithm};

use super::folds::Folds;
use crate::columns::Columns;
use crate::error::Error;
use crate::linear::LinearFit;
use crate::observer::Observer;
use crate::pairwise::PairwiseFitness;
use crate::surface::{Kind, Surface, single};
use crate::survey::Survey;

/// The paper stops at a fitness of 54 on 56 pairs.
const GOOD_FITNESS_PER_PAIR: f64 = 54.0 / 56.0;
/// Two folds are the fewest that hold out every player, and each costs a run.
const CALIBRATION_FOLDS: usize = 2;
/// The calibration's share of a run's work: twice a tenth of the population on half the pairs.
const CALIBRATION_COST: f64 = 0.1;
/// The gain stays positive, so that chances keep the network's ranking even if held-out pairs do
/// not bear it out.
const LEAST_GAIN: f64 = 0.1;

/// The numbers of a surface. The paper's children had to choose, so ties are left out.
pub(super) fn fit(
    algorithm: &GeneticAlgorithm,
    survey: &Survey,
    seed: u64,
    observer: Observer<'_>,
) -> Result<Vec<f64>, Error> {
    survey.check_has_winner()?;
    let (survey, mut rng) = (&survey.decided(), SeededRng::new(seed));
    let header = Columns::new(survey)?.surface_header(Kind::Single);
    let share = CALIBRATION_COST / (CALIBRATION_COST + algorithm.runs() as f64);
    let mut body = evolve(algorithm, survey, &mut rng, observer.part(1.0 - share))?;
    body[0] = held_out_gain(&miniature(algorithm)?, survey, &mut rng, observer.part(share))?;
    Ok([header, body].concat())
}

/// One run with a tenth of the population, but at least 50, since fewer would only drift.
fn miniature(algorithm: &GeneticAlgorithm) -> Result<GeneticAlgorithm, Error> {
    let population = (algorithm.population() / 10).max(50).min(algorithm.population());
    let elites = algorithm.elites().min(population - 1);
    Ok(algorithm.clone().with_population(population)?.with_elites(elites)?.with_runs(1)?)
}

/// A surface's body that is not calibrated yet: the log-odds of a unit lead, then the weights.
fn evolve(
    algorithm: &GeneticAlgorithm,
    survey: &Survey,
    rng: &mut SeededRng,
    observer: Observer<'_>,
) -> Result<Vec<f64>, Error> {
    let target = algorithm.target_fitness().unwrap_or(GOOD_FITNESS_PER_PAIR * survey.len() as f64);
    let algorithm = algorithm.clone().with_target_fitness(target)?;
    let step = 1.0 / (algorithm.runs() as f64 * algorithm.generations() as f64);
    let progress = |_: &Evolution| observer.report(step).map_or(Break(()), Continue);
    let shape = single::shape(survey.names.all().len())?;
    let champion =
        algorithm.run_with_progress(shape, &PairwiseFitness::paper(survey)?, progress, rng)?;
    // A cancelled run still returns its best so far.
    observer.report(0.0)?;
    let mut body = vec![LEAST_GAIN];
    body.extend(champion.network().weights().iter().map(|&weight| f64::from(weight)));
    Ok(body)
}

/// Platt scaling: the log-odds that a lead of 1 in the network's output is worth, fitted on
/// held-out players. On its own training pairs every network looks far surer than it is.
fn held_out_gain(
    algorithm: &GeneticAlgorithm,
    survey: &Survey,
    rng: &mut SeededRng,
    observer: Observer<'_>,
) -> Result<f64, Error> {
    let Ok(folds) = Folds::of_players(survey, CALIBRATION_FOLDS, rng) else {
        // With one player nobody can be held out, so the gain is a cautious default.
        return Ok(1.0);
    };
    let mut leads = Vec::new();
    for fold in 0..CALIBRATION_FOLDS {
        let (training, held_out) = folds.split(survey, fold);
        let mut numbers = Columns::new(&training)?.surface_header(Kind::Single);
        let observer = observer.part(1.0 / CALIBRATION_FOLDS as f64);
        numbers.extend(evolve(algorithm, &training, rng, observer)?);
        let surface = Surface::new(&numbers)?;
        for pair in held_out.pairs() {
            let fun = |settings| surface.fun(settings, pair.traits());
            leads.push(fun(pair.preferred())? - fun(pair.other())?);
        }
    }
    // Doubled leads widen the regression's prior to a deviation of 2.
    let gain =
        2.0 * LinearFit::new(1, &vec![1.0; leads.len()], |_, pair| 2.0 * leads[pair]).slopes[0];
    Ok(gain.max(LEAST_GAIN))
}
