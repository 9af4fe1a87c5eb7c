use alloc::string::String;

use playfit_core::internal::check;
use playfit_core::internal::check::TARGETS;
use playfit_core::internal::math::{exp, logit, normal_below, sqrt};
use playfit_core::{Error, Logits, Points, Probability, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Outlook, Refinements};
use playfit_policy::Policy;

use crate::coach::Coach;
use crate::learner::Learner;
use crate::tuning::{ANSWERS_TO_TEST_DOMAIN, MASTERY_MARGIN, NO_TRANSFER};

/// A standard to reach: knowing a typical item of some difficulty 80% of the time, without guessing.
/// [The recipe](https://docs.rs/playfit/latest/playfit/guide/recipes_unlocking/index.html) unlocks topics by it.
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

    /// Mastery of the items that were declared at this level, which includes having memorised them.
    /// Retired and [suspect](crate::ItemReport::is_suspect) ones do not count.
    pub const fn of_level(level: i32) -> Self {
        Self::of(Difficulty::Level(level))
    }

    /// Mastery of items with this rating that the learner has not met.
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
    /// The chance that the learner's true skill reaches this standard. In a domain, it is under 0.95
    /// until they have given ten answers there. For a level, it takes time in proportion to the bank.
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
        let (opened, population) = (self.opened(learner), &self.calibration.population);
        let (skill, refinements) = (self.model.rating(&opened, key, now), self.model.refinements());
        let mut outlook = refinements.outlook(population, &opened, now);
        // Answers test the forecast, which is damped. The undamped lead overstates success on a stretched scale.
        let (log_odds, doubt) = match mastery.difficulty {
            Difficulty::Level(level) => self.forecast_on_level(&mut outlook, level, domain)?,
            Difficulty::Rating(rating) => {
                let lost =
                    key.map_or(0.0, |key| refinements.forgotten(population, &opened, key, now).0);
                outlook.focus(key.as_slice());
                let lead = Points(skill.rating() - lost - rating);
                (lead * f64::from(outlook.strength().damping()), 0.0)
            }
        };
        let surplus = log_odds - Logits(logit(mastery.success)).points();
        let deviation = sqrt(skill.deviation() * skill.deviation() + doubt);
        let chance = normal_below(surplus.0 / deviation - MASTERY_MARGIN);
        let untested =
            |key| exp(-f64::from(self.answers_in(learner, key)) / ANSWERS_TO_TEST_DOMAIN);
        Ok(Probability::saturating(chance.min(1.0 - NO_TRANSFER * key.map_or(0.0, untested))))
    }

    /// The learner's mean log-odds on a level's items, and the variance of those items' mean rating.
    fn forecast_on_level(
        &self,
        outlook: &mut impl Outlook<M::Item>,
        level: i32,
        domain: Option<&str>,
    ) -> Result<(Points, f64), Error> {
        let (mut count, mut total, mut variance) = (0.0, 0.0, 0.0);
        for (number, item) in self.bank.items().iter().enumerate() {
            let is_in_domain = || domain.is_none_or(|it| item.domains().any(|name| name == it));
            let report =
                (item.level() == Some(level) && is_in_domain()).then(|| self.report(number));
            if let Some(report) = report.filter(|it| !it.is_retired() && !it.is_suspect()) {
                let (view, deviation) = (self.view(number), report.difficulty().deviation());
                outlook.focus(view.domains);
                (count, total) = (count + 1.0, total + outlook.log_odds(&view).0);
                variance += deviation * deviation;
            }
        }
        let allowed = "that of an item in service, in the domain if one is named";
        check::that("the level", f64::from(level), count > 0.0, allowed)?;
        Ok((Logits(total / count).points(), variance / (count * count)))
    }
}
