//! Each learner's trend and its standard error. The error has three sources: the randomness of answers,
//! the unknown eases of the items, and overdispersion from good and bad spells.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{POINTS_PER_LOGIT, sqrt};
use playfit_core::{Estimate, SeededRng};

use crate::rasch::{self, Answered, Declared, Line, Measure, Reading};
use crate::regression::{Regression, Solved, moments};

/// This many simulated logs give the items' part of a deviation to within about 15%.
const SIMULATIONS: usize = 24;
/// In those logs the class grows by this many logits, and each learner differs from it by about
/// this many. An order of items that hides such growth leaves an error of that size.
const CLASS_GROWTH: f64 = 3.0;
const OWN_GROWTH: f64 = 1.0;
/// Growth is confounded if the unknown eases alone give it a deviation of this many logits: 350 points.
const CONFOUNDED: f64 = 2.0;
/// When results decide the order of items, as with retries, each answer biases a trend by about this
/// share of its deviation. Noise averages out over a class and this bias does not, so a large class
/// cannot make up for orders that hardly differ.
const STEERING_BIAS: f64 = 0.25;
/// An ease that rests on few answers is fitted to their luck, which hides some of the error. This
/// doubles the variance when items have two answers each, as is known for joint maximum likelihood.
const LEVERAGE_COST: f64 = 2.0;
/// The relative deviation of the scale of measured ratings. Guessing, for example, compresses that
/// scale.
const SCALE_DEVIATION: f64 = 0.15;
/// Overdispersion is measured on this many consecutive blocks of each learner's answers. The line takes
/// two degrees of freedom, which leaves three.
const BLOCKS: usize = 5;

/// Each learner's change in points, or `None` where it is confounded.
pub(crate) fn changes(records: &[&[Answered]], items: &[Declared]) -> Vec<Option<Estimate>> {
    let regression = Regression::new(rasch::readings(records, items), items);
    let measured: Vec<f64> =
        items.iter().map(|item| item.measure.map_or(0.0, |measure| measure.ease)).collect();
    let solved = regression.solve(|_, reading| reading.log_odds.into(), &measured);
    let from_items = with_steering_bias(&variances_from_items(&regression, items), records, items);
    let dispersions = dispersions(&regression, &solved, &measured);
    let change = |learner: usize| {
        let from_luck = 1.0 / regression.information[learner].growth;
        let inflation = dispersions[learner] * (1.0 + LEVERAGE_COST * regression.leverage(learner));
        let deviation = sqrt(inflation * (from_luck + from_items[learner]));
        let growth = solved[learner].line.growth;
        (from_items[learner] < CONFOUNDED * CONFOUNDED)
            .then(|| Estimate::saturating(POINTS_PER_LOGIT * growth, POINTS_PER_LOGIT * deviation))
    };
    (0..records.len()).map(change).collect()
}

/// What not knowing the items adds to the variance of each learner's growth, by a parametric
/// bootstrap. Logs are simulated with this log's order of items and eases of zero, and each is solved
/// with and without knowing the eases.
fn variances_from_items(regression: &Regression, items: &[Declared]) -> Vec<f64> {
    let mut rng = SeededRng::new(0);
    let mut variances = vec![0.0; regression.readings.len()];
    for _ in 0..SIMULATIONS {
        let growths: Vec<f64> =
            variances.iter().map(|_| CLASS_GROWTH + OWN_GROWTH * rng.normal()).collect();
        let stretch = SCALE_DEVIATION * rng.normal();
        let mut error = |it: Measure| it.deviation * rng.normal() + stretch * it.ease;
        let measured: Vec<f64> =
            items.iter().map(|item| item.measure.map_or(0.0, &mut error)).collect();
        let simulated = |learner: usize, reading: &Reading| {
            growths[learner] * f64::from(reading.position)
                + rng.normal() / sqrt(f64::from(reading.weight))
        };
        for (variance, solved) in variances.iter_mut().zip(regression.solve(simulated, &measured)) {
            let error = solved.line.growth - solved.raw_growth;
            *variance += error * error / SIMULATIONS as f64;
        }
    }
    variances
}

/// Adds the squared bias of [`STEERING_BIAS`] to each variance. An item's bias is the sum over its
/// answers, each in proportion to its learner's deviation, and a learner gets the mean over their
/// items. A measured item has none.
fn with_steering_bias(variances: &[f64], records: &[&[Answered]], items: &[Declared]) -> Vec<f64> {
    let mut biases = vec![0.0; items.len()];
    for (record, &variance) in records.iter().zip(variances) {
        let unmeasured = record.iter().filter(|it| items[it.item as usize].measure.is_none());
        unmeasured.for_each(|it| biases[it.item as usize] += STEERING_BIAS * sqrt(variance));
    }
    let widened = |(record, variance): (&&[Answered], &f64)| {
        let bias =
            record.iter().map(|it| biases[it.item as usize]).sum::<f64>() / record.len() as f64;
        variance * (1.0 + bias * bias)
    };
    records.iter().zip(variances).map(widened).collect()
}

/// The factor, of at least 1, by which each learner's blocks vary more than luck explains. Good
/// days and strong topics do that, and make a trend less sure. It is Pearson's χ² over its degrees
/// of freedom, pooled over the class.
fn dispersions(regression: &Regression, solved: &[Solved], measured: &[f64]) -> Vec<f64> {
    let unexplained = |learner: usize, reading: &Reading| {
        f64::from(reading.log_odds) - solved[learner].line.at(reading.position.into())
    };
    let eases = regression.item_means(unexplained, measured);
    let learners = solved.len() as f64;
    let mut chi_square = 0.0;
    for block in 0..BLOCKS {
        let (mut all_residuals, mut all_weights) = (0.0, 0.0);
        for (learner, record) in regression.readings.iter().enumerate() {
            let [start, end] = [block, block + 1].map(|edge| edge * record.len() / BLOCKS);
            let sum = |value: &dyn Fn(&Reading) -> f64| moments(&record[start..end], value).level;
            let residual = sum(&|it| unexplained(learner, it) - eases[it.item as usize]);
            let weight = sum(&|_| 1.0);
            chi_square += residual * residual / weight;
            (all_residuals, all_weights) = (all_residuals + residual, all_weights + weight);
        }
        // What the whole class shares is the shape of its learning curve, and is not noise.
        if learners > 1.0 {
            chi_square -= all_residuals * all_residuals / all_weights;
        }
    }
    let freedom = (BLOCKS - 2) as f64 * (learners - 1.0).max(1.0);
    let excess = (chi_square / freedom - 1.0).max(0.0);

    // A strong topic does not average out, so it counts for more in a longer record.
    let usual = regression.information.iter().map(|it| it.level).sum::<f64>() / learners;
    let dispersion = |information: &Line| 1.0 + excess * (information.level / usual).max(1.0);
    regression.information.iter().map(dispersion).collect()
}
