//! Learning from an answer: first the learner, and then everything that is shared.

use playfit_core::Timestamp;
use playfit_core::internal::check;

use super::{Adaptation, Coach, Feedback};
use crate::calibration::Lessons;
use crate::choice::Policy;
use crate::error::Error;
use crate::learner::Reason;
use crate::learner::{Answer, Learner, Turn};
use crate::model::LearnerModel;
use crate::model::interface::{Response, chance_at};
use crate::model::units::Points;
use crate::signals::monitor::Performance;
use crate::signals::pace::Timed;
use crate::signals::{Signal, SignalRules};

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Learns from the answer to a turn: an [`Answer`], a score, or `true` or `false`. It is
    /// [`observe`](Self::observe) and [`absorb`](Self::absorb) in one.
    ///
    /// # Errors
    /// [`Error::StaleTurn`] unless this is the learner's [pending](Learner::pending) turn, so that
    /// an answer sent twice counts once. [`Error::UnknownItem`] if the turn's item is not in this
    /// bank. Also if `now` is at the end of the range of times.
    pub fn record(
        &mut self,
        learner: &mut Learner<M>,
        turn: Turn,
        answer: impl Into<Answer>,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        let number = self.number_if_pending(learner, &turn)?;
        Ok(self.record_at(learner, number, &answer.into(), check::time(now)?))
    }

    /// Learns from an answer to any item: one from a log, or one that the game played in place of
    /// the proposed one. A pending turn is dropped.
    ///
    /// # Errors
    /// If no item has this id, or `now` is at the end of the range of times.
    pub fn record_item(
        &mut self,
        learner: &mut Learner<M>,
        id: &str,
        answer: impl Into<Answer>,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        let number = self.bank.position(id)?;
        Ok(self.record_at(learner, number, &answer.into(), check::time(now)?))
    }

    pub(super) fn number_if_pending(
        &self,
        learner: &Learner<M>,
        turn: &Turn,
    ) -> Result<usize, Error> {
        match learner.pending() {
            Some(due) if due.serial == turn.serial && due.item == turn.item => self.number_of(turn),
            _ => Err(Error::StaleTurn),
        }
    }

    pub(crate) fn record_at(
        &mut self,
        learner: &mut Learner<M>,
        number: usize,
        answer: &Answer,
        now: Timestamp,
    ) -> Feedback {
        let (feedback, lessons) = self.observe_at(learner, number, answer, now);
        self.absorb_at(number, &lessons);
        feedback
    }

    pub(super) fn observe_at(
        &self,
        learner: &mut Learner<M>,
        number: usize,
        answer: &Answer,
        now: Timestamp,
    ) -> (Feedback, Lessons<M::Lesson>) {
        self.migrate(learner);
        learner.attend(now, self.options.sitting_gap_millis);
        let (item, topic) = (self.view(number), self.index.topic_of(number));
        let mut outlook = self.outlook(&learner.skill, topic, now);
        let log_odds = self.model.log_odds(&learner.skill, &outlook, &item);
        let (score, chance) = (answer.score(), chance_at(log_odds, item.guess_floor));
        let timed = self.read_time(learner, number, answer);

        let haste = timed.as_ref().and_then(Timed::haste);
        let performance = Performance { score, chance, guess_floor: item.guess_floor, haste };
        let deviation = || self.model.rating(&learner.skill, None, now).deviation();
        let signal = learner.monitor.record(self.options.signal_rules, &performance, deviation);

        let mut lessons = Lessons { result: None, time: None };
        let is_frozen = self.options.adaptation == Adaptation::Frozen;
        // A rushed answer says nothing about anyone's skill, the learner's included.
        if !is_frozen && signal != Some(Signal::Rushing) {
            let timed = timed.filter(|_| !answer.is_skipped());
            let in_earnest = self.is_in_earnest(learner, answer, timed.as_ref());
            let was_aimed = learner.pending().is_some_and(|turn| {
                turn.item == self.bank.items()[number].id
                    && turn.reason != Reason::Calibrating
                    && turn.shortfall.is_none()
            });
            let response = Response {
                answer,
                now,
                nudge: if was_aimed { self.nudge(learner) } else { Points(0.0) },
                domain_share: f64::from(topic.items) / self.bank.len() as f64,
                quickness: timed.as_ref().filter(|_| in_earnest).and_then(Timed::quickness),
            };
            let lesson = self.model.observe(&mut learner.skill, &mut outlook, &item, &response);
            lessons.result = in_earnest.then_some(lesson);
            let answers = learner.progress.answers();
            lessons.time = timed.and_then(|timed| timed.observe(&mut learner.slowness, answers));
            self.watch_for_jump(learner, &performance, now);
        }
        if is_frozen {
            learner.progress.count(score);
        } else {
            learner.progress.record(score, chance, &self.policy);
        }
        learner.note_answer(item.key, answer);
        (Feedback { skill: self.model.rating(&learner.skill, None, now), chance, signal }, lessons)
    }

    #[inline]
    fn read_time(&self, learner: &Learner<M>, number: usize, answer: &Answer) -> Option<Timed> {
        let (known, group) = (&self.calibration, self.index.group_of(number));
        let slowness = [known.effect(group.slowness), known.items[number].slowness];
        known.pace.read(answer, slowness, learner.slowness)
    }

    /// Whether others should learn from this answer. It does not depend on the result, which would
    /// bias the items.
    #[inline]
    fn is_in_earnest(&self, learner: &Learner<M>, answer: &Answer, timed: Option<&Timed>) -> bool {
        let reads_haste = self.options.signal_rules == SignalRules::Standard;
        let is_guess = reads_haste && timed.is_some_and(Timed::is_rapid_guess);
        let keeps_skipping = answer.is_skipped() && learner.just_skipped;
        !(is_guess || keeps_skipping || learner.jump.is_alarmed())
    }

    /// The thesis's system has no such test.
    #[inline]
    fn watch_for_jump(&self, learner: &mut Learner<M>, answer: &Performance, now: Timestamp) {
        if self.options.signal_rules == SignalRules::Standard {
            learner.jump.record(answer.score.get(), answer.chance.get());
            if learner.jump.is_alarmed() {
                self.model.reopen(&mut learner.skill, now);
            }
        }
    }

    pub(super) fn absorb_at(&mut self, number: usize, lessons: &Lessons<M::Lesson>) {
        let moves_items = self.options.adaptation == Adaptation::Full;
        let item = (number, self.index.group_of(number));
        self.calibration.absorb(&self.model, item, lessons, moves_items);
        if !self.index.is_retired(number) {
            self.place(number);
        }
    }
}
