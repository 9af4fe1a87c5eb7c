//! The default selector beside simpler ones.

use alloc::vec::Vec;

use playfit_adaptive_selector::{
    Adaptation, Bank, Coach, Error, FixedChance, LearnerModel, Policy, SignalRules,
};
use playfit_core::internal::{check, math};
use playfit_core::rand_core::Rng;
use playfit_core::{Conditions, Estimate, Probability, Rated, RatingSystem, Score};
use playfit_glicko::Glicko;
use playfit_simulation::{Classroom, Trial};

/// The default selector and three simpler ones, to compare on a simulated class.
///
/// ```
/// use playfit::comparison::Selector;
/// use playfit::selector::simulation::Classroom;
/// use playfit::{Bank, SeededRng};
///
/// let bank = Bank::from_levels((0..300).map(|n| (format!("item {n}"), n / 10)))?;
/// let class = Classroom::new(25)?.with_offset(-400.0)?;
/// for selector in Selector::ALL {
///     let run = selector.run(&class, &bank, 0.7, &mut SeededRng::new(1))?;
///     println!("{}: {:.2}", selector.name(), run.trial().success_rate());
/// }
/// # Ok::<(), playfit::selector::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// [`Coach::new`].
    Default,
    /// [`thesis_coach`](crate::thesis_coach).
    ThesisBands,
    /// The thesis's Glicko, serving the item whose chance is nearest the target.
    AimedGlicko,
    /// Up after a right answer and down after a wrong one, by shrinking steps. It trusts the bank.
    Staircase,
}

/// What a [`Selector`] did with a class.
#[derive(Clone, Debug)]
pub struct SelectorRun {
    trial: Trial,
    items: Vec<(Estimate, u32)>,
}

impl SelectorRun {
    /// Every turn that was served, and how near the target they were.
    pub fn trial(&self) -> &Trial {
        &self.trial
    }

    /// Each item's estimated difficulty at the end, and its number of answers, in the bank's order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (Estimate, u32)> {
        self.items.iter().copied()
    }
}

impl Selector {
    /// Every selector, the default first.
    pub const ALL: &[Self] =
        &[Self::Default, Self::ThesisBands, Self::AimedGlicko, Self::Staircase];

    /// A short label for a table or a plot.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "playfit default",
            Self::ThesisBands => "thesis bands",
            Self::AimedGlicko => "aimed Glicko",
            Self::Staircase => "staircase",
        }
    }

    /// The thesis's bands are written for 70%, and cannot aim at anything else.
    pub fn can_aim_at(self, target: f64) -> bool {
        self != Self::ThesisBands || target == 0.7
    }

    /// Lets the class play a copy of the bank. Equal generators give every selector the same class.
    ///
    /// # Errors
    /// If the bank is empty, or the selector cannot aim at the target.
    pub fn run<R: Rng + ?Sized>(
        self,
        class: &Classroom,
        bank: &Bank,
        target: f64,
        rng: &mut R,
    ) -> Result<SelectorRun, Error> {
        let (bank, aimed) = (bank.clone(), FixedChance::new(target)?);
        check::that("the target", target, self.can_aim_at(target), "0.7 for the thesis's bands")?;
        match self {
            Self::Default => {
                let mut coach = Coach::new(bank);
                coach.set_target(target)?;
                play(class, coach, rng)
            }
            Self::ThesisBands => play(class, crate::thesis_coach(bank), rng),
            Self::AimedGlicko => {
                let mut coach = Coach::from_parts(bank, Glicko::thesis(), aimed);
                coach.set_signal_rules(SignalRules::Thesis);
                play(class, coach, rng)
            }
            Self::Staircase => {
                let mut coach = Coach::from_parts(bank, Staircase { target }, aimed);
                coach.set_adaptation(Adaptation::ItemsFrozen);
                play(class, coach, rng)
            }
        }
    }
}

fn play<M: LearnerModel, P: Policy, R: Rng + ?Sized>(
    class: &Classroom,
    mut coach: Coach<M, P>,
    rng: &mut R,
) -> Result<SelectorRun, Error> {
    let trial = class.run(&mut coach, rng)?;
    let items = coach.items().map(|item| (item.difficulty(), item.answers())).collect();
    Ok(SelectorRun { trial, items })
}

struct Staircase {
    target: f64,
}

#[derive(Clone, Debug)]
struct Step {
    points: f64,
    answers: f64,
}

impl RatingSystem for Staircase {
    type Float = f64;
    type Rating = Step;

    fn new_rating(&self) -> Step {
        self.rating_from(Estimate::default())
    }

    fn rating_from(&self, estimate: Estimate) -> Step {
        Step { points: estimate.rating(), answers: 0.0 }
    }

    fn points(&self, step: &Step) -> f64 {
        step.points
    }

    fn chance(&self, learner: &Step, item: &Step, _: Conditions) -> Probability {
        let odds_against = math::exp((item.points - learner.points) / math::POINTS_PER_LOGIT);
        Probability::saturating(1.0 / (1.0 + odds_against))
    }

    fn rate(&self, learner: &Step, item: &Step, score: Score, _: Conditions) -> Rated<Step> {
        let size = math::POINTS_PER_LOGIT * (3.0 / (1.0 + 0.1 * learner.answers)).max(0.6);
        let points = learner.points + size * (score.get() - self.target);
        Rated { first: Step { points, answers: learner.answers + 1.0 }, second: item.clone() }
    }
}
