use alloc::string::String;

use playfit_core::internal::check;
use playfit_core::internal::check::TARGETS;
use playfit_core::internal::math::{logit, normal_below, sqrt};
use playfit_core::{Error, Logits, Probability, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::Refinements;
use playfit_policy::Policy;

use crate::coach::Coach;
use crate::learner::Learner;

/// A standard to reach: knowing a typical item of some difficulty 80% of the time, without guessing.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, Mastery, Timestamp};
///
/// let mut coach = Coach::new(Bank::from_levels((0..90).map(|n| (format!("sum {n}"), n / 10)))?);
/// let (mut learner, now) = (coach.new_learner(), Timestamp::ZERO);
/// for n in 50..70 {
///     coach.record_item(&mut learner, &format!("sum {n}"), n % 5 > 0, now)?;
/// }
/// assert!(coach.chance_of_mastery(&learner, &Mastery::of_level(2), now)?.get() > 0.95);
/// assert!(coach.chance_of_mastery(&learner, &Mastery::of_level(8), now)?.get() < 0.05);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mastery {
    difficulty: Difficulty,
    domain: Option<String>,
    success: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Difficulty {
    Level(i32),
    Rating(f64),
}

impl Mastery {
    const fn of(difficulty: Difficulty) -> Self {
        Self { difficulty, domain: None, success: 0.8 }
    }

    /// Of the items declared at this level, as hard on average as play has shown them to be.
    /// Retired and [suspect](crate::ItemReport::is_suspect) ones do not count.
    pub const fn of_level(level: i32) -> Self {
        Self::of(Difficulty::Level(level))
    }

    /// Of an item with this rating.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000.
    pub fn of_rating(rating: f64) -> Result<Self, Error> {
        Ok(Self::of(Difficulty::Rating(check::rating(rating)?)))
    }

    /// Goes by the learner's skill in one domain, less what they have
    /// [forgotten](crate::DomainReport::forgotten), and by that domain's items of the level.
    #[must_use]
    pub fn in_domain(self, domain: impl AsRef<str>) -> Self {
        Self { domain: Some(domain.as_ref().into()), ..self }
    }

    /// Sets the success rate that counts as mastery.
    ///
    /// # Errors
    /// If `rate` is not from 0.01 to 0.99.
    pub fn with_success(self, rate: f64) -> Result<Self, Error> {
        Ok(Self { success: check::within("the success rate", rate, TARGETS.0, TARGETS.1)?, ..self })
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// The chance that the learner's true skill reaches this standard. For a level, it takes time in
    /// proportion to the bank.
    ///
    /// # Errors
    /// If no item belongs to the domain, or none there that counts has the level. Also if
    /// `now` is at the end of the range of times.
    pub fn chance_of_mastery(
        &self,
        learner: &Learner<M>,
        mastery: &Mastery,
        now: Timestamp,
    ) -> Result<Probability, Error> {
        let (domain, now) = (mastery.domain.as_deref(), check::time(now)?);
        let key = domain.map(|name| self.key_of_domain(name)).transpose()?;
        let (difficulty, doubt) = match mastery.difficulty {
            Difficulty::Rating(rating) => (rating, 0.0),
            Difficulty::Level(level) => self.mean_difficulty(level, domain)?,
        };
        let (opened, population) = (self.opened(learner), &self.calibration.population);
        let skill = self.model.rating(&opened, key, now);
        let forgotten = key
            .map_or(0.0, |key| self.model.refinements().forgotten(population, &opened, key, now).0);
        let needed = difficulty + Logits(logit(mastery.success)).points().0;
        let deviation = sqrt(skill.deviation() * skill.deviation() + doubt);
        Ok(Probability::saturating(normal_below((skill.rating() - forgotten - needed) / deviation)))
    }

    /// The mean rating of a level's items, and its variance.
    fn mean_difficulty(&self, level: i32, domain: Option<&str>) -> Result<(f64, f64), Error> {
        let (mut count, mut total, mut variance) = (0.0, 0.0, 0.0);
        for (number, item) in self.bank.items().iter().enumerate() {
            if item.level() != Some(level)
                || domain.is_some_and(|wanted| item.domains().all(|name| name != wanted))
            {
                continue;
            }
            let report = self.report(number);
            if !report.is_retired() && !report.is_suspect() {
                let difficulty = report.difficulty();
                (count, total) = (count + 1.0, total + difficulty.rating());
                variance += difficulty.deviation() * difficulty.deviation();
            }
        }
        let allowed = "that of an item in service, in the domain if one is named";
        check::that("the level", f64::from(level), count > 0.0, allowed)?;
        Ok((total / count, variance / (count * count)))
    }
}
