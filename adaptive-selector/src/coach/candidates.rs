//! Choosing among items that the game has just generated, and that never join the bank.

use alloc::boxed::Box;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use playfit_bank::Item;
use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Estimate, Key, Probability, Timestamp};
use playfit_learner_model::refinements::{Effect, GroupErrors, Outlook, Placement, Refinements};
use playfit_learner_model::{FeatureReport, ItemView, LearnerModel, response_time};
use playfit_policy::Policy;

use super::Coach;
use crate::calibration::{Adaptation, Lessons};
use crate::choice::aiming::Gauge;
use crate::choice::rule::{Demand, Offer, Pick, Shortlist};
use crate::choice::{Reason, Request};
use crate::learner::{Learner, OpenTurn, Turn};
use crate::limits::{MAX_DOMAINS, MOST_CANDIDATES};
use crate::tuning::{FAR_OFF, NEAR_ENOUGH};

/// What a bank and a calibration would hold for a candidate.
pub(super) struct StandIn<I> {
    state: I,
    domains: ArrayVec<Key, MAX_DOMAINS>,
    group_errors: GroupErrors,
}

impl<I> StandIn<I> {
    /// A candidate is a template to the model, so no learner remembers it.
    #[inline]
    pub fn view<'a>(&'a self, candidate: &'a Item) -> ItemView<'a, I> {
        let mut view = ItemView::new(Key([0; 3]), &self.state);
        (view.domains, view.group_errors) = (&self.domains, self.group_errors);
        (view.features, view.is_template) = (candidate.features(), true);
        view.guess_floor = Probability::saturating(candidate.guess_floor());
        view
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Picks one of some items that the game has just generated. The turn's [`index`](Turn::index) is its
    /// position among them. [`record`](Self::record) the answer as for any turn.
    ///
    /// Candidates are rated by their [features](Item::with_features), and by a declared rating if they have
    /// one. They never join the bank, which may be empty, and their ids need not be unique. The turn
    /// replaces a pending one.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, Item, SeededRng, Timestamp};
    ///
    /// let mut coach = Coach::new(Bank::default());
    /// let (mut player, now, mut rng) = (coach.new_learner(), Timestamp::ZERO, SeededRng::new(1));
    /// let mazes = [5.0, 9.0, 15.0].map(|size| Item::new("maze").with_features([("size", size)]));
    /// let turn = coach.choose(&mut player, &mazes, now, &mut rng)?;
    /// let won = turn.index() < 2;
    /// coach.record(&mut player, turn, won, now)?;
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are not from 1 to 100,000 candidates, one would be refused by [`rate`](Self::rate), or they
    /// have over 32 features between them. Also if `now` is at the end of the range of times.
    pub fn choose<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        candidates: &[Item],
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        self.choose_with(learner, candidates, &Request::default(), now, rng)
    }

    /// Like [`choose`](Self::choose), with a target for this call. Candidates outside the request's
    /// domains or items are passed over.
    ///
    /// # Errors
    /// As for `choose`, and [`Error::NothingToServe`] if all are passed over.
    pub fn choose_with<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        candidates: &[Item],
        request: &Request,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        check::count("the number of candidates", candidates.len(), 1, MOST_CANDIDATES)?;
        self.check_candidates(candidates)?;
        let plan = self.plan(learner, &self.progress_at(learner, check::time(now)?), request, now);
        let pick =
            self.pick_among(candidates, (&self.opened(learner), now), (request, plan.demand), rng);
        let pick = pick.ok_or(Error::NothingToServe)?;
        let chosen = &candidates[pick.offer.item];
        let open = self.open_turn(learner, (chosen, Key::of(chosen.id())), plan, pick, now);
        let open = OpenTurn { candidate: Some(Box::new(chosen.clone())), ..open };
        Ok(learner.open.pending.insert(open).turn.clone())
    }

    /// The rating that the learner's next item should have, for a generator to search for with
    /// [`rate`](Self::rate). It allows for their form, for steering and pacing, and for the request's
    /// target. The item is taken to have the request's domains, and no choices to guess from.
    ///
    /// # Errors
    /// If `now` is at the end of the range of times.
    pub fn wanted_difficulty(
        &self,
        learner: &Learner<M>,
        request: &Request,
        now: Timestamp,
    ) -> Result<f64, Error> {
        let plan = self.plan(learner, &self.progress_at(learner, check::time(now)?), request, now);
        let (skill, refinements) = (self.opened(learner), self.model.refinements());
        let mut outlook = refinements.outlook(&self.calibration.population, &skill, now);
        outlook.focus(&request.domains.iter().map(|&(key, _)| key).collect::<Vec<Key>>());
        Ok(Gauge::new(outlook.strength()).ideal(plan.demand.wanted(0.0)).0)
    }

    /// The rating and deviation that an item would have as a candidate.
    ///
    /// # Errors
    /// If it has a value out of range, or has a level while the bank has none to say what levels stand for.
    pub fn rate(&self, candidate: &Item) -> Result<Estimate, Error> {
        self.check_candidates(core::slice::from_ref(candidate))?;
        let stand_in = self.stand_in(candidate);
        Ok(self.model.difficulty(&self.calibration.population, &stand_in.view(candidate)))
    }

    /// What play has taught about each feature, in the order of their names. Only the default model learns that.
    pub fn feature_reports(&self) -> Vec<FeatureReport<'_>> {
        self.model.refinements().feature_reports(&self.calibration.population)
    }

    fn check_candidates(&self, candidates: &[Item]) -> Result<(), Error> {
        if let Some(level) = candidates.iter().find_map(Item::level) {
            let allowed = "given as a feature or a rating, since the bank has no levels";
            let has_levels = self.bank.level_range().is_some();
            check::that("a candidate's level", f64::from(level), has_levels, allowed)?;
        }
        Item::check_together(candidates)
    }

    #[inline(always)]
    pub(super) fn stand_in(&self, candidate: &Item) -> StandIn<M::Item> {
        let mut domains: ArrayVec<Key, MAX_DOMAINS> = candidate.domains().map(Key::of).collect();
        let error =
            domains.first().map_or(Effect::NONE, |&first| self.error_of_candidates_in(first));
        domains.sort_unstable();
        let state = self.model.new_item(&self.start_of(candidate));
        StandIn { state, domains, group_errors: [Effect::NONE, error, Effect::NONE] }
    }

    /// The error that candidates share if this is their first domain.
    fn error_of_candidates_in(&self, domain: Key) -> Effect {
        let known = self.calibration.candidate_domains.get(domain);
        known.map_or_else(|| self.model.refinements().group_priors()[1], |&(_, error)| error)
    }

    /// The weights of a candidate's domains in a learner's overall rating. They are the bank's, or equal if there is none.
    pub(super) fn shares_of_candidate(&self, domains: &[Key]) -> [f32; MAX_DOMAINS] {
        let share = |&key: &Key| match self.bank.len() {
            0 => 1.0 / self.calibration.candidate_domains.len().max(domains.len()) as f32,
            items => self.index.domain_with(key).map_or(0.0, |it| (it.items / items as f64) as f32),
        };
        core::array::from_fn(|at| domains.get(at).map_or(0.0, share))
    }

    /// Sorts the candidates by a rough cost, and asks the model only about those that could beat the best so far.
    fn pick_among<R: Rng + ?Sized>(
        &self,
        candidates: &[Item],
        (skill, now): (&M::Skill, Timestamp),
        (request, demand): (&Request, Demand),
        rng: &mut R,
    ) -> Option<Pick<usize>> {
        let (refinements, population) = (self.model.refinements(), &self.calibration.population);
        let mut outlook = refinements.outlook(population, skill, now);
        let (lean, start) = (demand.draw_lean(rng), sample::index(rng, candidates.len()));
        let (mut shortlist, mut focus) = (Shortlist::EMPTY, None);
        let mut weigh = |number: usize, is_exact: bool| {
            let (candidate, stand_in) = (&candidates[number], self.stand_in(&candidates[number]));
            let is_named = request.items.is_empty() || request.allows_item(Key::of(candidate.id()));
            if !is_named || !request.allows(&stand_in.domains) {
                return None;
            }
            let (view, guess_floor) = (stand_in.view(candidate), candidate.guess_floor());
            // Most candidates have the same domains and choices as the one before, and so the same gauge.
            focus.take_if(|(domains, floor, _, _)| {
                *domains != stand_in.domains || *floor != guess_floor
            });
            let &mut (_, _, gauge, wanted) = focus.get_or_insert_with(|| {
                outlook.focus(&stand_in.domains);
                let wanted = demand.wanted(guess_floor);
                (stand_in.domains.clone(), guess_floor, Gauge::new(outlook.strength()), wanted)
            });
            let (log_odds, too_easy_by) = if is_exact {
                let log_odds = outlook.log_odds(&view);
                (log_odds, gauge.too_easy_by(log_odds, wanted))
            } else {
                let Placement { offset, factor } = outlook.placement(view.group_errors);
                let own = refinements.own_difficulty(population, &view);
                (wanted, gauge.ideal(wanted) - offset - own * factor)
            };
            let (too_easy_by, penalty) = (too_easy_by - lean, demand.cost_of_guessing(guess_floor));
            Some(Offer { item: number, log_odds, guess_floor, too_easy_by, penalty })
        };
        let mut rough: Vec<Offer<usize>> = Vec::with_capacity(candidates.len().min(64));
        for number in (start..candidates.len()).chain(0..start) {
            rough.extend(weigh(number, false));
            if rough.last().is_some_and(|offer| offer.cost() < NEAR_ENOUGH) {
                break;
            }
        }
        let any = rough.first()?.item;
        rough.sort_by_cached_key(|offer| offer.cost().0 as i32);
        // If all seem far off, a feature may have been learnt the wrong way round, and serving only the nearest
        // would never show it. So all are weighed with their uncertainty, and now and then any one is tried.
        let is_far = |offer: &Offer<usize>| offer.miss() > FAR_OFF;
        for Offer { item, too_easy_by, penalty, .. } in rough {
            if shortlist.could_take(too_easy_by, penalty)
                || shortlist.cheapest().is_some_and(is_far)
            {
                shortlist.add(weigh(item, true)?);
            }
        }
        let pick = shortlist.choose(demand)?;
        let is_in_doubt =
            self.explores(request.goal) && is_far(&pick.offer) && !candidates[any].is_declared();
        if is_in_doubt && sample::unit(rng) < self.policy.exploration().get() {
            return Some(Pick { offer: weigh(any, true)?, reason: Reason::Calibrating, ..pick });
        }
        Some(pick)
    }

    /// A candidate's own error is dropped, since it never comes again.
    pub(super) fn absorb_candidate(&mut self, candidate: &Item, lessons: Lessons<&M::Lesson>) {
        if let Some(lesson) = &lessons.time {
            self.calibration.pace.absorb(lesson, &mut [response_time::NEW_ITEM; 2]);
        }
        let (Some(lesson), stand_in) = (lessons.result, self.stand_in(candidate)) else { return };
        let mut view = stand_in.view(candidate);
        view.is_frozen = self.options.adaptation != Adaptation::Full;
        let population = &mut self.calibration.population;
        let learnt = self.model.refinements().absorb_in_groups(population, &view, lesson);
        for (at, name) in candidate.domains().enumerate() {
            let (key, learns) = (Key::of(name), at == 0 && !view.is_frozen);
            let error =
                if learns { learnt.group_errors[1] } else { self.error_of_candidates_in(key) };
            self.calibration.candidate_domains.set(key, (name.into(), error));
        }
    }
}
