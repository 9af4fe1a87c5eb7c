use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use playfit_adaptive_selector::{Bank, Coach, LearnerModel, PocketCoach, Policy};
use playfit_core::internal::check;
use playfit_core::internal::math::{POINTS_PER_LOGIT, logit};
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Estimate, Probability, SeededRng, Timestamp};

use crate::learner::SimulatedLearner;
use crate::trial::{Served, Trial};
use crate::tutor::Tutor;

const MAX_ANSWERS: usize = 10_000_000;
const BETWEEN_SITTINGS: Duration = Duration::from_secs(7 * 86_400);
/// The spread of true difficulties among items that declare none.
const UNDECLARED_SPREAD: f64 = 250.0;

/// A simulated class, and the ways in which a coach is wrong about it and its items.
///
/// An item's true difficulty is its declared rating, stretched about the bank's middle, plus an
/// error for its level and one of its own. Items that declare nothing lie about the middle with a
/// standard deviation of 250. Children take their sittings one after another, a week apart, and
/// guess on multiple-choice items. The coach is not told their response times, since a bot's times
/// would give away more than a child's.
///
/// ```
/// use playfit_simulation::Classroom;
/// use playfit_adaptive_selector::{Bank, Coach, SeededRng};
///
/// let bank = Bank::from_levels((0..300).map(|n| (format!("item {n}"), n / 10)))?;
/// let class = Classroom::new(25)?.with_offset(-400.0)?; // far weaker than the coach expects
/// let trial = class.run(&mut Coach::new(bank), &mut SeededRng::new(1))?;
/// assert!(trial.measures().bias().abs() < 0.05);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Classroom {
    learners: usize,
    declared: Vec<f64>,
    offset: f64,
    spread: f64,
    sittings: Vec<usize>,
    steepness: f64,
    level_error: f64,
    item_error: f64,
    /// The least lead that a child has on an item that they have met, in points.
    recall: Option<f64>,
    behaviour: SimulatedLearner,
}

impl Classroom {
    /// This many steady children with no declared rating, who truly lie about the middle of the
    /// bank with a standard deviation of 200, for two sittings of 20 answers. Level and item errors
    /// have a standard deviation of 100.
    ///
    /// # Errors
    /// If `learners` is not from 1 to 100,000.
    pub fn new(learners: usize) -> Result<Self, Error> {
        let learners = check::count("the number of learners", learners, 1, 100_000)?;
        Ok(Self { learners, ..Self::plain() })
    }

    fn plain() -> Self {
        Self {
            learners: 22,
            declared: Vec::new(),
            offset: 0.0,
            spread: 200.0,
            sittings: vec![20, 20],
            steepness: 1.0,
            level_error: 100.0,
            item_error: 100.0,
            recall: None,
            behaviour: SimulatedLearner::default(),
        }
    }

    /// After the thesis's maths class: 22 children declared at 1900, 2100 or 2300 and truly 447
    /// higher (standard deviation 150), for 21 and then 15 answers.
    pub fn thesis_maths() -> Self {
        let (declared, sittings) = (vec![1900.0, 2100.0, 2300.0], vec![21, 15]);
        Self { declared, offset: 447.0, spread: 150.0, sittings, ..Self::plain() }
    }

    /// After the thesis's imitation class: 22 children declared at 1500 and truly 150 lower
    /// (standard deviation 200), for 10 and then 10 answers, on a bank 1.5 times as steep as declared.
    pub fn thesis_imitation() -> Self {
        let (declared, sittings) = (vec![1500.0], vec![10, 10]);
        Self { declared, offset: -150.0, sittings, steepness: 1.5, ..Self::plain() }
    }

    /// The ratings that the coach is told, with deviation 350, dealt to the children in turn.
    ///
    /// # Errors
    /// If one is not from -100,000 to 100,000.
    pub fn with_declared_ratings(self, ratings: &[f64]) -> Result<Self, Error> {
        let declared = ratings.iter().copied().map(check::rating).collect::<Result<_, _>>()?;
        Ok(Self { declared, ..self })
    }

    /// How much stronger the class truly is than declared.
    ///
    /// # Errors
    /// If `points` is not from -10,000 to 10,000.
    pub fn with_offset(self, points: f64) -> Result<Self, Error> {
        Ok(Self { offset: check::within("offset", points, -1e4, 1e4)?, ..self })
    }

    /// The standard deviation of the children's true skills about that.
    ///
    /// # Errors
    /// If `points` is not from 0 to 10,000.
    pub fn with_spread(self, points: f64) -> Result<Self, Error> {
        Ok(Self { spread: check::within("spread", points, 0.0, 1e4)?, ..self })
    }

    /// The number of answers in each sitting.
    ///
    /// # Errors
    /// If there is no sitting or an empty one, or the class would give over ten million answers.
    pub fn with_sittings(self, answers: &[usize]) -> Result<Self, Error> {
        let mut total: usize = 0;
        for &sitting in answers {
            let sitting = check::count("a sitting's answers", sitting, 1, MAX_ANSWERS)?;
            total = total.saturating_add(sitting.saturating_mul(self.learners));
        }
        check::count("the class's answers", total, 1, MAX_ANSWERS)?;
        Ok(Self { sittings: answers.to_vec(), ..self })
    }

    /// How many times as far apart the items truly are as declared. At -1 their order is the
    /// wrong way round.
    ///
    /// # Errors
    /// If `factor` is not from -10 to 10.
    pub fn with_steepness(self, factor: f64) -> Result<Self, Error> {
        Ok(Self { steepness: check::within("steepness", factor, -10.0, 10.0)?, ..self })
    }

    /// The standard deviation of the error that the items of one level share.
    ///
    /// # Errors
    /// If `points` is not from 0 to 10,000.
    pub fn with_level_error(self, points: f64) -> Result<Self, Error> {
        Ok(Self { level_error: check::within("level error", points, 0.0, 1e4)?, ..self })
    }

    /// The standard deviation of each item's own error.
    ///
    /// # Errors
    /// If `points` is not from 0 to 10,000.
    pub fn with_item_error(self, points: f64) -> Result<Self, Error> {
        Ok(Self { item_error: check::within("item error", points, 0.0, 1e4)?, ..self })
    }

    /// A child knows an item that they have met with at least this chance, as with a deck of words.
    ///
    /// # Errors
    /// If `chance` is not from 0.001 to 0.999.
    pub fn with_recall(self, chance: f64) -> Result<Self, Error> {
        let log_odds = logit(check::within("recall", chance, 0.001, 0.999)?);
        Ok(Self { recall: Some(log_odds * POINTS_PER_LOGIT), ..self })
    }

    /// Every child grows, leaps, guesses, slips and takes time as this bot does. Its skill is not used.
    #[must_use]
    pub fn with_behaviour(self, behaviour: SimulatedLearner) -> Self {
        Self { behaviour, ..self }
    }

    /// Lets the class play against `coach`. Generators in the same state give the same children and
    /// items whatever the coach, so that selectors can be compared.
    ///
    /// # Errors
    /// If the coach has nothing to serve.
    pub fn run<M: LearnerModel, P: Policy, R: Rng + ?Sized>(
        &self,
        coach: &mut Coach<M, P>,
        rng: &mut R,
    ) -> Result<Trial, Error> {
        self.play(&coach.bank().clone(), coach.policy().target(), coach, rng)
    }

    /// Lets the class play against a [`PocketCoach`] that starts from `coach`'s pack, with learners
    /// of the default size. The children and items are those that [`run`](Self::run) would give.
    ///
    /// # Errors
    /// As for [`Coach::pack`] and [`PocketCoach::new`].
    pub fn run_pocket<const SHARED: usize, const ITEMS: usize>(
        &self,
        coach: &Coach,
        rng: &mut impl Rng,
    ) -> Result<Trial, Error> {
        self.play(
            coach.bank(),
            coach.policy().target(),
            &mut PocketCoach::<SHARED, ITEMS>::new(&coach.pack()?)?,
            rng,
        )
    }

    fn play<R: Rng + ?Sized>(
        &self,
        bank: &Bank,
        usual_target: Probability,
        tutor: &mut impl Tutor,
        rng: &mut R,
    ) -> Result<Trial, Error> {
        let [mut truth, mut play, mut choice] = [(); 3].map(|()| SeededRng::new(rng.next_u64()));
        let difficulties = self.true_difficulties(bank, &mut truth);
        let mut class: Vec<_> = (0..self.learners)
            .map(|child| {
                let declared = child.checked_rem(self.declared.len()).map(|at| self.declared[at]);
                let expected = declared.unwrap_or_else(|| bank.middle());
                let skill = expected + self.offset + self.spread * truth.normal();
                let guess = declared.map(|rating| Estimate::saturating(rating, 350.0));
                (tutor.enrol(guess), self.behaviour.moved_to(skill), BTreeSet::new())
            })
            .collect();

        let (mut now, mut paths) = (Timestamp::ZERO, vec![Vec::new(); self.learners]);
        for &answers in &self.sittings {
            for ((learner, bot, met), path) in class.iter_mut().zip(&mut paths) {
                tutor.begin_sitting(learner);
                for _ in 0..answers {
                    let target = tutor.target_for(learner, now).unwrap_or(usual_target);
                    let (turn, index, chance) = tutor.ask(learner, now, &mut choice)?;
                    bot.guess_at_least(bank.items()[index].guess_floor(), &self.behaviour);
                    let difficulty = match self.recall.filter(|_| !met.insert(index)) {
                        Some(lead) => difficulties[index].min(bot.skill() - lead),
                        None => difficulties[index],
                    };
                    let (true_skill, true_chance) = (bot.skill(), bot.chance(difficulty));
                    let answer = bot.answer(difficulty, &mut play);
                    now += answer.response_time().unwrap_or_default();
                    let score = answer.score();
                    let skill = tutor.mark(learner, turn, score, now)?.skill();
                    path.push(Served {
                        index,
                        target,
                        chance,
                        true_chance,
                        score,
                        skill,
                        true_skill,
                    });
                }
            }
            now += BETWEEN_SITTINGS;
        }
        Ok(Trial { difficulties, paths })
    }

    fn true_difficulties(&self, bank: &Bank, rng: &mut SeededRng) -> Vec<f64> {
        let (middle, mut level_errors) = (bank.middle(), BTreeMap::new());
        let difficulty = |item| {
            let Some(rating) = bank.declared_rating(item) else {
                return middle + UNDECLARED_SPREAD * rng.normal();
            };
            // Ratings that round to the same hundred count as one level.
            let level = ((rating + check::MAX_RATING) / 100.0 + 0.5) as i32;
            let shared =
                *level_errors.entry(level).or_insert_with(|| self.level_error * rng.normal());
            middle + self.steepness * (rating - middle) + shared + self.item_error * rng.normal()
        };
        bank.items().iter().map(difficulty).collect()
    }
}
