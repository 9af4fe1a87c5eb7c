//! The state of one search for an item, and how it weighs the items that it meets.
//!
//! [`pick`] decides where to look, [`sweep`] looks along a shelf, and the
//! [rule](crate::choice::rule) chooses among what they found.

mod pick;
mod scope;
mod sweep;

use playfit_bank::Item;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_core::{Key, Logits, Points, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Outlook, Refinements};
use playfit_policy::Policy;

use self::scope::Scope;
use crate::calibration::ItemRecord;
use crate::choice::aiming::Gauge;
use crate::choice::rule::{Demand, Offer, Shortlist};
use crate::choice::{Meeting, RepeatCost, Repeats, Request};
use crate::coach::Coach;
use crate::index::Group;
use crate::learner::Learner;
use crate::tuning::{EARLY_REVIEW_COST, LOOKS_PER_BUCKET, RESERVED_COST, TIE, USUAL_PENALTY};

/// Who asks for a turn, and for what.
pub(crate) struct Query<'a, M: LearnerModel> {
    pub learner: &'a Learner<M>,
    /// The learner's skill, completed if it came from an old save.
    pub skill: &'a M::Skill,
    pub request: &'a Request,
    pub now: Timestamp,
    pub demand: Demand,
    /// The learner's answers in the sitting that this turn belongs to.
    pub answers_in_sitting: u32,
    /// How many of their latest open turns are on the worksheet that this turn belongs to.
    pub turns_on_sheet: u32,
}

pub(crate) struct Search<'a, M: LearnerModel, P, O, F, R: ?Sized> {
    coach: &'a Coach<M, P>,
    query: Query<'a, M>,
    scope: Scope<'a>,
    filter: F,
    rng: &'a mut R,
    /// The rule for repeats, and whether it is a looser one than the coach's.
    repeats: Repeats,
    is_relaxed: bool,
    /// Whether an item may stand on one worksheet twice.
    allows_duplicates: bool,
    repeat_cost: RepeatCost,
    looks_per_bucket: u32,
    /// How much easier than the aim the ideal item is.
    lean: Points,
    shortlist: Shortlist<usize>,
    /// How far from the ideal a harder and an easier item may lie, and still improve the shortlist.
    reach: [Points; 2],
    /// The most that `reach` may be.
    horizon: Points,
    /// Within this of the ideal, even a costly item is worth asking about, to disprove a shortfall.
    disproof: Points,
    /// A penalty of up to this is not worth searching further to avoid.
    usual_penalty: Points,
    /// The domains that the outlook and the gauge are for.
    focus: &'a [Key],
    outlook: O,
    gauge: Gauge,
    /// The last guessing floor met, and the log-odds that give the aim above it.
    wanted: (f64, Logits<f64>),
}

impl<'a, M, P, O, F, R> Search<'a, M, P, O, F, R>
where
    M: LearnerModel,
    P: Policy,
    O: Outlook<M::Item>,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    /// `focus` has the domains where the search begins, and `items` is the number of items that it may
    /// choose from.
    #[inline(always)]
    fn new(
        coach: &'a Coach<M, P>,
        query: Query<'a, M>,
        (focus, items): (&'a [Key], f32),
        mut outlook: O,
        filter: F,
        rng: &'a mut R,
    ) -> Self {
        outlook.focus(focus);
        let profile = &query.learner.profile;
        let met =
            profile.usage.met.len().max(coach.model.refinements().met_items(query.skill).len());
        let mostly_repeats = profile.answers as usize > 2 * met;
        let unseen_share = 1.0 - met as f32 / coach.bank.len() as f32;
        Self {
            coach,
            scope: Scope::of(query.request, &coach.options.sharing),
            filter,
            repeats: coach.options.repeats,
            is_relaxed: false,
            allows_duplicates: false,
            repeat_cost: RepeatCost::of(items),
            looks_per_bucket: (LOOKS_PER_BUCKET.0 / unseen_share.max(0.0)).min(LOOKS_PER_BUCKET.1)
                as u32,
            lean: query.demand.draw_lean(rng),
            rng,
            shortlist: Shortlist::EMPTY,
            reach: [Points(f64::INFINITY); 2],
            horizon: Points(f64::INFINITY),
            disproof: Points(0.0),
            usual_penalty: if mostly_repeats { USUAL_PENALTY } else { Points(0.0) },
            focus,
            gauge: Gauge::new(outlook.strength()),
            outlook,
            wanted: (f64::NAN, Logits(0.0)),
            query,
        }
    }

    #[inline]
    fn add(&mut self, offer: Offer<usize>) {
        self.shortlist.add(offer);
        self.look_within(self.horizon);
    }

    /// Sets the horizon, and from it and the shortlist how far from the ideal the search still looks.
    #[inline(always)]
    fn look_within(&mut self, horizon: Points) {
        let costs = self.shortlist.costs_to_beat(self.usual_penalty);
        self.reach = costs.map(|cost| if cost < horizon { cost } else { horizon });
        let is_thorough = horizon.0.is_infinite();
        self.disproof = if is_thorough { self.shortlist.miss_to_beat() - TIE } else { Points(0.0) };
        self.horizon = horizon;
    }

    /// Begins again, for an item that is this much easier than the one sought so far.
    fn aim_further(&mut self, by: Points) {
        (self.lean, self.shortlist) = (self.lean + by, Shortlist::EMPTY);
        self.look_within(Points(f64::INFINITY));
    }

    #[inline(always)]
    fn is_unbeatable(&self) -> bool {
        self.reach.iter().all(|reach| reach.0 <= 0.0)
    }

    #[inline(always)]
    fn any_of(&mut self, count: usize) -> usize {
        if count > 1 { sample::index(self.rng, count) } else { 0 }
    }

    #[inline(always)]
    fn focus_on(&mut self, domains: &'a [Key]) {
        let is_same = self.focus.len() == domains.len()
            && self.focus.iter().zip(domains).all(|(a, b)| a == b);
        if !is_same {
            self.refocus(domains);
        }
    }

    #[inline(never)]
    fn refocus(&mut self, domains: &'a [Key]) {
        self.outlook.focus(domains);
        (self.focus, self.gauge) = (domains, Gauge::new(self.outlook.strength()));
    }

    #[inline(always)]
    fn wanted(&mut self, guess_floor: f64) -> Logits<f64> {
        if self.wanted.0 != guess_floor {
            self.wanted = (guess_floor, self.query.demand.wanted(guess_floor));
        }
        self.wanted.1
    }

    /// The latest time that the learner answered an item.
    #[inline(always)]
    fn meeting(&self, item: usize) -> Option<Meeting> {
        let (Query { learner, skill, answers_in_sitting, .. }, coach) = (&self.query, self.coach);
        let ItemRecord { key, resets, .. } = coach.calibration.items[item];
        if let Some(answers_since) = learner.profile.answers_since(key) {
            return Some(Meeting::new(answers_since, *answers_in_sitting));
        }
        coach
            .model
            .refinements()
            .answers_since(skill, key, resets)
            .map(|answers_since| Meeting::new(answers_since, 0))
    }

    /// An item in an open turn counts as met just now.
    #[inline(always)]
    fn reservation(&self, item: Key) -> Option<Meeting> {
        let answers_since = self.query.learner.open.turns_since(item, self.query.now)?;
        Some(Meeting { answers_since, is_in_sitting: true })
    }

    /// The penalty for the learner having had an item. It is `None` if the item may not come again yet.
    #[inline(always)]
    fn penalty(&self, item: usize, group: &Group) -> Option<Points> {
        if group.has_templates {
            return Some(Points(0.0));
        }
        let key = self.coach.calibration.items[item].key;
        let mut cost = self
            .meeting(item)
            .map_or(Some(Points(0.0)), |met| self.repeats.cost(met, self.repeat_cost))?;
        if self.repeats == Repeats::Review
            && self.query.learner.profile.usage.cards.get(key).is_some()
        {
            cost = cost + EARLY_REVIEW_COST;
        }
        let Some(open) = self.reservation(key) else { return Some(cost) };
        let is_duplicate = open.answers_since < self.query.turns_on_sheet
            && !self.allows_duplicates
            && !matches!(self.repeats, Repeats::After(_));
        self.repeats
            .cost(open, self.repeat_cost)
            .filter(|_| !is_duplicate)
            .map(|cost| cost + RESERVED_COST)
    }

    #[inline(always)]
    fn passes_filter(&mut self, item: usize) -> bool {
        (self.filter)(&self.coach.bank.items()[item])
    }

    /// Whether the caller can use an item that was not found on a shelf.
    fn is_allowed(&mut self, item: usize) -> bool {
        let Coach { index, calibration, .. } = self.coach;
        !index.is_retired(item)
            && self.scope.allows(&index.topic_of(item).keys)
            && self.query.request.allows_item(calibration.items[item].key)
            && self.passes_filter(item)
    }

    /// Asks the model about an item.
    #[inline(never)]
    fn offer(&mut self, item: usize, group: &Group, penalty: Points) -> Offer<usize> {
        let (coach, guess_floor) = (self.coach, group.guess_floor);
        self.focus_on(&coach.index.topics[group.topic as usize].keys);
        let view = coach.view(item);
        let log_odds = self.outlook.log_odds(&view);
        let wanted = self.wanted(guess_floor);
        let (demand, too_easy_by) =
            (self.query.demand, self.gauge.too_easy_by(log_odds, wanted) - self.lean);
        let is_unseen = penalty == Points(0.0) && !group.has_templates;
        let penalty = if is_unseen { demand.cost_of_unseen(too_easy_by) } else { penalty };
        Offer {
            item,
            log_odds,
            guess_floor,
            too_easy_by,
            penalty: penalty + demand.cost_of_guessing(guess_floor),
        }
    }

    /// The offer of an item that was not found on a shelf, if it may be served.
    fn offer_if_allowed(&mut self, item: usize) -> Option<Offer<usize>> {
        let group = self.coach.index.group_of(item);
        let penalty = self.penalty(item, group).filter(|_| self.is_allowed(item))?;
        Some(self.offer(item, group, penalty))
    }
}
