use playfit_core::{Estimate, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::Refinements;
use playfit_policy::Policy;

use crate::coach::Coach;
use crate::learner::Learner;

/// How one learner stands in one domain. See [`Coach::domain_reports`].
#[derive(Clone, Debug)]
pub struct DomainReport<'a> {
    name: &'a str,
    skill: Estimate,
    answers: u32,
    forgotten: f64,
}

impl<'a> DomainReport<'a> {
    /// The domain's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The rating and its interval, as [`Coach::skill_in`] gives them. With no answers it is only a
    /// guess from the other domains.
    pub fn skill(&self) -> Estimate {
        self.skill
    }

    /// The answers that the rating rests on. Zero means untried, or too long ago to be
    /// [remembered](Coach::set_memory).
    pub fn answers(&self) -> u32 {
        self.answers
    }

    /// How many points under that rating they are likely to be now, for lack of practice. It is zero
    /// until the game's players have shown that they forget domains.
    pub fn forgotten(&self) -> f64 {
        self.forgotten
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// The learner in each domain, in the order of [`domains`](Self::domains).
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, Item, Timestamp};
    ///
    /// let items = [Item::new("2 + 2").with_domain("add"), Item::new("2 x 3").with_domain("times")];
    /// let mut coach = Coach::new(Bank::new(items)?);
    /// let (mut learner, now) = (coach.new_learner(), Timestamp::ZERO);
    /// coach.record_item(&mut learner, "2 + 2", true, now)?;
    ///
    /// let reports = coach.domain_reports(&learner, now);
    /// let untried: Vec<_> = reports.filter(|it| it.answers() == 0).map(|it| it.name()).collect();
    /// assert_eq!(untried, ["times"]);
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    pub fn domain_reports<'a>(
        &'a self,
        learner: &Learner<M>,
        now: Timestamp,
    ) -> impl Iterator<Item = DomainReport<'a>> {
        let skill = self.opened(learner);
        self.keyed_domains().map(move |(key, name)| DomainReport {
            name,
            skill: self.model.rating(&skill, Some(key), now),
            answers: self.answers_in(learner, key),
            forgotten: self
                .model
                .refinements()
                .forgotten(&self.calibration.population, &skill, key, now)
                .0,
        })
    }
}
