//! Learning from an answer: first the learner, and then everything that is shared.

use playfit_core::Timestamp;
use playfit_core::internal::check;

use super::{Adaptation, Coach, Feedback, Repeats};
use crate::calibration::Lessons;
use crate::choice::Policy;
use crate::choice::goal::Goal;
use crate::error::Error;
use crate::items::MAX_DOMAINS;
use crate::learner::{Answer, Learner, OpenTurn, Profile, Turn};
use crate::model::LearnerModel;
use crate::model::interface::{Response, chance_at};
use crate::model::units::Points;
use crate::signals::monitor::Performance;
use crate::signals::pace::Timed;
use crate::signals::{Signal, SignalRules};

/// An answer that was accepted.
pub(super) struct Answered {
    /// The item's.
    pub number: usize,
    /// The turn that it closed.
    pub turn: Option<OpenTurn>,
    pub answer: Answer,
    pub at: Timestamp,
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Learns from the answer to a turn: an [`Answer`], a score, or `true` or `false`. It is
    /// [`observe`](Self::observe) and [`absorb`](Self::absorb) in one.
    ///
    /// # Errors
    /// [`Error::StaleTurn`] unless this is one of the learner's [open turns](Learner::open_turns), so that
    /// an answer sent twice counts once. [`Error::UnknownItem`] if the turn's item is not in this
    /// bank. Also if `now` is at the end of the range of times.
    pub fn record(
        &mut self,
        learner: &mut Learner<M>,
        turn: Turn,
        answer: impl Into<Answer>,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        let answered = self.accept_turn(learner, &turn, answer.into(), now)?;
        Ok(self.learn(learner, answered))
    }

    /// Learns from an answer to any item: one from a log, or one that the game played in place of
    /// the proposed one. It closes an open turn with that item, if there is one. Otherwise a pending
    /// turn is dropped, and worksheets stay open.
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
        Ok(self.record_at(learner, number, answer.into(), check::time(now)?))
    }

    pub(crate) fn record_at(
        &mut self,
        learner: &mut Learner<M>,
        number: usize,
        answer: Answer,
        now: Timestamp,
    ) -> Feedback {
        let answered = self.accept_item(learner, number, answer, now);
        self.learn(learner, answered)
    }

    #[inline]
    pub(super) fn accept_turn(
        &self,
        learner: &mut Learner<M>,
        turn: &Turn,
        answer: Answer,
        at: Timestamp,
    ) -> Result<Answered, Error> {
        if !learner.open.iter().any(|open| open.turn.is(turn)) {
            return Err(Error::StaleTurn);
        }
        let (number, at) = (self.number_of(turn)?, check::time(at)?);
        self.welcome(learner, at);
        Ok(Answered { number, turn: learner.open.close(|open| open.turn.is(turn)), answer, at })
    }

    pub(super) fn accept_item(
        &self,
        learner: &mut Learner<M>,
        number: usize,
        answer: Answer,
        at: Timestamp,
    ) -> Answered {
        self.welcome(learner, at);
        let turn = learner.open.close(|open| open.key == self.calibration.items[number].key);
        if turn.is_none() {
            learner.open.pending = None;
        }
        Answered { number, turn, answer, at }
    }

    #[inline]
    fn welcome(&self, learner: &mut Learner<M>, now: Timestamp) {
        self.migrate(learner);
        learner.attend(now, self.options.sitting_gap_millis);
    }

    #[inline]
    fn learn(&mut self, learner: &mut Learner<M>, answered: Answered) -> Feedback {
        if !self.options.allows_take_backs {
            let (feedback, lessons) = self.observe_at(learner, &answered);
            self.absorb_at(answered.number, &lessons);
            return feedback;
        }
        if let Some((number, evidence)) = self.release(learner)
            && self.heeds(number, &evidence)
        {
            self.absorb_at(number, &evidence.lessons);
        }
        self.observe_and_hold(learner, answered, 0)
    }

    pub(super) fn observe_at(
        &self,
        learner: &mut Learner<M>,
        answered: &Answered,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let shown = self.shown(learner);
        let (feedback, lessons) = self.update(&mut learner.profile, answered);
        (learner.shown, learner.latest) = (Some(shown.raised_by(feedback.skill)), None);
        (feedback, lessons)
    }

    #[inline]
    fn update(
        &self,
        learner: &mut Profile<M::Skill>,
        &Answered { number, ref turn, answer, at: now }: &Answered,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let time_limit = self.bank.items()[number].time_limit();
        let answer = &time_limit.map_or(answer, |limit| answer.within(limit));
        let (goal, nudge) =
            turn.as_ref().map_or((Goal::Policy, Points(0.0)), |it| (it.goal, it.nudge));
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
            let response = Response {
                answer,
                now,
                nudge,
                domain_shares: &self.domain_shares(number),
                time_limit,
                memory: self.options.memory,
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
            goal.record(&self.policy, &mut learner.progress, score, chance);
        }
        learner.note_answer((!item.is_template).then_some(item.key), answer);
        if let Goal::Information(test) = goal {
            learner.tests.set(test, (learner.answers_in_test(test, now).saturating_add(1), now));
        }
        if self.options.repeats == Repeats::UnseenFirst && !item.is_template {
            learner.seen.set_within(self.options.memory.items, item.key, (), drop);
        }
        (Feedback { skill: self.model.rating(&learner.skill, None, now), chance, signal }, lessons)
    }

    #[inline]
    fn domain_shares(&self, number: usize) -> [f32; MAX_DOMAINS] {
        let mut shares = [0.0; MAX_DOMAINS];
        for (share, &domain) in shares.iter_mut().zip(&self.index.topic_of(number).domains) {
            *share = (self.index.domains[domain as usize].items / self.bank.len() as f64) as f32;
        }
        shares
    }

    #[inline]
    fn read_time(
        &self,
        learner: &Profile<M::Skill>,
        number: usize,
        answer: &Answer,
    ) -> Option<Timed> {
        let (known, group) = (&self.calibration, self.index.group_of(number));
        let slowness = [known.effect(group.slowness), known.items[number].slowness];
        known.pace.read(answer, slowness, learner.slowness)
    }

    /// Whether others should learn from this answer. It does not depend on the result, which would
    /// bias the items.
    #[inline]
    fn is_in_earnest(
        &self,
        learner: &Profile<M::Skill>,
        answer: &Answer,
        timed: Option<&Timed>,
    ) -> bool {
        let reads_haste = self.options.signal_rules == SignalRules::Standard;
        let is_guess = reads_haste && timed.is_some_and(Timed::is_rapid_guess);
        let keeps_skipping = answer.is_skipped() && learner.just_skipped;
        !(is_guess || keeps_skipping || learner.jump.is_alarmed())
    }

    /// The thesis's system has no such test.
    #[inline]
    fn watch_for_jump(
        &self,
        learner: &mut Profile<M::Skill>,
        answer: &Performance,
        now: Timestamp,
    ) {
        if self.options.signal_rules == SignalRules::Standard {
            learner.jump.record(answer.score.get() as f32, answer.chance.get() as f32);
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
