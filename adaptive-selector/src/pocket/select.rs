//! Giving turns. With no index, a search asks the model about every item of a topic.

use playfit_core::Timestamp;
use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;

use super::learner::Pending;
use super::pack::{Domains, Topic};
use super::{PocketCoach, PocketLearner, PocketTurn};
use crate::calibration::Adaptation;
use crate::choice::Policy;
use crate::choice::aiming::{Gauge, shortfall, wanted_log_odds};
use crate::choice::goal::Aim;
use crate::error::Error;
use crate::items::Key;
use crate::learner::{Reason, has_paused};
use crate::model::interface::chance_at;
use crate::model::layered::skill::Outlook;
use crate::model::tuning::{GOOD_ENOUGH, TIE};
use crate::model::units::{LogOdds, Points};

struct Search<'a, const I: usize, const D: usize> {
    learner: &'a PocketLearner<I, D>,
    domain: Option<Key>,
    now: Timestamp,
    aim: Aim,
    nudge: Points,
    /// An item used fewer than this many answers ago is not served.
    cooldown: u32,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    id: &'a str,
    index: u32,
    guess_floor: f64,
    log_odds: LogOdds,
    miss: Points,
    /// The miss, and a little chance that breaks ties.
    blurred_miss: Points,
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
        let (repeats, gap) = (self.rules.repeats, self.rules.sitting_gap_millis);
        let (mut progress, mut cooldown) = (learner.profile.progress.clone(), repeats.cooldown());
        if has_paused(learner.last_played, now, gap) {
            progress.begin_sitting();
            cooldown = 0;
        }
        let aim = self.policy.aim(&progress);
        let explores =
            self.rules.adaptation == Adaptation::Full && self.policy.exploration().get() > 0.0;
        let nudge =
            if explores { self.population.pivot.nudge(learner.answers()) } else { Points(0.0) };

        let mut search = Search { learner, domain, now, aim: Aim::Chance(aim), nudge, cooldown };
        let mut fallbacks = repeats.fallbacks(self.census.items as usize);
        let mut reason = Reason::NearestToAim;
        let found = loop {
            match self.nearest(&search, rng) {
                Some(found) => break found,
                None => search.cooldown = fallbacks.next().ok_or(Error::NothingToServe)?,
            }
            reason = Reason::Repeated;
        };

        let Found { id, index, guess_floor, log_odds, .. } = found;
        let target = Some(self.policy.target());
        let shortfall = shortfall(log_odds - nudge.log_odds(), guess_floor, aim, target);
        let pending = Pending {
            key: Key::of(id),
            index,
            answers: learner.answers(),
            chance: chance_at(log_odds, guess_floor),
            nudge: if shortfall.is_none() { nudge } else { Points(0.0) },
            reason,
            shortfall,
        };
        learner.attend(now, gap);
        learner.pending = Some(pending);
        Ok(PocketTurn { item: id, pending })
    }

    /// Begins with a topic drawn by its size, and goes on to others while the miss is large.
    fn nearest<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        search: &Search<'_, I, D>,
        rng: &mut R,
    ) -> Option<Found<'a>> {
        let is_wanted = |topic: &Topic<'_>| search.domain.is_none_or(|domain| topic.is_in(domain));
        let topics = self.shelf.topics().filter(is_wanted);
        let items: u32 = topics.clone().map(|topic| topic.count).sum();
        let (lucky, mut passed) = (sample::index(rng, items as usize) as u32, 0);
        let first = topics.clone().position(|topic| {
            passed += topic.count;
            passed > lucky
        })?;
        let mut best: Option<Found<'a>> = None;
        for topic in topics.clone().skip(first).chain(topics.take(first)) {
            self.search_topic(search, &topic, &mut best, rng);
            if best.is_some_and(|best| best.miss <= GOOD_ENOUGH) {
                break;
            }
        }
        best
    }

    #[inline(never)]
    fn search_topic<const I: usize, const D: usize, R: Rng + ?Sized>(
        &self,
        &Search { learner, now, aim, nudge, cooldown, .. }: &Search<'_, I, D>,
        topic: &Topic<'a>,
        best: &mut Option<Found<'a>>,
        rng: &mut R,
    ) {
        let (skill, mut domains) = (&learner.profile.skill, Domains::default());
        topic.read_domains(&mut domains);
        let mut outlook = Outlook::blank();
        skill.fill_outlook(&mut outlook, (&self.model, &self.population), &domains.keys, now);
        let gauge = Gauge::new(skill.strength(&outlook), nudge, rng);
        let (mut floor, mut wanted) = (0.0, wanted_log_odds(aim, 0.0));
        for item in self.items(topic) {
            let key = Key::of(item.id);
            if !item.is_template && learner.answers_since(key).is_some_and(|since| since < cooldown)
            {
                continue;
            }
            if item.guess_floor != floor {
                (floor, wanted) = (item.guess_floor, wanted_log_odds(aim, item.guess_floor));
            }
            let log_odds = skill.log_odds(&outlook, &self.view(&item, key, &domains.keys));
            let miss = gauge.too_easy_by(log_odds, wanted).abs();
            let blurred_miss = miss + TIE * sample::unit(rng);
            if best.is_none_or(|best| blurred_miss < best.blurred_miss) {
                let (id, index) = (item.id, item.index);
                *best = Some(Found { id, index, guess_floor: floor, log_odds, miss, blurred_miss });
            }
        }
    }
}
