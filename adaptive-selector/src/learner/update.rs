//! What an answer does to a learner, under any coach.

use core::time::Duration;

use playfit_core::internal::math::logit;
use playfit_core::{Logits, Points, Probability, Signal, Timestamp};
use playfit_learner_model::refinements::{Effect, Memory, Refinements, chance_at};
use playfit_learner_model::response_time::{Pace, Timed};
use playfit_learner_model::{Answer, ItemView, LearnerModel, Response};
use playfit_policy::Policy;
use playfit_signals::Performance;
use playfit_signals::SignalRules;

use super::{Feedback, Profile};
use crate::calibration::{Adaptation, Lessons};
use crate::choice::goal::Goal;

/// What a coach knows and has been told, as far as it bears on every answer.
pub(crate) struct Teacher<'a, M: LearnerModel, P> {
    pub model: &'a M,
    pub population: &'a M::Population,
    pub pace: &'a Pace,
    pub policy: &'a P,
    pub signal_rules: SignalRules,
    pub adaptation: Adaptation,
    pub memory: Memory,
}

/// An item, as it was put to a learner.
pub(crate) struct Question<'a, I> {
    pub item: ItemView<'a, I>,
    /// The slowness of its group, and its own.
    pub slowness: [Effect; 2],
    pub time_limit: Option<Duration>,
    /// The share of the bank that is in each of its domains.
    pub domain_shares: &'a [f32],
    pub goal: Goal,
    pub nudge: Points,
    /// What to add to the model's log-odds, because the turn's target was far from the usual one.
    pub correction: Logits<f64>,
}

impl<I> Question<'_, I> {
    #[inline]
    fn corrected(&self, chance: Probability) -> Probability {
        if self.correction.0 == 0.0 {
            return chance;
        }
        let floor = self.item.guess_floor.get();
        let known = ((chance.get() - floor) / (1.0 - floor)).clamp(1e-9, 1.0 - 1e-9);
        chance_at(Logits(logit(known)) + self.correction, floor)
    }
}

impl<M: LearnerModel, P: Policy> Teacher<'_, M, P> {
    /// Changes all of the learner but their usage, and says what the coach can learn.
    #[inline]
    pub fn update<U>(
        &self,
        learner: &mut Profile<M::Skill, U>,
        question: &Question<'_, M::Item>,
        answer: Answer,
        now: Timestamp,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let answer = question.time_limit.map_or(answer, |limit| answer.within(limit));
        let is_standard = self.signal_rules == SignalRules::Standard;
        let is_frozen = self.adaptation == Adaptation::Frozen;
        let timed = self.pace.read(&answer, question.slowness, learner.slowness);
        let haste = timed.as_ref().and_then(Timed::haste);
        let timed = timed.filter(|_| !answer.is_skipped());
        let is_in_earnest = self.is_in_earnest(learner, &answer, timed.as_ref());
        let deviation =
            (!is_standard).then(|| self.model.rating(&learner.skill, None, now).deviation());

        let (score, guess_floor) = (answer.score(), question.item.guess_floor.get());
        let (mut chance, mut signal) = (question.item.guess_floor, None);
        let judge = |predicted| {
            chance = question.corrected(predicted);
            let performance = Performance { score, chance, guess_floor, haste };
            signal = learner.monitor.record(self.signal_rules, &performance, deviation);
            // A rushed answer says nothing about anyone's skill, the learner's included.
            let is_learnt = !is_frozen && signal != Some(Signal::Rushing);
            is_learnt.then(|| {
                self.response(question, answer, timed.as_ref().filter(|_| is_in_earnest), now)
            })
        };
        let refinements = self.model.refinements();
        let result = refinements.predict_and_observe(
            self.population,
            &mut learner.skill,
            &question.item,
            now,
            judge,
        );

        let mut time = None;
        if result.is_some() {
            time = timed
                .and_then(|timed| timed.observe(&mut learner.slowness, learner.progress.answers()));
            // The thesis's system has no test for jumps.
            if is_standard {
                learner.jump.record(score.get() as f32, chance.get() as f32);
                if learner.jump.is_alarmed() {
                    refinements.doubt(&mut learner.skill, now);
                }
            }
            question.goal.record(self.policy, &mut learner.progress, score, chance);
        } else {
            learner.progress.record_unsteered(score);
        }
        learner.answers = learner.answers.wrapping_add(1);
        learner.just_skipped = answer.is_skipped();
        let feedback =
            Feedback { skill: self.model.rating(&learner.skill, None, now), chance, signal };
        (
            feedback,
            Lessons { result: result.filter(|_| is_in_earnest), time, retries: None, swing: None },
        )
    }

    #[inline]
    fn response<'q>(
        &self,
        question: &Question<'q, M::Item>,
        answer: Answer,
        timed: Option<&Timed>,
        now: Timestamp,
    ) -> Response<'q> {
        let mut response = Response::new(answer, now);
        response.domain_shares = question.domain_shares;
        response.time_limit = question.time_limit;
        response.memory = self.memory;
        response.quickness = timed.and_then(Timed::quickness);
        response.nudge = question.nudge;
        response
    }

    /// Whether others should learn from this answer. It does not depend on the result, which would
    /// bias the items.
    #[inline]
    fn is_in_earnest<U>(
        &self,
        learner: &Profile<M::Skill, U>,
        answer: &Answer,
        timed: Option<&Timed>,
    ) -> bool {
        let reads_haste = self.signal_rules == SignalRules::Standard;
        let is_guess = reads_haste && timed.is_some_and(Timed::is_rapid_guess);
        let keeps_skipping = answer.is_skipped() && learner.just_skipped;
        !(is_guess || keeps_skipping || learner.jump.is_alarmed())
    }
}
