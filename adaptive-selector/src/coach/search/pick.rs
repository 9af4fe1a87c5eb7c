//! Where a search looks: at reviews that are due, in the domain whose turn it is, and further afield
//! when that has nothing suitable.

use playfit_bank::Item;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_core::{Key, Points, Shortfall};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Outlook, Refinements};
use playfit_policy::Policy;

use super::scope::Scope;
use super::sweep::Sought;
use super::{Query, Search};
use crate::choice::rule::{Offer, Pick};
use crate::choice::{Reason, Repeats};
use crate::coach::Coach;
use crate::coach::options::Sharing;
use crate::index::Domain;
use crate::tuning::*;

/// The domain in which a search begins.
#[derive(Clone, Copy)]
struct Lead<'a> {
    domain: &'a Domain,
    /// If this is set, the domain is owed this turn however badly its items suit, for this reason.
    reason: Option<Reason>,
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Searches for the item to serve. It is `None` if no item meets the query.
    #[inline]
    pub(crate) fn pick<'a, R: Rng + ?Sized>(
        &'a self,
        query: Query<'a, M>,
        filter: impl FnMut(&Item) -> bool,
        rng: &'a mut R,
    ) -> Option<Pick<usize>> {
        let lead = self.lead(&query, rng)?;
        let items = if lead.reason.is_some() { lead.domain.items } else { self.bank.len() as f64 };
        let start = (lead.domain.key.as_slice(), items as f32);
        let refinements = self.model.refinements();
        let outlook = refinements.outlook(&self.calibration.population, query.skill, query.now);
        Search::new(self, query, start, outlook, filter, rng).pick(lead)
    }

    #[inline]
    fn lead<R: Rng + ?Sized>(&self, query: &Query<'_, M>, rng: &mut R) -> Option<Lead<'_>> {
        let (index, learner) = (&self.index, query.learner);
        let scope = Scope::of(query.request, &self.options.sharing);
        let (domain, reason) = match scope {
            Scope::Mix(mix) => {
                (scope.domain(index, mix.position_for(learner.next_turn))?, Some(Reason::DomainMix))
            }
            _ if self.options.sharing == Sharing::WeakestFirst => {
                (self.weakest_domain(query, scope, rng)?, Some(Reason::WeakestDomain))
            }
            Scope::Requested(request) => {
                let place = request.rota().map_or(0, |rota| learner.place_in(rota) as usize);
                (scope.domain(index, place % scope.len(index))?, Some(Reason::NearestToAim))
            }
            Scope::All if index.domains.len() == 1 => {
                (&index.domains[0], Some(Reason::NearestToAim))
            }
            Scope::All => {
                let domains = &index.topic_of(sample::index(rng, self.bank.len())).domains;
                (&index.domains[domains[sample::index(rng, domains.len())] as usize], None)
            }
        };
        Some(Lead { domain, reason })
    }

    /// The domain with the lowest rating after noise. Untried domains all have the same rating, so only
    /// a few of them are drawn.
    fn weakest_domain<R: Rng + ?Sized>(
        &self,
        &Query { learner, skill, now, .. }: &Query<'_, M>,
        scope: Scope<'_>,
        rng: &mut R,
    ) -> Option<&Domain> {
        let (index, count) = (&self.index, scope.len(&self.index));
        let refinements = self.model.refinements();
        let tried = refinements.tried_domains(skill).chain(learner.profile.usage.domains.keys());
        let tried = tried.filter(|&key| scope.allows(&[key]));
        let start = sample::index(rng, count);
        let untried = (0..count.min(UNTRIED_DOMAINS))
            .filter_map(|step| scope.domain(index, (start + step) % count))
            .filter(|domain| domain.key.is_none_or(|key| self.answers_in(learner, key) == 0));
        let blurred = tried.filter_map(|key| index.domain_with(key)).chain(untried).map(|domain| {
            let skill = self.model.rating(skill, domain.key, now);
            (skill.rating() + WEAKEST_BLUR * skill.deviation() * sample::normal(rng), domain)
        });
        let weakest = blurred.min_by(|a, b| a.0.total_cmp(&b.0));
        weakest.map(|(_, domain)| domain).or_else(|| scope.domain(index, start))
    }
}

impl<'a, M, P, O, F, R> Search<'a, M, P, O, F, R>
where
    M: LearnerModel,
    P: Policy,
    O: Outlook<M::Item>,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    #[inline]
    fn pick(&mut self, lead: Lead<'a>) -> Option<Pick<usize>> {
        let goal = self.query.request.goal;
        if goal.is_test() && self.repeats == Repeats::WhenNeeded {
            // A second answer to an item tells little.
            self.repeats = Repeats::NextSitting;
        }
        let strictest = self.repeats;
        if strictest == Repeats::Review
            && !goal.is_test()
            && let Some(offer) = self.due_review()
        {
            return Some(Pick::unaimed(offer, Reason::Review));
        }
        if let Some(offer) = self.explore(lead) {
            return Some(Pick::unaimed(offer, Reason::Calibrating));
        }

        // A worksheet has an item twice only when the usual rule leaves no other.
        let [first, usual, last] = strictest.with_fallbacks();
        let mut rules = [(first, false), (usual, false), (usual, true), (last, true)].into_iter();
        let reason = loop {
            (self.repeats, self.allows_duplicates) = rules.next()?;
            if let Some(reason) = self.fill_shortlist(lead) {
                break if goal.is_test() { Reason::MostTelling } else { reason };
            }
            self.is_relaxed = true;
        };
        let pick @ Pick { offer, shortfall, .. } = self.shortlist.choose(self.query.demand)?;
        if let Some(offer) = shortfall.and_then(|it| self.probe_order(lead, it)) {
            return Some(Pick { shortfall, ..Pick::unaimed(offer, Reason::Calibrating) });
        }
        let is_repeat = offer.penalty > Points(0.0) && {
            let key = self.coach.calibration.items[offer.item].key;
            let meeting = self.reservation(key).or_else(|| self.meeting(offer.item));
            self.is_relaxed || meeting.is_some_and(|it| strictest.counts_as_repeat(it))
        };
        Some(Pick { reason: if is_repeat { Reason::Repeated } else { reason }, ..pick })
    }

    /// The item that has been due the longest, of those that the caller can use.
    fn due_review(&mut self) -> Option<Offer<usize>> {
        let Query { learner, now, .. } = self.query;
        let mut oldest = None;
        for (key, card) in learner.profile.usage.cards.iter() {
            let meeting = || self.meeting(self.coach.bank.find(key)?);
            let answers_since = || meeting().map_or(u32::MAX, |met| met.answers_since);
            if card.is_due(now, answers_since)
                && oldest.is_none_or(|(due, _)| card.due() < due)
                && !learner.open.has_given_today(key, now)
                && let Some(item) = self.coach.bank.find(key)
                && !self.coach.index.group_of(item).has_templates
                && self.is_allowed(item)
            {
                oldest = Some((card.due(), item));
            }
        }
        oldest.map(|(_, item)| self.offer(item, self.coach.index.group_of(item), Points(0.0)))
    }

    /// On a share of turns, an unrated item that could well be right for this learner.
    #[inline]
    fn explore(&mut self, lead: Lead<'a>) -> Option<Offer<usize>> {
        let coach = self.coach;
        let unrated = &coach.index.unrated;
        if unrated.is_empty()
            || !coach.explores(self.query.request.goal)
            || sample::unit(self.rng) >= coach.policy.exploration().get()
        {
            return None;
        }
        // Items are drawn from ever shorter tails of the list, so that a few new ones are found among
        // many old ones.
        let spans = core::iter::successors(Some(unrated.len()), |span| Some(span / 2));
        spans.take_while(|&span| span > 0).find_map(|span| {
            let item = unrated[unrated.len() - 1 - sample::index(self.rng, span)] as usize;
            if coach.calibration.items[item].answers >= CALIBRATING_ANSWERS
                || self.meeting(item).is_some_and(|met| met.is_in_sitting)
                || !self.may_stand_in(item, lead)
            {
                return None;
            }
            let reach = Points(coach.difficulty(item).deviation()) * CALIBRATING_REACH;
            let offer = self.offer_if_allowed(item)?;
            let miss = (offer.log_odds - self.wanted(offer.guess_floor)).points().abs();
            (miss + offer.penalty <= reach).then_some(offer)
        })
    }

    /// Whether serving this item gives the lead domain what it is owed.
    fn may_stand_in(&self, item: usize, lead: Lead<'a>) -> bool {
        let keys = &self.coach.index.topic_of(item).keys;
        lead.reason.is_none() || lead.domain.key.map_or(keys.is_empty(), |key| keys.contains(&key))
    }

    /// On a share of turns under a lasting shortfall, an item from the other end of the bank.
    #[cold]
    fn probe_order(&mut self, lead: Lead<'a>, shortfall: Shortfall) -> Option<Offer<usize>> {
        let coach = self.coach;
        if !coach.explores(self.query.request.goal) || self.is_relaxed {
            return None;
        }
        let (lasting, spread) =
            ((shortfall, self.query.demand.balance), Points(coach.bank.spread()));
        let reach = coach.calibration.order.probe(
            lasting,
            self.query.learner.profile.jump,
            spread,
            self.rng,
        )?;
        self.aim_further(self.shortlist.cheapest()?.too_easy_by + reach);
        self.fill_shortlist(lead)?;
        let offer = *self.shortlist.cheapest()?;
        coach.level_of(coach.index.group_of(offer.item))?.is_untested().then_some(offer)
    }

    /// Fills the shortlist, and returns the reason for the domain that it came from. It is `None` if no
    /// item may be served.
    #[inline]
    fn fill_shortlist(&mut self, lead: Lead<'a>) -> Option<Reason> {
        self.search_from(lead);
        if self.shortlist.cheapest().is_some() {
            return lead.reason.or(Some(Reason::NearestToAim));
        }
        let (index, count) = (&self.coach.index, self.scope.len(&self.coach.index));
        if lead.reason.is_none() || count == 1 {
            return None;
        }
        // The domain that was owed the turn has run out, so another takes it.
        if self.query.request.items.is_empty() {
            let start = self.any_of(count);
            for at in (start..count).chain(0..start) {
                self.search_from(Lead { domain: self.scope.domain(index, at)?, ..lead });
                if self.shortlist.cheapest().is_some() {
                    break;
                }
            }
        } else {
            self.search_requested_items(Lead { reason: None, ..lead });
        }
        self.shortlist.cheapest().map(|_| Reason::NearestToAim)
    }

    #[inline]
    fn search_from(&mut self, lead: Lead<'a>) {
        if !self.query.request.items.is_empty() {
            return self.search_requested_items(lead);
        }
        let (mut shelf, mut focus) = (&lead.domain.shelf, lead.domain.key.as_slice());
        self.focus_on(focus);
        self.sweep(shelf, Sought::Ideal);
        if lead.reason.is_none() && !self.shortlist.is_good_enough() {
            (shelf, focus) = (&self.coach.index.whole, &[]);
            self.focus_on(focus);
            self.sweep(shelf, Sought::Ideal);
        }
        if !self.shortlist.has_suitable() {
            self.focus_on(focus);
            self.sweep(shelf, Sought::Any);
        }
        // A shelf sorts items with no regard to what this learner remembers. If their memory matters,
        // the sweeps above may have missed unseen items, which are harder for them, and met items,
        // which can lie anywhere.
        let is_familiar = self.outlook.familiarity().abs() > TIE;
        if !self.shortlist.has_suitable() || (is_familiar && !self.is_unbeatable()) {
            self.focus_on(focus);
            self.sweep(shelf, Sought::Unseen);
        }
        if !self.shortlist.has_suitable() {
            self.sample_met_items(lead);
        }
    }

    fn sample_met_items(&mut self, lead: Lead<'a>) {
        let (model, Query { learner, skill, .. }) = (self.coach.model.refinements(), &self.query);
        let (met, skill, mut asked) = (&learner.profile.usage.met, *skill, 0);
        let all = || model.met_items(skill).chain(met.keys());
        let count = model.met_items(skill).len() + met.len();
        for key in all().skip(self.any_of(count)).chain(all()).take(count.min(LOOKS_AT_MET)) {
            asked += usize::from(self.consider(key, lead));
            if asked == ASKED_OF_MET {
                return;
            }
        }
    }

    fn search_requested_items(&mut self, lead: Lead<'a>) {
        let items = &self.query.request.items;
        let (before, after) = items.split_at(self.any_of(items.len()));
        for &(key, _) in after.iter().chain(before) {
            self.consider(key, lead);
            if self.is_unbeatable() {
                return;
            }
        }
    }

    /// Adds the item with this key to the shortlist if it may be served, and says whether it may.
    fn consider(&mut self, key: Key, lead: Lead<'a>) -> bool {
        let item = self.coach.bank.find(key).filter(|&item| self.may_stand_in(item, lead));
        item.and_then(|item| self.offer_if_allowed(item)).map(|offer| self.add(offer)).is_some()
    }
}
