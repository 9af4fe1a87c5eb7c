//! Every selector on the same simulated classes.

use std::collections::BTreeSet;

use anyhow::Result;
use playfit::SeededRng;
use playfit::comparison::{Selector, SelectorRun};
use playfit::selector::simulation::{Served, TargetMeasures, Trial};

use super::kinds::Kind;

pub const HEADER: [&str; 6] =
    ["selector", "success %", "bias", "learner gap", "item gap", "harsh %"];

pub const LEGEND: &str = "\
Bias and gaps are in percentage points, by the true chance on each item served; nearer 0 is better.
Bias: the class's mean chance minus the target. Learner gap: how far a child's own mean is from it.
Item gap: how far one item is from it. Harsh: items over 30 points too hard.";

/// The outcomes of each selector that can aim at one kind's target.
pub struct Comparison(pub Vec<(Selector, Vec<SelectorRun>)>);

/// Means over several classes, in percentage points.
#[derive(Clone, Copy)]
pub struct Figures {
    pub success: f64,
    pub bias: f64,
    pub learner_gap: f64,
    pub item_gap: f64,
    pub harsh: f64,
    /// The share of turns with an item that the child had met before.
    pub repeats: f64,
}

impl Figures {
    fn of(outcomes: &[SelectorRun]) -> Self {
        let mean = |figure: &dyn Fn(&Trial) -> f64| {
            100.0 * outcomes.iter().map(|outcome| figure(outcome.trial())).sum::<f64>()
                / outcomes.len() as f64
        };
        let measure = |figure: fn(&TargetMeasures) -> f64| mean(&|trial| figure(&trial.measures()));
        Self {
            success: mean(&|trial| trial.success_rate().get()),
            bias: measure(TargetMeasures::bias),
            learner_gap: measure(TargetMeasures::learner_gap),
            item_gap: measure(TargetMeasures::item_gap),
            harsh: measure(TargetMeasures::harsh),
            repeats: mean(&repeats),
        }
    }
}

fn repeats(trial: &Trial) -> f64 {
    let distinct = |path: &[Served]| BTreeSet::from_iter(path.iter().map(|it| it.index)).len();
    let turns: usize = trial.learners().map(<[Served]>::len).sum();
    1.0 - trial.learners().map(distinct).sum::<usize>() as f64 / turns as f64
}

impl Comparison {
    pub fn run(kind: &Kind, classes: u16, seed: u64) -> Result<Self> {
        let play = |selector: Selector| {
            let seeds =
                (0..u64::from(classes)).map(|class| seed.wrapping_mul(100_000).wrapping_add(class));
            let outcomes = seeds
                .map(SeededRng::new)
                .map(|mut rng| selector.run(&kind.classroom, &kind.bank, kind.target, &mut rng));
            Ok((selector, outcomes.collect::<Result<_, _>>()?))
        };
        let able =
            Selector::ALL.iter().copied().filter(|selector| selector.can_aim_at(kind.target));
        able.map(play).collect::<Result<_>>().map(Self)
    }

    pub fn rows(&self) -> Vec<Vec<String>> {
        let row = |(selector, outcomes): &(Selector, Vec<SelectorRun>)| {
            let Figures { success, bias, learner_gap, item_gap, harsh, .. } = Figures::of(outcomes);
            let figures =
                [success, bias, learner_gap, item_gap, harsh].map(|figure| format!("{figure:.1}"));
            [selector.name().to_owned()].into_iter().chain(figures).collect()
        };
        self.0.iter().map(row).collect()
    }

    pub fn figures(&self, wanted: Selector) -> Option<Figures> {
        self.0
            .iter()
            .find(|(selector, _)| *selector == wanted)
            .map(|(_, outcomes)| Figures::of(outcomes))
    }
}

fn each<T>(value: impl Fn(Selector) -> T) -> Vec<T> {
    Selector::ALL.iter().copied().map(value).collect()
}

/// For each kind, the figures of each selector in the order of `Selector::ALL`.
pub struct Summary(Vec<Vec<Option<Figures>>>);

impl Summary {
    pub fn run(kinds: &[Kind], classes: u16, seed: u64, mut done: impl FnMut()) -> Result<Self> {
        let compare = |(number, kind): (u64, &Kind)| {
            let comparison = Comparison::run(kind, classes, seed.wrapping_add(number))?;
            done();
            Ok(each(|selector| comparison.figures(selector)))
        };
        (0..).zip(kinds).map(compare).collect::<Result<_>>().map(Self)
    }

    /// The selector's figures in each kind where it can aim at the target.
    pub fn column(&self, selector: Selector) -> impl Iterator<Item = Figures> {
        self.0.iter().filter_map(move |row| row[selector as usize])
    }

    pub fn worst_bias(&self, selector: Selector) -> f64 {
        self.column(selector).map(|figures| figures.bias.abs()).fold(0.0, f64::max)
    }

    pub fn mean(&self, selector: Selector, figure: fn(Figures) -> f64) -> f64 {
        self.column(selector).map(figure).sum::<f64>() / self.column(selector).count() as f64
    }

    pub fn rows(&self, kinds: &[Kind]) -> Vec<Vec<String>> {
        let row = |name: &str, figures: Vec<Option<f64>>| {
            let cells = figures
                .into_iter()
                .map(|figure| figure.map_or("-".to_owned(), |figure| format!("{figure:.1}")));
            [name.to_owned()].into_iter().chain(cells).collect::<Vec<_>>()
        };
        let mean = |name, figure| row(name, each(|selector| Some(self.mean(selector, figure))));
        let biases = kinds.iter().zip(&self.0);
        let biases = biases
            .map(|(kind, all)| row(kind.name, each(|selector| Some(all[selector as usize]?.bias))));
        let overall = [
            row("WORST bias", each(|selector| Some(self.worst_bias(selector)))),
            mean("MEAN learner gap", |figures| figures.learner_gap),
            mean("MEAN item gap", |figures| figures.item_gap),
            mean("MEAN harsh %", |figures| figures.harsh),
        ];
        biases.chain(overall).collect()
    }
}
