use core::time::Duration;

use playfit_adaptive_selector::Answer;
use playfit_core::internal::math::{POINTS_PER_LOGIT, exp, logistic};
use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Probability};

/// The standard deviation of ln(response time). Two thirds of times are within a factor of 1.5 of the
/// median.
const TIME_SCATTER: f64 = 0.4;
/// Each logit of lead over an item takes this much off ln(response time), for up to 4 logits either way.
const HASTE: f64 = 0.15;

/// A bot whose true skill is known.
///
/// Its chance on an item is `guess + (1 - guess - slip) × logistic(skill - difficulty)`, on the
/// usual scale. Its times are log-normal, and longer on items that are hard for it.
///
/// ```
/// use playfit_adaptive_selector::SeededRng;
/// use playfit_simulation::SimulatedLearner;
///
/// let mut bot = SimulatedLearner::new(1500.0)?.with_growth(2.0)?;
/// assert_eq!(bot.chance(1500.0).get(), 0.5);
/// let answer = bot.answer(1300.0, &mut SeededRng::new(1));
/// assert!(answer.response_time().is_some());
/// assert_eq!(bot.skill(), 1502.0);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SimulatedLearner {
    skill: f64,
    growth: f64,
    leap_chance: f64,
    leap: f64,
    guess: f64,
    slip: f64,
    usual_seconds: f64,
}

impl SimulatedLearner {
    /// A steady bot that neither guesses nor slips, and takes about five seconds.
    ///
    /// # Errors
    /// If `skill` is not from -100,000 to 100,000.
    pub fn new(skill: f64) -> Result<Self, Error> {
        Ok(Self { skill: check::rating(skill)?, ..Self::default() })
    }

    /// Gains this many points with each answer; negative for a bot that tires.
    ///
    /// # Errors
    /// If `points` is not from -1,000 to 1,000.
    pub fn with_growth(self, points: f64) -> Result<Self, Error> {
        Ok(Self { growth: check::within("growth", points, -1000.0, 1000.0)?, ..self })
    }

    /// After each answer, with this `chance`, gains this many `points` at once.
    ///
    /// # Errors
    /// If `chance` is not from 0 to 1, or `points` not from -10,000 to 10,000.
    pub fn with_leaps(self, chance: f64, points: f64) -> Result<Self, Error> {
        let leap_chance = check::within("leap chance", chance, 0.0, 1.0)?;
        Ok(Self { leap_chance, leap: check::within("leap", points, -1e4, 1e4)?, ..self })
    }

    /// Gets even the hardest item right with this chance.
    ///
    /// # Errors
    /// If `chance` is not from 0 to 0.5.
    pub fn with_guessing(self, chance: f64) -> Result<Self, Error> {
        Ok(Self { guess: check::within("guess chance", chance, 0.0, 0.5)?, ..self })
    }

    /// Gets even the easiest item wrong with this chance.
    ///
    /// # Errors
    /// If `chance` is not from 0 to 0.5.
    pub fn with_slips(self, chance: f64) -> Result<Self, Error> {
        Ok(Self { slip: check::within("slip chance", chance, 0.0, 0.5)?, ..self })
    }

    /// Sets the median time on an item at the bot's own level.
    ///
    /// # Errors
    /// If `time` is over a day.
    pub fn with_usual_time(self, time: Duration) -> Result<Self, Error> {
        let seconds = check::within("usual time in seconds", time.as_secs_f64(), 0.0, 86_400.0)?;
        Ok(Self { usual_seconds: seconds, ..self })
    }

    /// The true skill now.
    pub fn skill(&self) -> f64 {
        self.skill
    }

    /// The true chance on an item of this true difficulty.
    pub fn chance(&self, difficulty: f64) -> Probability {
        let known = logistic(self.lead(difficulty));
        Probability::saturating(self.guess + (1.0 - self.guess - self.slip) * known)
    }

    /// Answers an item of this true difficulty, with a response time, and then grows.
    pub fn answer<R: Rng + ?Sized>(&mut self, difficulty: f64, rng: &mut R) -> Answer {
        let right = sample::unit(rng) < self.chance(difficulty).get();
        let ease = HASTE * self.lead(difficulty).clamp(-4.0, 4.0);
        let seconds = self.usual_seconds * exp(TIME_SCATTER * sample::normal(rng) - ease);
        let leap = if sample::unit(rng) < self.leap_chance { self.leap } else { 0.0 };
        *self = self.moved_to(self.skill + self.growth + leap);
        Answer::from(right).after(Duration::from_secs_f64(seconds))
    }

    /// The skill minus the difficulty, in logits. It is clamped to where `exp` is finite.
    fn lead(&self, difficulty: f64) -> f64 {
        check::clamped((self.skill - difficulty) / POINTS_PER_LOGIT, -700.0, 700.0)
    }

    /// Guesses as well as `usual` does, or as an item's choices allow if that is better.
    #[cfg(feature = "alloc")]
    pub(crate) fn guess_at_least(&mut self, floor: f64, usual: &Self) {
        self.guess = usual.guess.max(floor);
    }

    pub(crate) fn moved_to(&self, skill: f64) -> Self {
        Self { skill: check::clamped(skill, -check::MAX_RATING, check::MAX_RATING), ..*self }
    }
}

/// A steady bot at 1500.
impl Default for SimulatedLearner {
    fn default() -> Self {
        Self {
            skill: 1500.0,
            growth: 0.0,
            leap_chance: 0.0,
            leap: 0.0,
            guess: 0.0,
            slip: 0.0,
            usual_seconds: 5.0,
        }
    }
}
