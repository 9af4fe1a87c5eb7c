//! How well preferences are learnt from simulated choices. No seed here was used in tuning.
//!
//! Set `PLAYFIT_PAPER_BASELINE=1` to add the paper's network, which takes some minutes more.

use std::ops::Range;

use anyhow::Result;
use playfit::SeededRng;
use playfit::neuroevo::{PreferenceModel, SimulatedChildren, Survey, Trainer, Tuner};

const SEEDS: Range<u64> = 1_000_000..1_000_030;
const FEW_SEEDS: Range<u64> = 2_000_000..2_000_008;
const HELD_OUT: usize = 1000;
/// The paper's survey.
const PAIRS: usize = 56;

/// One figure for each seed.
#[derive(Default)]
struct Series(Vec<f64>);

impl Series {
    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// The mean in per cent, with its standard error.
    fn percent(&self) -> String {
        let (mean, count) = (self.mean(), self.0.len() as f64);
        let variance = self.0.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1.0);
        format!("{:.1} ± {:.1}", 100.0 * mean, 100.0 * (variance / count).sqrt())
    }
}

#[derive(Default)]
struct Results {
    accuracy: Series,
    confidence: Series,
    log_loss: Series,
    fun: Series,
}

impl Results {
    fn add(&mut self, model: &PreferenceModel, held_out: &Survey) -> Result<()> {
        let performance = model.evaluate(held_out)?;
        self.accuracy.0.push(performance.accuracy());
        self.confidence.0.push(performance.confidence());
        self.log_loss.0.push(performance.log_loss());
        Ok(())
    }

    fn print(&self, case: &str, model: &str) {
        let fun = if self.fun.0.is_empty() {
            String::new()
        } else {
            format!(", fun {}", self.fun.percent())
        };
        println!(
            "{case}, {model}: accuracy {}, confidence {:.1}, log loss {:.3}{fun}",
            self.accuracy.percent(),
            100.0 * self.confidence.mean(),
            self.log_loss.mean(),
        );
    }

    fn overconfidence(&self) -> f64 {
        self.confidence.mean() - self.accuracy.mean()
    }
}

fn on_children(children: &SimulatedChildren, trainer: &Trainer) -> Result<Results> {
    const CHILDREN: u32 = 10;
    let mut results = Results::default();
    for mut rng in SEEDS.map(SeededRng::new) {
        let (survey, held_out) =
            (children.survey(PAIRS, &mut rng)?, children.survey(HELD_OUT, &mut rng)?);
        let model = trainer.fit(&survey, &mut rng)?;
        results.add(&model, &held_out)?;
        let mut fun = 0.0;
        for _ in 0..CHILDREN {
            let (mut settings, response_time) = ([0.5, 0.5], children.response_time(&mut rng));
            Tuner::default().best(model.surface(), &mut settings, &[response_time])?;
            fun += children.fun(settings, response_time)? / f64::from(CHILDREN);
        }
        results.fun.0.push(fun);
    }
    Ok(results)
}

#[test]
#[ignore = "fits 60 models"]
fn fifty_six_pairs_find_the_hills() -> Result<()> {
    for (case, children, least_accuracy, least_fun) in [
        ("one hill", SimulatedChildren::one_hill(), 0.675, 0.78),
        ("two hills", SimulatedChildren::two_hills(), 0.65, 0.65),
    ] {
        let default = on_children(&children, &Trainer::default())?;
        default.print(case, "default");
        on_children(&children, &Trainer::linear())?.print(case, "linear");
        if std::env::var_os("PLAYFIT_PAPER_BASELINE").is_some() {
            on_children(&children, &Trainer::paper())?.print(case, "paper");
        }
        assert!(default.accuracy.mean() >= least_accuracy && default.fun.mean() >= least_fun);
        assert!(default.overconfidence().abs() < 0.03);
    }
    Ok(())
}

/// Fits the default and the linear model to the first survey of each seed, and scores the second.
fn against_linear(
    case: &str,
    surveys: impl Fn(&mut SeededRng) -> Result<[Survey; 2]>,
) -> Result<()> {
    let (mut default, mut linear) = (Results::default(), Results::default());
    for mut rng in FEW_SEEDS.map(SeededRng::new) {
        let [survey, held_out] = surveys(&mut rng)?;
        default.add(&Trainer::default().fit(&survey, &mut rng)?, &held_out)?;
        linear.add(&Trainer::linear().fit(&survey, &mut rng)?, &held_out)?;
    }
    default.print(case, "default");
    linear.print(case, "linear");
    assert!(default.log_loss.mean() < linear.log_loss.mean() + 0.01);

    assert!(default.overconfidence() < 0.06);
    Ok(())
}

#[test]
#[ignore = "fits 24 models"]
fn tastes_without_a_hill_are_forecast_about_as_well_as_by_the_linear_model() -> Result<()> {
    let slope: fn([f64; 2]) -> f64 = |[x, y]| x + 0.5 * y;
    let saddle: fn([f64; 2]) -> f64 = |[x, y]| (x - 0.5) * (y - 0.5);
    for (case, fun) in [("slope", slope), ("saddle", saddle), ("coin flips", |_| 0.0)] {
        let survey = |pairs: usize, rng: &mut SeededRng| -> Result<Survey> {
            let mut survey = Survey::new(&["x", "y"], &[])?;
            for player in 0..pairs as u32 {
                let [a, b] = [(); 2].map(|()| [rng.uniform(), rng.uniform()]);
                let a_wins = (fun(a) > fun(b)) != (rng.uniform() < 0.2);
                let (preferred, other) = if a_wins { (a, b) } else { (b, a) };
                survey.record(player, &preferred, &other, &[])?;
            }
            Ok(survey)
        };
        against_linear(case, |rng| Ok([survey(PAIRS, rng)?, survey(HELD_OUT, rng)?]))?;
    }
    Ok(())
}

/// Twelve settings with linear worth. Each judge has its own slopes and two idle traits.
#[test]
#[ignore = "fits 16 models"]
fn many_features_with_linear_tastes_are_not_overfitted() -> Result<()> {
    const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    let survey = |slopes: [f64; 12], pairs: usize, rng: &mut SeededRng| -> Result<Survey> {
        let mut survey = Survey::new(&NAMES, &["age", "height"])?;
        for judge in 0..pairs as u32 / 10 {
            let own = slopes.map(|slope| slope * (1.0 + 0.7 * rng.normal()));
            let traits = [rng.normal(), rng.normal()];
            for _ in 0..10 {
                let [a, b] = [(); 2].map(|()| NAMES.map(|_| rng.normal()));
                let lead: f64 = (0..NAMES.len()).map(|at| own[at] * (a[at] - b[at])).sum();
                let a_wins = rng.uniform() < 1.0 / (1.0 + (-lead).exp());
                let (preferred, other) = if a_wins { (a, b) } else { (b, a) };
                survey.record(judge, &preferred, &other, &traits)?;
            }
        }
        Ok(survey)
    };
    for pairs in [100, 600] {
        against_linear(&format!("12 linear settings, {pairs} pairs"), |rng| {
            let slopes = NAMES.map(|_| 0.4 * rng.normal());
            Ok([survey(slopes, pairs, rng)?, survey(slopes, HELD_OUT, rng)?])
        })?;
    }
    Ok(())
}
