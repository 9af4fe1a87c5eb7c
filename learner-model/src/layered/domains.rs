//! A learner's leads in an item's domains. With several, their mean counts.

use playfit_core::internal::check::clamped;
use playfit_core::{Key, Logits, Timestamp};

use super::history::{Count, DomainHistory};
use super::parameters::{Parameter, Parameters};
use super::recall::{Idleness, PerRecall, RECALLS, Stamp};
use super::skill::Skill;
use super::tracked::Tracked;
use super::{Layer, Layered};
use crate::effect::Effect;
use crate::interface::Response;
use crate::storage::Storage;
use crate::tuning::{HALF_PRACTISED_AFTER, STEADY_PRACTICE};

/// The mean of a learner's leads in some domains, and the weights of the time since they were practised.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    pub lead: Tracked<3>,
    pub recall: PerRecall,
}

impl Blend {
    pub const NONE: Self = Self { lead: Tracked::new(Effect::NONE), recall: [0.0; RECALLS] };
}

impl Tracked<3> {
    /// Adds `weight` times the difference between two means, and its square times that between the
    /// variances.
    #[inline]
    fn step(&mut self, weight: f32, from: &Self, to: &Self) {
        self.effect = Effect::new(
            self.effect.mean() + weight * (to.effect.mean() - from.effect.mean()),
            self.effect.variance()
                + weight * weight * (to.effect.variance() - from.effect.variance()),
        );
        for at in 0..3 {
            self.mean_slopes[at] += weight * (to.mean_slopes[at] - from.mean_slopes[at]);
            self.variance_slopes[at] +=
                weight * weight * (to.variance_slopes[at] - from.variance_slopes[at]);
        }
    }
}

/// The weight of the gain from one more answer in a domain. It has a quick part, which is the step in
/// `ln(1 + answers)`, and a steady part, which lasts for some hundreds of answers.
#[inline]
fn practice_from_one_more(answers: u32) -> f32 {
    let count = Count::of(answers);
    let steady = STEADY_PRACTICE * HALF_PRACTISED_AFTER / (HALF_PRACTISED_AFTER + answers as f32);
    count.plus(true).log_weight() - count.log_weight() + steady
}

impl<S: Storage> Skill<S> {
    #[inline]
    pub(super) fn lead_in(
        model: &Layered,
        known: Option<&DomainHistory>,
        parameters: &Parameters,
    ) -> Tracked<3> {
        let prior = model.variance(Layer::LearnerInDomain);
        let untried = || Tracked::unknown_by_first(DomainHistory::PARAMETERS, prior, parameters);
        known.map_or_else(untried, |known| known.lead)
    }

    #[inline]
    pub(super) fn blend(
        &self,
        model: &Layered,
        domains: &[Key],
        parameters: &Parameters,
        now: Timestamp,
    ) -> Blend {
        let mut blend = Blend::NONE;
        for &domain in domains {
            let (known, share) = (self.domains.get(domain), 1.0 / domains.len() as f32);
            blend.lead.step(share, &Blend::NONE.lead, &Self::lead_in(model, known, parameters));
            if let Some(known) = known {
                known.idleness().weigh(Stamp::of(now), share, &mut blend.recall);
            }
        }
        blend
    }

    /// Divides the change in the blend among the domains in proportion to their variances, and counts
    /// the answer as practice in each. It returns the change in the learner's mean lead over the bank.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn practise(
        &mut self,
        model: &Layered,
        domains: &[Key],
        [before, after]: [&Tracked<3>; 2],
        response: &Response<'_>,
    ) -> Logits {
        let mut change = 0.0;
        for (at, &domain) in domains.iter().enumerate() {
            let share =
                response.domain_shares.get(at).map_or(0.0, |&share| clamped(share, 0.0, 1.0));
            let known = self.domains.get(domain);
            let mut lead = Self::lead_in(model, known, &self.parameters);
            let (old, answers) = (lead.effect, known.map_or(0, |known| known.answers));
            let Idleness { at: practised_at, days: idle_days } = Idleness::after_practice(
                known.map(DomainHistory::idleness),
                Stamp::of(response.now),
            );
            let part = old.variance() / (domains.len() as f32 * before.effect.variance());
            lead.step(part.min(domains.len() as f32), before, after);

            let mut lead = lead.expanded(DomainHistory::PARAMETERS);
            lead.gain(Parameter::Practice, practice_from_one_more(answers), &self.parameters);
            lead.widen(
                Parameter::DomainDrift,
                model.variance(Layer::DomainDrift),
                &self.parameters,
            );
            change += share * (lead.effect.mean() - old.mean());

            let lead = lead.only(DomainHistory::PARAMETERS);
            let history = DomainHistory {
                lead,
                answers: answers.saturating_add(1),
                share,
                practised_at,
                idle_days,
            };
            self.domains.set_within(response.memory.domains, domain, history, |forgotten| {
                change -= forgotten.share * forgotten.lead.effect.mean();
            });
        }
        Logits(change)
    }
}
