//! What an answer does to a learner, under any coach.

use core::time::Duration;

use playfit_core::Timestamp;

use super::{Answer, Feedback, Profile};
use crate::calibration::{Adaptation, Lessons};
use crate::choice::Policy;
use crate::choice::goal::Goal;
use crate::model::effect::Effect;
use crate::model::interface::{ItemView, Model, Response, chance_at};
use crate::model::units::Points;
use crate::signals::monitor::Performance;
use crate::signals::pace::{Pace, Timed};
use crate::signals::{Signal, SignalRules};
use crate::storage::Memory;

/// What a coach knows and has been told, as far as it bears on every answer.
pub(crate) struct Teacher<'a, M: Model<S>, S, P> {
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
    /// Its group's, and its own.
    pub slowness: [Effect; 2],
    pub time_limit: Option<Duration>,
    /// The share of the bank that is in each of its domains.
    pub domain_shares: &'a [f32],
    pub goal: Goal,
    pub nudge: Points,
}

impl<M: Model<S>, S, P: Policy> Teacher<'_, M, S, P> {
    /// Changes all of the learner but their usage, and says what the coach can learn.
    #[inline]
    pub fn update<U>(
        &self,
        learner: &mut Profile<M::Skill, U>,
        question: &Question<'_, M::Item>,
        answer: Answer,
        now: Timestamp,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let &Question { ref item, time_limit, domain_shares, nudge, .. } = question;
        let answer = &time_limit.map_or(answer, |limit| answer.within(limit));
        let mut outlook =
            self.model.start_outlook(self.population, &learner.skill, item.domains, now);
        self.model.finish_outlook(&mut outlook, self.population, &learner.skill, item.domains, now);
        let log_odds = self.model.before_answer(&learner.skill, &mut outlook, item);
        let (score, chance) = (answer.score(), chance_at(log_odds, item.guess_floor));
        let timed = self.pace.read(answer, question.slowness, learner.slowness);

        let haste = timed.as_ref().and_then(Timed::haste);
        let performance = Performance { score, chance, guess_floor: item.guess_floor, haste };
        let deviation = || self.model.rating(&learner.skill, None, now).deviation();
        let signal = learner.monitor.record(self.signal_rules, &performance, deviation);

        let mut lessons = Lessons { result: None, time: None };
        let is_frozen = self.adaptation == Adaptation::Frozen;
        // A rushed answer says nothing about anyone's skill, the learner's included.
        if !is_frozen && signal != Some(Signal::Rushing) {
            let timed = timed.filter(|_| !answer.is_skipped());
            let in_earnest = self.is_in_earnest(learner, answer, timed.as_ref());
            let quickness = timed.as_ref().filter(|_| in_earnest).and_then(Timed::quickness);
            let memory = self.memory;
            let response =
                Response { answer, now, nudge, domain_shares, time_limit, memory, quickness };
            let lesson = self.model.observe(&mut learner.skill, &mut outlook, item, &response);
            lessons.result = in_earnest.then_some(lesson);
            let answers = learner.progress.answers();
            lessons.time = timed.and_then(|timed| timed.observe(&mut learner.slowness, answers));
            self.watch_for_jump(learner, &performance, now);
        }
        if is_frozen {
            learner.progress.count(score);
        } else {
            question.goal.record(self.policy, &mut learner.progress, score, chance);
        }
        learner.answers = learner.answers.wrapping_add(1);
        learner.just_skipped = answer.is_skipped();
        (Feedback { skill: self.model.rating(&learner.skill, None, now), chance, signal }, lessons)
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

    /// The thesis's system has no such test.
    #[inline]
    fn watch_for_jump<U>(
        &self,
        learner: &mut Profile<M::Skill, U>,
        answer: &Performance,
        now: Timestamp,
    ) {
        if self.signal_rules == SignalRules::Standard {
            learner.jump.record(answer.score.get() as f32, answer.chance.get() as f32);
            if learner.jump.is_alarmed() {
                self.model.reopen(&mut learner.skill, now);
            }
        }
    }
}
