//! Ways to pick one of some generated levels: the coach, and what a developer would do without features.

use std::collections::BTreeMap;

use playfit::{Answer, Bank, Coach, Item, Learner, SeededRng, Timestamp, Turn};

use super::world::{CHILDREN, Level, World};

pub trait Chooser {
    fn pick(&mut self, child: usize, levels: &[Level], world: &mut World, now: Timestamp) -> usize;
    fn learn(&mut self, child: usize, answer: Answer, now: Timestamp);
}

/// How a coach is told of a level.
pub enum Telling {
    Features,
    /// Its rating by the true formula, which no game has.
    TrueFormula,
    /// Its template. For each feature that is used, this has its position and the edges of its bins.
    Templates(Vec<(usize, Vec<f64>)>),
}

pub struct Coached {
    telling: Telling,
    pub coach: Coach,
    learners: BTreeMap<usize, Learner>,
    rng: SeededRng,
}

fn template_of(bins: &[(usize, Vec<f64>)], level: &Level) -> String {
    let bin =
        |(at, edges): &(usize, Vec<f64>)| edges.partition_point(|&edge| edge <= level.values[*at]);
    format!("{:?}", Vec::from_iter(bins.iter().map(bin)))
}

impl Coached {
    pub fn new(telling: Telling) -> Self {
        Self {
            telling,
            coach: Coach::new(Bank::default()),
            learners: BTreeMap::new(),
            rng: SeededRng::new(1),
        }
    }

    /// The designer knows which features matter most, and cuts each into equal bins. They also know each
    /// template's true mean difficulty, to the nearest hundred points.
    pub fn with_templates(world: &mut World, features: usize, bins: usize) -> Self {
        let sample: Vec<Level> = (0..2000).map(|_| world.level()).collect();
        let mut by_weight: Vec<usize> = (0..6).collect();
        by_weight.sort_by(|&a, &b| world.weights[b].abs().total_cmp(&world.weights[a].abs()));
        let edges = |at: usize| {
            let mut values: Vec<f64> = sample.iter().map(|level| level.values[at]).collect();
            values.sort_by(f64::total_cmp);
            let mut edges: Vec<f64> = (1..bins).map(|bin| values[2000 * bin / bins]).collect();
            edges.iter_mut().for_each(|edge| *edge += 1e-9);
            (at, edges)
        };
        let bins: Vec<(usize, Vec<f64>)> =
            by_weight[..features].iter().copied().map(edges).collect();
        let mut totals: BTreeMap<String, (f64, f64)> = BTreeMap::new();
        for level in &sample {
            let (sum, count) = totals.entry(template_of(&bins, level)).or_default();
            (*sum, *count) = (*sum + level.explained, *count + 1.0);
        }
        let template = |(id, (sum, count)): (String, (f64, f64))| {
            Item::new(id).with_rating((sum / count / 100.0).round() * 100.0).into_template()
        };
        let coach = Coach::new(Bank::new(totals.into_iter().map(template)).unwrap());
        Self { coach, ..Self::new(Telling::Templates(bins)) }
    }

    fn turn(&self, child: usize) -> Turn {
        self.learners[&child].pending().unwrap().clone()
    }
}

impl Chooser for Coached {
    fn pick(&mut self, child: usize, levels: &[Level], world: &mut World, now: Timestamp) -> usize {
        let Self { telling, coach, learners, rng } = self;
        let learner = learners.entry(child).or_insert_with(|| coach.new_learner());
        let items: Vec<Item> = match telling {
            Telling::Features => levels.iter().map(|level| world.item(level)).collect(),
            Telling::TrueFormula => levels
                .iter()
                .map(|it| Item::new("level").with_rating(it.explained).with_deviation(60.0))
                .collect(),
            Telling::Templates(bins) => {
                let ids: Vec<String> =
                    levels.iter().map(|level| template_of(bins, level)).collect();
                let is_offered = |item: &Item| ids.iter().any(|id| id == item.id());
                let turn = coach.next_where(learner, now, is_offered, rng).unwrap();
                return ids.iter().position(|id| id == turn.item()).unwrap();
            }
        };
        coach.choose(learner, &items, now, rng).unwrap().index()
    }

    fn learn(&mut self, child: usize, answer: Answer, now: Timestamp) {
        let turn = self.turn(child);
        self.coach.record(self.learners.get_mut(&child).unwrap(), turn, answer, now).unwrap();
    }
}

/// Online logistic regression by AdaGrad, with a skill for each child and an intercept. Each feature is
/// standardised by its median and spread among the first candidates.
pub struct Regression {
    /// The step sizes for the weights and for the skills.
    rates: (f64, f64),
    /// By name: the first values in rising order, the weight, and its sum of squared gradients.
    features: BTreeMap<String, (Vec<f64>, f64, f64)>,
    /// Each child's skill, with its sum of squared gradients. The last is the intercept.
    skills: [(f64, f64); CHILDREN + 1],
    served: (Vec<(String, f64)>, f64),
}

impl Regression {
    pub fn new(rates: (f64, f64)) -> Self {
        Self {
            rates,
            features: BTreeMap::new(),
            skills: [(0.0, 1.0); CHILDREN + 1],
            served: (Vec::new(), 0.0),
        }
    }

    /// The first 200 values of a feature fix its scale, and outliers are clamped.
    fn standardised(&mut self, name: &str, value: f64) -> f64 {
        let (sample, ..) = self.features.entry(name.into()).or_insert((Vec::new(), 0.0, 1.0));
        if sample.len() < 200 {
            sample.insert(sample.partition_point(|&it| it < value), value);
        }
        let quantile = |percent: usize| sample[sample.len() * percent / 100];
        ((value - quantile(50)) / (0.4 * (quantile(90) - quantile(10))).max(1e-9)).clamp(-4.0, 4.0)
    }
}

impl Chooser for Regression {
    fn pick(&mut self, child: usize, levels: &[Level], world: &mut World, _: Timestamp) -> usize {
        let skill = self.skills[child].0 + self.skills[CHILDREN].0;
        let offers = levels.iter().enumerate().map(|(at, level)| {
            let mut values = world.reported(level);
            values.iter_mut().for_each(|(name, value)| *value = self.standardised(name, *value));
            let difficulty: f64 =
                values.iter().map(|(name, value)| self.features[name].1 * value).sum();
            (at, values, 1.0 / (1.0 + (difficulty - skill).exp()))
        });
        let (at, values, chance) =
            offers.min_by(|a, b| (a.2 - 0.7).abs().total_cmp(&(b.2 - 0.7).abs())).unwrap();
        self.served = (values, chance);
        at
    }

    fn learn(&mut self, child: usize, answer: Answer, _: Timestamp) {
        let surprise = answer.score().get() - self.served.1;
        let step = |value: &mut f64, squares: &mut f64, gradient: f64, rate: f64| {
            *squares += gradient * gradient;
            *value += rate * gradient / squares.sqrt();
        };
        for (name, value) in &self.served.0 {
            let (_, weight, squares) = self.features.get_mut(name).unwrap();
            step(weight, squares, -surprise * value, self.rates.0);
        }
        for (at, rate) in [(child, self.rates.1), (CHILDREN, self.rates.0)] {
            let (skill, squares) = &mut self.skills[at];
            step(skill, squares, surprise, rate);
        }
    }
}

/// The item gap over answers 200 to 1,000 and over 4,000 to 5,000, and the bias in each, in percentage points.
pub fn trial(world: &mut World, chooser: &mut dyn Chooser) -> [f64; 4] {
    let (mut children, mut misses) = (world.children(), Vec::new());
    for answer in 0..5000 {
        let (child, levels) = (world.child_at(answer), world.levels());
        let now = Timestamp::from_secs(60 * answer as i64);
        let difficulty = levels[chooser.pick(child, &levels, world, now)].difficulty;
        misses.push(100.0 * children[child].chance(difficulty).get() - 70.0);
        // The times would tell the coach more than the baselines can use.
        let score = children[child].answer(difficulty, &mut world.rng).score();
        chooser.learn(child, score.into(), now);
    }
    let mean = |of: &[f64], part: fn(f64) -> f64| {
        of.iter().copied().map(part).sum::<f64>() / of.len() as f64
    };
    let (early, late) = (&misses[200..1000], &misses[4000..]);
    [mean(early, f64::abs), mean(late, f64::abs), mean(early, |it| it), mean(late, |it| it)]
}
