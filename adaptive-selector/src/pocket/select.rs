//! Giving turns. With no index, a search asks the model about every item of a topic.

use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Key, Points, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::inline::InlineLayered;
use playfit_learner_model::refinements::{Outlook, Refinements, chance_at};

use super::learner::Pending;
use super::pack::{Domains, Topic};
use super::{PocketCoach, PocketLearner, PocketTurn};
use crate::choice::aiming::Gauge;
use crate::choice::goal::Goal;
use crate::choice::rule::{Demand, Offer, Pick, Shortlist};
use crate::choice::{Meeting, Reason, RepeatCost, Repeats};
use crate::learner::has_paused;
use crate::tuning::TIE;

struct Search<'a, const I: usize, const D: usize> {
    learner: &'a PocketLearner<I, D>,
    domain: Option<Key>,
    now: Timestamp,
    demand: Demand,
    /// How much easier than the aim the ideal item is.
    lean: Points,
    repeats: Repeats,
    answers_in_sitting: u32,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    id: &'a str,
    index: u32,
    is_repeat: bool,
    is_untested: bool,
}

impl<'a, const SHARED: usize, const ITEMS: usize> PocketCoach<'a, SHARED, ITEMS> {
    /// Chooses the learner's next item, in time proportional to the bank. Until that turn is
    /// [recorded](Self::record), asking again gives the same item, even after a save and a restart.
    ///
    /// # Errors
    /// If `now` is at the end of the range of times.
    pub fn next<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        learner: &mut PocketLearner<I, D>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<PocketTurn<'a>, Error> {
        self.next_among(learner, None, now, rng)
    }

    /// Like [`next`](Self::next), among the items of one domain. A pending turn from another is
    /// replaced.
    ///
    /// # Errors
    /// As for `next`, and [`Error::NothingToServe`] if no item is in that domain.
    pub fn next_in_domain<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        learner: &mut PocketLearner<I, D>,
        domain: &str,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<PocketTurn<'a>, Error> {
        self.next_among(learner, Some(Key::of(domain)), now, rng)
    }

    #[inline(never)]
    fn next_among<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        learner: &mut PocketLearner<I, D>,
        domain: Option<Key>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<PocketTurn<'a>, Error> {
        check::time(now)?;
        if let Some(pending) = learner.pending
            && let Some((topic, item)) = self.find(&pending)
            && domain.is_none_or(|domain| topic.is_in(domain))
        {
            return Ok(PocketTurn { item: item.id, pending });
        }
        let (gap, mut progress) = (self.rules.sitting_gap_millis, learner.profile.progress.clone());
        if has_paused(learner.last_played, now, gap) {
            progress.begin_sitting();
        }
        let explores = self.rules.adaptation.allows_experiments(&self.policy);
        let model = InlineLayered::<I, D>(&self.model);
        let nudge = || model.refinements().nudge(&self.population, learner.answers());
        let nudge = if explores { nudge() } else { Points(0.0) };
        let demand = Demand::of(Goal::Policy, &self.policy, &progress, nudge);
        let search = &mut Search {
            learner,
            domain,
            now,
            demand,
            lean: demand.draw_lean(rng),
            repeats: self.rules.repeats,
            answers_in_sitting: progress.answers(),
        };

        let mut rules = self.rules.repeats.with_fallbacks().into_iter();
        let mut pick = loop {
            search.repeats = rules.next().ok_or(Error::NothingToServe)?;
            if let Some(pick) = self.search(search, rng) {
                break pick;
            }
        };
        if pick.offer.item.is_repeat {
            pick.reason = Reason::Repeated;
        }
        if let Some(shortfall) = pick.shortfall.filter(|_| explores)
            && let Some(reach) = self.order.probe(
                (shortfall, demand.balance),
                learner.profile.jump,
                Points(self.census.spread),
                rng,
            )
        {
            search.lean = search.lean + pick.offer.too_easy_by + reach;
            search.demand.balance = 0.0;
            if let Some(Pick { offer, .. }) = self.search(search, rng)
                && offer.item.is_untested
            {
                (pick.offer, pick.reason) = (offer, Reason::Calibrating);
            }
        }

        let Offer { item: Found { id, index, .. }, guess_floor, log_odds, .. } = pick.offer;
        let pending = Pending {
            key: Key::of(id),
            index,
            answers: learner.answers(),
            chance: chance_at(log_odds, guess_floor),
            nudge: if pick.is_aimed { nudge } else { Points(0.0) },
            reason: pick.reason,
            shortfall: pick.shortfall,
        };
        learner.attend(now, gap);
        learner.pending = Some(pending);
        Ok(PocketTurn { item: id, pending })
    }

    /// Begins with a topic drawn by its size, and goes on to others until it has a good item.
    #[inline(never)]
    fn search<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        search: &Search<'_, I, D>,
        rng: &mut R,
    ) -> Option<Pick<Found<'a>>> {
        let is_wanted = |topic: &Topic<'_>| search.domain.is_none_or(|domain| topic.is_in(domain));
        let topics = || self.shelf.topics().filter(is_wanted);
        let items: u32 = topics().map(|topic| topic.count).sum();
        let lucky = sample::index(rng, items as usize) as u32;
        let mut shortlist = Shortlist::EMPTY;
        // The first lap is from the lucky item's topic to the end, and the second has the rest.
        'laps: for is_first_lap in [true, false] {
            let mut passed = 0;
            for topic in topics() {
                passed += topic.count;
                if (passed > lucky) == is_first_lap {
                    self.search_topic(search, &topic, &mut shortlist, rng);
                    if shortlist.is_good_enough() {
                        break 'laps;
                    }
                }
            }
        }
        shortlist.choose(search.demand)
    }

    #[inline(never)]
    fn search_topic<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        &Search { learner, now, demand, lean, repeats, answers_in_sitting, .. }: &Search<'_, I, D>,
        topic: &Topic<'a>,
        shortlist: &mut Shortlist<Found<'a>>,
        rng: &mut R,
    ) {
        let (skill, mut domains) = (&learner.profile.skill, Domains::default());
        topic.read_domains(&mut domains);
        let model = InlineLayered::<I, D>(&self.model);
        let refinements = model.refinements();
        let mut outlook = refinements.outlook(&self.population, skill, now);
        outlook.focus(&domains.keys);
        let (gauge, repeat_cost) =
            (Gauge::new(outlook.strength()), RepeatCost::of(self.census.items as f32));
        let (mut guess_floor, mut wanted) = (0.0, demand.wanted(0.0));
        for item in self.items(topic) {
            let key = Key::of(item.id);
            let since = learner.answers_since(key).filter(|_| !item.is_template);
            let meeting = since.map(|since| Meeting::new(since, answers_in_sitting));
            let Some(penalty) =
                meeting.map_or(Some(Points(0.0)), |it| repeats.cost(it, repeat_cost))
            else {
                continue;
            };
            if item.guess_floor != guess_floor {
                (guess_floor, wanted) = (item.guess_floor, demand.wanted(item.guess_floor));
            }
            let log_odds = outlook.log_odds(&self.view(&item, key, &domains.keys));
            let too_easy_by = gauge.too_easy_by(log_odds, wanted) - lean;
            let is_unseen = meeting.is_none() && !item.is_template;
            let penalty = if is_unseen { demand.cost_of_unseen(too_easy_by) } else { penalty };
            shortlist.add(Offer {
                item: Found {
                    id: item.id,
                    index: item.index,
                    is_repeat: meeting.is_some_and(|it| self.rules.repeats.counts_as_repeat(it)),
                    is_untested: self.level_of(&item).is_untested(),
                },
                log_odds,
                guess_floor,
                too_easy_by,
                // A little chance breaks ties.
                penalty: penalty + demand.cost_of_guessing(guess_floor) + TIE * sample::unit(rng),
            });
        }
    }
}
