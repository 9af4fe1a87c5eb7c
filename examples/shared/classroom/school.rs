//! A simulated school that plays for years, and how true the coach's ratings stay.

use std::time::Duration;

use anyhow::Result;
use playfit::selector::simulation::SimulatedLearner;
use playfit::selector::{LearnerModel, Policy};
use playfit::{Bank, Coach, Estimate, Item, Learner, SeededRng, Timestamp, Turn};

const ITEMS: usize = 300;
const DOMAINS: usize = 4;
/// Items with fewer answers are still mostly what was declared, and are not judged.
const JUDGED_AFTER: u32 = 100;
const FORM_KEPT: f64 = 0.93;

/// How the true difficulties differ from the declared ones, which run evenly from 500 to 2500.
#[derive(Clone, Copy, Debug)]
pub struct Items {
    pub error: f64,
    pub steepness: f64,
}

/// How pupils differ from a fixed skill. All are in rating points, and the first three are standard
/// deviations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    pub form: f64,
    pub in_domain: f64,
    pub drift_per_answer: f64,
    pub growth_per_answer: f64,
}

impl Habits {
    pub const LIVELY: Self =
        Self { form: 70.0, in_domain: 90.0, drift_per_answer: 5.0, growth_per_answer: 0.0 };
}

#[derive(Clone)]
pub struct Pupil<L> {
    pub learner: L,
    habits: Habits,
    skill: f64,
    leads: [f64; DOMAINS],
}

impl<L> Pupil<L> {
    pub fn true_skill(&self) -> f64 {
        self.skill + self.leads.iter().sum::<f64>() / DOMAINS as f64
    }
}

pub struct School<M: LearnerModel, P> {
    pub coach: Coach<M, P>,
    pub difficulties: Vec<f64>,
    pub today: Timestamp,
    pub rng: SeededRng,
}

/// How ratings compare with the truth.
#[derive(Clone, Copy, Debug)]
pub struct Accuracy {
    /// The percentage of 95% intervals that hold the truth.
    pub coverage: f64,
    /// Root mean squares, in points.
    pub deviation: f64,
    pub error: f64,
}

impl Accuracy {
    pub fn of(rated: impl Iterator<Item = (Estimate, f64)> + Clone) -> Self {
        let mean = |figure: fn(Estimate, f64) -> f64| {
            mean(rated.clone().map(|(estimate, truth)| figure(estimate, truth)))
        };
        Self {
            coverage: mean(|rated, truth| 100.0 * f64::from(rated.interval().contains(&truth))),
            deviation: mean(|rated, _| rated.deviation().powi(2)).sqrt(),
            error: mean(|rated, truth| (rated.rating() - truth).powi(2)).sqrt(),
        }
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(n, sum), x| (n + 1.0, sum + x));
    sum / count
}

fn declared(item: usize) -> f64 {
    500.0 + 2000.0 * item as f64 / (ITEMS - 1) as f64
}

pub fn bank() -> Result<Bank> {
    let item = |n: usize| {
        let domain = format!("domain {}", n % DOMAINS);
        Item::new(format!("item {n}")).with_rating(declared(n)).with_domain(domain)
    };
    Ok(Bank::new((0..ITEMS).map(item))?)
}

impl<M: LearnerModel, P: Policy> School<M, P> {
    /// `coach` must have the [`bank`].
    pub fn new(coach: Coach<M, P>, items: Items, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        let truth =
            |n| 1500.0 + items.steepness * (declared(n) - 1500.0) + items.error * rng.normal();
        let difficulties = (0..ITEMS).map(truth).collect();
        Self { coach, difficulties, today: Timestamp::ZERO, rng }
    }

    /// A pupil of whom the coach is told at most their cohort.
    pub fn enrol(
        &mut self,
        (mean, spread): (f64, f64),
        habits: Habits,
        cohort: Option<&str>,
    ) -> Result<Pupil<Learner<M>>> {
        let learner = match cohort {
            Some(cohort) => self.coach.new_learner_in(cohort, None)?,
            None => self.coach.new_learner(),
        };
        let skill = mean + spread * self.rng.normal();
        let leads = [(); DOMAINS].map(|()| habits.in_domain * self.rng.normal());
        Ok(Pupil { learner, habits, skill, leads })
    }

    pub fn wait(&mut self, days: u32) {
        self.today += days * Duration::from_secs(86_400);
    }

    /// Plays a sitting today, and returns the mean true chance on what was served.
    pub fn sit(&mut self, pupil: &mut Pupil<Learner<M>>, answers: u32) -> Result<f64> {
        let record = |coach: &mut Coach<M, P>, learner: &mut _, turn, is_right: bool, now| {
            Ok(coach.record(learner, turn, is_right, now).map(drop)?)
        };
        Ok(mean(self.sit_with(pupil, answers, record)?))
    }

    /// Hands each answer to `record`, and returns each true chance.
    pub fn sit_with(
        &mut self,
        pupil: &mut Pupil<Learner<M>>,
        answers: u32,
        mut record: impl FnMut(&mut Coach<M, P>, &mut Learner<M>, Turn, bool, Timestamp) -> Result<()>,
    ) -> Result<Vec<f64>> {
        let (coach, rng, habits) = (&mut self.coach, &mut self.rng, pupil.habits);
        let (mut form, mut chances) = (habits.form * rng.normal(), Vec::new());
        for answer in 0..answers {
            let now = self.today + answer * Duration::from_secs(10);
            let turn = coach.next(&mut pupil.learner, now, rng)?;
            let bot =
                SimulatedLearner::new(pupil.skill + form + pupil.leads[turn.index() % DOMAINS])?;
            let chance = bot.chance(self.difficulties[turn.index()]);
            record(coach, &mut pupil.learner, turn, rng.happens(chance), now)?;
            chances.push(chance.get());
            let fresh_form = (1.0 - FORM_KEPT * FORM_KEPT).sqrt() * habits.form;
            form = FORM_KEPT * form + fresh_form * rng.normal();
            pupil.skill += habits.growth_per_answer + habits.drift_per_answer * rng.normal();
        }
        Ok(chances)
    }

    /// Each pupil in turn plays a sitting of 20 answers.
    pub fn teach(&mut self, pupils: &mut [Pupil<Learner<M>>]) -> Result<()> {
        pupils.iter_mut().try_for_each(|pupil| self.sit(pupil, 20).map(drop))
    }

    fn judged_items(&self) -> Vec<(Estimate, f64)> {
        let items = self.coach.items().zip(&self.difficulties);
        let judged = items.filter(|(item, _)| item.answers() >= JUDGED_AFTER);
        judged.map(|(item, &truth)| (item.difficulty(), truth)).collect()
    }

    /// The slope of the item ratings on the truth: 1 is right, and more is stretched.
    pub fn slope(&self) -> f64 {
        let items = self.judged_items();
        let centre = mean(items.iter().map(|&(_, truth)| truth));
        mean(items.iter().map(|(rated, truth)| rated.rating() * (truth - centre)))
            / mean(items.iter().map(|(_, truth)| truth * (truth - centre)))
    }

    pub fn item_accuracy(&self) -> Accuracy {
        Accuracy::of(self.judged_items().into_iter())
    }

    pub fn pupil_accuracy(&self, pupils: &[Pupil<Learner<M>>]) -> Accuracy {
        let rated =
            |pupil: &Pupil<_>| (self.coach.skill(&pupil.learner, self.today), pupil.true_skill());
        Accuracy::of(pupils.iter().map(rated))
    }
}
