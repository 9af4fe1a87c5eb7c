//! Where to search: which domain, whether to explore, and what to do when every item is used.

use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;

use super::index::Topic;
use super::search::{Search, wanted_log_odds};
use crate::choice::Policy;
use crate::coach::options::Sharing;
use crate::items::Item;
use crate::learner::Reason;
use crate::model::LearnerModel;
use crate::model::tuning::{
    CALIBRATING_ANSWERS, CALIBRATING_REACH, LONGEST_FALLBACK_COOLDOWN, WEAKEST_BLUR,
};
use crate::model::units::{Logits, Points};

/// An item's number, the log-odds on it, and why it was chosen.
type Pick = (usize, Logits, Reason);

impl<M, P, F, R> Search<'_, M, P, F, R>
where
    M: LearnerModel,
    P: Policy,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    pub fn choose(&mut self) -> Option<Pick> {
        let items = self.coach.bank.len();
        let all_used = self.cooldown == u32::MAX && self.learner.items_used() >= items;
        if let Some(pick) = (!all_used).then(|| self.explore().or_else(|| self.nearest())).flatten()
        {
            return Some(pick);
        }
        let longest = LONGEST_FALLBACK_COOLDOWN.min(items as u32 / 3);
        for cooldown in [longest, 1, 0] {
            if cooldown < self.cooldown {
                self.cooldown = cooldown;
                if let Some((item, log_odds, _)) = self.nearest() {
                    return Some((item, log_odds, Reason::Repeated));
                }
            }
        }
        None
    }

    /// Now and then, an unrated item that could well be right for this learner.
    fn explore(&mut self) -> Option<Pick> {
        let coach = self.coach;
        let unrated = &coach.index.unrated;
        if unrated.is_empty()
            || !coach.explores()
            || sample::unit(self.rng) >= coach.policy.exploration().get()
        {
            return None;
        }
        // Ever shorter tails of the list, so that a few new items are found among many old ones.
        let spans = core::iter::successors(Some(unrated.len()), |span| Some(span / 2));
        spans.take_while(|&span| span > 0).find_map(|span| {
            let item = unrated[unrated.len() - 1 - sample::index(self.rng, span)] as usize;
            let group = coach.index.group_of(item);
            if coach.calibration.items[item].answers >= CALIBRATING_ANSWERS
                || coach.index.is_retired(item)
                || !self.is_in_mix(group.topic as usize)
                || !self.may_serve(item)
            {
                return None;
            }
            let log_odds = coach.log_odds(self.skill, item, self.now);
            let miss = (log_odds - wanted_log_odds(self.aim, group.guess_floor)).points().abs();
            let reach = Points(coach.difficulty(item).deviation()) * CALIBRATING_REACH;
            (miss <= reach).then_some((item, log_odds, Reason::Calibrating))
        })
    }

    /// The nearest item of the domain whose turn it is, or else of the others.
    fn nearest(&mut self) -> Option<Pick> {
        let topics = &self.coach.index.topics;
        let (first, preferred) = self.first_topic()?;
        self.search(&topics[first]);
        if let Some((best, reason)) = self.best.zip(preferred) {
            return Some((best.item, best.log_odds, reason));
        }
        for other in (first + 1..topics.len()).chain(0..first) {
            if self.is_satisfied() {
                break;
            }
            if self.is_in_mix(other) {
                self.search(&topics[other]);
            }
        }
        self.best.map(|best| (best.item, best.log_odds, Reason::NearestToAim))
    }

    /// Where to look first, with a reason if any item from there will do.
    fn first_topic(&mut self) -> Option<(usize, Option<Reason>)> {
        let coach = self.coach;
        let index = &coach.index;
        match &coach.options.sharing {
            Sharing::Any if index.topics.len() == 1 => Some((0, None)),
            Sharing::Any => {
                let item = sample::index(self.rng, coach.bank.len());
                Some((index.group_of(item).topic as usize, None))
            }
            Sharing::WeakestFirst => {
                let blurred = index.topics.iter().map(|topic| self.blurred_skill(topic));
                let (weakest, _) = blurred.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
                Some((weakest, Some(Reason::WeakestDomain)))
            }
            Sharing::Mix(mix) => {
                let total: f64 = mix.iter().map(|(_, weight)| weight).sum();
                let mut left = total * sample::unit(self.rng);
                let drawn = mix.iter().find(|(_, weight)| {
                    left -= weight;
                    left < 0.0
                });
                let topic = index.topic_named(&drawn.or(mix.last())?.0).ok()?;
                Some((topic, Some(Reason::DomainMix)))
            }
        }
    }

    fn blurred_skill(&mut self, topic: &Topic) -> f64 {
        let skill = self.coach.model.rating(self.skill, topic.domain, self.now);
        skill.rating() + WEAKEST_BLUR * skill.deviation() * sample::normal(self.rng)
    }

    fn is_in_mix(&self, topic: usize) -> bool {
        let Sharing::Mix(mix) = &self.coach.options.sharing else { return true };
        let name = self.coach.index.topics[topic].name.as_deref();
        mix.iter().any(|(wanted, _)| name == Some(wanted))
    }
}
