//! Where to search: which domain, whether to explore, and what to do when every item is used.

use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;

use super::aiming::wanted_log_odds;
use super::index::Domain;
use super::scope::{Scope, position_of};
use super::search::Search;
use crate::choice::Policy;
use crate::coach::options::Sharing;
use crate::items::Item;
use crate::learner::Reason;
use crate::model::LearnerModel;
use crate::model::tuning::*;
use crate::model::units::{LogOdds, Points};

/// An item's number, the log-odds on it, and why it was chosen.
type Pick = (usize, LogOdds, Reason);

impl<'a, M, P, F, R> Search<'a, M, P, F, R>
where
    M: LearnerModel,
    P: Policy,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    pub fn choose(&mut self) -> Option<Pick> {
        let items = self.coach.bank.len();
        let all_used = self.cooldown == u32::MAX
            && !self.is_new_sitting
            && self.learner.profile.usage.used.len() >= items;
        if !all_used && let Some(pick) = self.explore().or_else(|| self.nearest_unused()) {
            return Some(pick);
        }
        self.only_unseen = false;
        self.coach.options.repeats.fallbacks(items).find_map(|cooldown| {
            self.cooldown = cooldown;
            self.nearest().map(|(item, log_odds, _)| (item, log_odds, Reason::Repeated))
        })
    }

    /// Now and then, an unrated item that could well be right for this learner.
    fn explore(&mut self) -> Option<Pick> {
        let coach = self.coach;
        let unrated = &coach.index.unrated;
        if unrated.is_empty()
            || !coach.explores(self.request.goal)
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
                || !self.scope().holds(coach.index.topic_of(item))
                || !self.may_serve(item, group)
            {
                return None;
            }
            let log_odds = coach.log_odds(self.skill, item, self.now);
            let miss = (log_odds - wanted_log_odds(self.aim, group.guess_floor)).points().abs();
            let reach = Points(coach.difficulty(item).deviation()) * CALIBRATING_REACH;
            (miss <= reach).then_some((item, log_odds, Reason::Calibrating))
        })
    }

    /// An item from an earlier sitting has to beat the unseen ones by a margin.
    #[inline]
    fn nearest_unused(&mut self) -> Option<Pick> {
        let unseen = self.nearest();
        if !self.only_unseen || self.best_miss <= SEEN_HANDICAP {
            return unseen;
        }
        self.best_miss = self.best_miss - SEEN_HANDICAP;
        self.only_unseen = false;
        let (item, log_odds, reason) = self.nearest()?;
        if self.learner.profile.usage.seen.get(self.coach.calibration.items[item].key).is_some() {
            return Some((item, log_odds, Reason::Repeated));
        }
        unseen.filter(|pick| pick.0 == item).or(Some((item, log_odds, reason)))
    }

    /// The nearest item of the domain whose turn it is, or else of the others.
    fn nearest(&mut self) -> Option<Pick> {
        let (index, scope) = (&self.coach.index, self.scope());
        let (first, preferred) = self.first_domain()?;
        self.search_domain(scope.domain(index, first)?);
        if let Some((best, reason)) = self.best.zip(preferred) {
            return Some((best.item, best.log_odds, reason));
        }
        for other in (first + 1..scope.len(index)).chain(0..first) {
            if self.is_satisfied() {
                break;
            }
            self.search_domain(scope.domain(index, other)?);
        }
        let reason =
            if self.request.goal.is_test() { Reason::MostTelling } else { Reason::NearestToAim };
        self.best.map(|best| (best.item, best.log_odds, reason))
    }

    /// Begins with a topic drawn by its share of the domain.
    fn search_domain(&mut self, domain: &Domain) {
        let (topics, mut first) = (&self.coach.index.topics, 0);
        if domain.topics.len() > 1 {
            let weights = domain.topics.iter().map(|&it| topics[it as usize].items_per_domain());
            first = position_of(domain.items * sample::unit(self.rng), weights);
        }
        for &topic in domain.topics[first..].iter().chain(&domain.topics[..first]) {
            self.search(&topics[topic as usize]);
            if self.is_satisfied() {
                return;
            }
        }
    }

    /// Where in the scope to look first, with a reason if any item from there will do.
    fn first_domain(&mut self) -> Option<(usize, Option<Reason>)> {
        let (coach, scope) = (self.coach, self.scope());
        let index = &coach.index;
        match (&coach.options.sharing, scope) {
            (_, Scope::Mix(_)) => {
                Some((scope.draw(index, sample::unit(self.rng)), Some(Reason::DomainMix)))
            }
            (Sharing::WeakestFirst, _) => {
                let domains = (0..scope.len(index)).filter_map(|at| scope.domain(index, at));
                let blurred = domains.map(|domain| self.blurred_skill(domain));
                let (weakest, _) = blurred.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
                Some((weakest, Some(Reason::WeakestDomain)))
            }
            _ if scope.len(index) == 1 => Some((0, None)),
            (_, Scope::Requested(_)) => Some((scope.draw(index, sample::unit(self.rng)), None)),
            (_, Scope::All) => {
                let domains = &index.topic_of(sample::index(self.rng, coach.bank.len())).domains;
                let at = if domains.len() > 1 { sample::index(self.rng, domains.len()) } else { 0 };
                Some((domains[at] as usize, None))
            }
        }
    }

    fn blurred_skill(&mut self, domain: &Domain) -> f64 {
        let skill = self.coach.model.rating(self.skill, domain.key, self.now);
        skill.rating() + WEAKEST_BLUR * skill.deviation() * sample::normal(self.rng)
    }

    #[inline]
    fn scope(&self) -> Scope<'a> {
        Scope::of(self.request, &self.coach.options.sharing)
    }
}
