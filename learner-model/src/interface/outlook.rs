//! A learner as a search for an item sees them.

use playfit_core::internal::math::{logistic, logit};
use playfit_core::{Key, Logits, Points, Probability, Timestamp};

use super::{GroupErrors, ItemView, LearnerModel};
use crate::effect::Effect;

/// One learner at one instant. A search asks about many items, so an outlook does the work that
/// they share only once. `I` is the model's state for an item.
pub trait Outlook<I> {
    /// Prepares for items in these domains. A coach calls it before any other method.
    fn focus(&mut self, domains: &[Key]);

    /// The learner's side of the log-odds on an item that they have not met. It tells the search at
    /// which difficulty to look.
    fn strength(&self) -> Effect;

    /// The log-odds that the learner knows the answer, which leaves out lucky guesses.
    fn log_odds(&self, item: &ItemView<'_, I>) -> Logits<f64>;

    /// Where the items of a group with these errors lie on the scale.
    fn placement(&self, _: GroupErrors) -> Placement {
        Placement { offset: Points(0.0), factor: 1.0 }
    }

    /// How much easier the learner's latest items were because they had met them before.
    fn familiarity(&self) -> Points {
        Points(0.0)
    }
}

/// Gives an item's whole difficulty as `offset + factor × d`, where `d` is its
/// [own difficulty](super::Refinements::own_difficulty).
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// What its group adds.
    pub offset: Points,
    /// How much the scale is stretched.
    pub factor: f64,
}

/// The chance of a right answer, from the log-odds of knowing it and the chance of a blind guess.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn chance_at(log_odds: Logits<f64>, guess_floor: f64) -> Probability {
    Probability::saturating(guess_floor + (1.0 - guess_floor) * logistic(log_odds.0))
}

/// The log-odds of a chance, which are finite even if it is 0 or 1.
pub(crate) fn finite_log_odds(chance: f64) -> Logits<f64> {
    Logits(logit(chance.clamp(1e-15, 1.0 - 1e-15)))
}

/// The default outlook, which asks the model afresh about each item.
pub(super) struct Asking<'a, M: LearnerModel> {
    pub model: &'a M,
    pub population: &'a M::Population,
    pub skill: &'a M::Skill,
    pub now: Timestamp,
    /// The learner's mean rating in the domains of the focus.
    pub rating: Points,
}

impl<M: LearnerModel> Outlook<M::Item> for Asking<'_, M> {
    fn focus(&mut self, domains: &[Key]) {
        let rating = |domain| self.model.rating(self.skill, domain, self.now).rating();
        self.rating = Points(match domains.len() {
            0 => rating(None),
            count => domains.iter().map(|&domain| rating(Some(domain))).sum::<f64>() / count as f64,
        });
    }

    fn strength(&self) -> Effect {
        Effect::new(self.rating.logits().0, 0.0)
    }

    fn log_odds(&self, item: &ItemView<'_, M::Item>) -> Logits<f64> {
        let chance = self.model.predict(self.population, self.skill, item, self.now);
        let floor = item.guess_floor.get();
        finite_log_odds((chance.get() - floor) / (1.0 - floor).max(f64::EPSILON))
    }
}
