//! Learning from an answer: first the learner, and then everything that is shared.

use core::time::Duration;

use playfit_bank::Item;
use playfit_core::internal::check;
use playfit_core::{Error, Logits, Points, Timestamp};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::response_time::NEW_ITEM;
use playfit_learner_model::retries::RetryLesson;
use playfit_learner_model::{Answer, LearnerModel};
use playfit_policy::Policy;

use super::Coach;
use crate::calibration::{Adaptation, Lessons, Salt};
use crate::choice::Repeats;
use crate::choice::goal::Goal;
use crate::learner::update::{Question, Teacher};
use crate::learner::{Card, Feedback, Learner, OpenTurn, Profile, Turn, Usage};
use crate::limits::{MAX_DOMAINS, REMEMBERED_IN_SITTING};

/// The item that an answer is about.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    /// The one at this position in the bank.
    Banked(usize),
    Candidate(&'a Item),
}

/// An answer that was accepted.
pub(super) struct Answered {
    /// The item's position in the bank, unless its turn has a candidate.
    pub number: usize,
    /// The turn that it closed.
    pub turn: Option<OpenTurn>,
    pub answer: Answer,
    pub at: Timestamp,
}

impl Answered {
    #[inline]
    pub fn subject(&self) -> Subject<'_> {
        let candidate = self.turn.as_ref().and_then(|turn| turn.candidate.as_deref());
        candidate.map_or(Subject::Banked(self.number), Subject::Candidate)
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Learns from the answer to a turn: an [`Answer`], a score, or `true` or `false`. It is
    /// [`observe`](Self::observe) and [`absorb`](Self::absorb) in one.
    ///
    /// # Errors
    /// [`Error::StaleTurn`] unless this is one of the learner's [open turns](Learner::open_turns), so that
    /// an answer sent twice counts once. [`Error::UnknownItem`] if the turn's item is not in this
    /// bank. Also if `now` is at the end of the range of times, or the response times are plainly
    /// [in milliseconds](Answer::after).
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
    /// If no item has this id, and for a time that [`record`](Self::record) would refuse.
    pub fn record_item(
        &mut self,
        learner: &mut Learner<M>,
        id: &str,
        answer: impl Into<Answer>,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        let number = self.bank.position(id)?;
        self.record_at(learner, number, answer.into(), now)
    }

    pub(crate) fn record_at(
        &mut self,
        learner: &mut Learner<M>,
        number: usize,
        answer: Answer,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        let answered = self.accept_item(learner, number, answer, now)?;
        Ok(self.learn(learner, answered))
    }

    #[inline]
    pub(super) fn accept_turn(
        &self,
        learner: &mut Learner<M>,
        turn: &Turn,
        answer: Answer,
        at: Timestamp,
    ) -> Result<Answered, Error> {
        let open = learner.open.iter().find(|open| open.turn.is(turn)).ok_or(Error::StaleTurn)?;
        let number = if open.candidate.is_some() { turn.index() } else { self.number_of(turn)? };
        let item = open.candidate.as_deref().unwrap_or_else(|| &self.bank.items()[number]);
        self.welcome(learner, item.time_limit(), answer, at)?;
        Ok(Answered { number, turn: learner.open.close(|open| open.turn.is(turn)), answer, at })
    }

    pub(super) fn accept_item(
        &self,
        learner: &mut Learner<M>,
        number: usize,
        answer: Answer,
        at: Timestamp,
    ) -> Result<Answered, Error> {
        self.welcome(learner, self.bank.items()[number].time_limit(), answer, at)?;
        let turn = learner.open.close(|open| open.is_about(self.calibration.items[number].key));
        if turn.is_none() {
            learner.open.pending = None;
        }
        Ok(Answered { number, turn, answer, at })
    }

    #[inline]
    fn welcome(
        &self,
        learner: &mut Learner<M>,
        time_limit: Option<Duration>,
        answer: Answer,
        now: Timestamp,
    ) -> Result<(), Error> {
        self.note_response_time(learner, time_limit, answer, check::time(now)?)?;
        self.migrate(learner);
        learner.attend(now, self.options.sitting_gap_millis);
        Ok(())
    }

    #[inline]
    fn learn(&mut self, learner: &mut Learner<M>, answered: Answered) -> Feedback {
        if !self.options.allows_take_backs {
            let (feedback, lessons) = self.observe_at(learner, &answered);
            self.absorb_at(answered.subject(), lessons.as_ref());
            return feedback;
        }
        if let Some(evidence) = self.release(learner)
            && let Some(subject) = self.subject_of(&evidence)
            && self.heeds(subject, &evidence)
        {
            self.absorb_at(subject, evidence.lessons());
        }
        self.observe_and_hold(learner, answered, Salt::NONE)
    }

    pub(super) fn observe_at(
        &self,
        learner: &mut Learner<M>,
        answered: &Answered,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let shown = self.shown(learner);
        let time_limit = self.declared(answered.subject()).time_limit();
        let is_doubtful = self.is_doubtful(learner, time_limit, answered.answer);
        let (feedback, lessons) = self.update(&mut learner.profile, answered, is_doubtful);
        (learner.shown, learner.latest) = (Some(shown.raised_by(feedback.skill)), None);
        (feedback, lessons)
    }

    #[inline]
    fn update(
        &self,
        learner: &mut Profile<M::Skill, Usage>,
        answered @ &Answered { ref turn, answer, at: now, .. }: &Answered,
        is_doubtful: bool,
    ) -> (Feedback, Lessons<M::Lesson>) {
        let (known, options) = (&self.calibration, &self.options);
        let teacher = Teacher {
            model: &self.model,
            population: &known.population,
            pace: &known.pace,
            policy: &self.policy,
            signal_rules: options.signal_rules,
            adaptation: if is_doubtful { Adaptation::Frozen } else { options.adaptation },
            memory: options.memory,
        };
        let (goal, nudge, swing) = match turn {
            Some(turn) => {
                self.note_target(&mut learner.usage, turn.goal, learner.answers == 0);
                (turn.goal, turn.nudge, turn.swing)
            }
            None => (Goal::Policy, Points(0.0), Logits(0.0)),
        };
        let (subject, stand_in) = (answered.subject(), &mut None);
        let (item, slowness) = match subject {
            Subject::Banked(number) => {
                let group = self.index.group_of(number);
                (self.view(number), [known.effect(group.slowness), known.items[number].slowness])
            }
            Subject::Candidate(item) => {
                (stand_in.insert(self.stand_in(item)).view(item), [NEW_ITEM; 2])
            }
        };
        let question = Question {
            domain_shares: &match subject {
                Subject::Banked(number) => self.domain_shares(number),
                Subject::Candidate(_) => self.shares_of_candidate(item.domains),
            },
            item,
            slowness,
            // A time that may be in milliseconds must not turn a right answer into a late one.
            time_limit: self.declared(subject).time_limit().filter(|_| !is_doubtful),
            goal,
            nudge,
            correction: known.swing.correction(swing),
        };
        if learner.progress.answers() == 0 && self.leaves_past_to_model(&learner.skill) {
            learner.usage.met.clear();
        }
        let (feedback, mut lessons) = teacher.update(learner, &question, answer, now);
        let score = question.time_limit.map_or(answer, |limit| answer.within(limit)).score();
        if lessons.result.is_some() {
            lessons.retries = RetryLesson::of(&answer, feedback.chance);
            lessons.swing = known.swing.lesson(swing, feedback.chance, score);
        }

        let usage = &mut learner.usage;
        if let Goal::Information(test) = goal {
            usage.tests.set(test, (usage.answers_in_test(test, now).saturating_add(1), now));
        }
        for &domain in question.item.domains {
            if self.model.refinements().answers_in(&learner.skill, domain).is_some() {
                break;
            }
            let answers = usage.domains.get(domain).map_or(1, |answers| answers.saturating_add(1));
            usage.domains.set_within(options.memory.domains, domain, answers, drop);
        }
        // A template is never used up.
        if !question.item.is_template {
            let key = question.item.key;
            let room = match options.repeats {
                Repeats::WhenNeeded | Repeats::Review => options.memory.items,
                _ => options.memory.items.max(REMEMBERED_IN_SITTING),
            };
            usage.met.set_within(room, key, learner.answers, drop);
            if options.repeats == Repeats::Review {
                usage.cards.set(key, Card::after(usage.cards.get(key).copied(), score, now));
            }
        }
        (feedback, lessons)
    }

    /// Whether the model remembers the items of earlier sittings well enough that the coach need not,
    /// which makes a learner smaller and a turn quicker. The model does not see rushed answers, or any
    /// that a frozen coach gets.
    fn leaves_past_to_model(&self, skill: &M::Skill) -> bool {
        self.model.refinements().met_items(skill).len() > 0
            && self.options.adaptation != Adaptation::Frozen
            && self.options.repeats != Repeats::UnseenFirst
    }

    #[inline]
    pub(crate) fn domain_shares(&self, number: usize) -> [f32; MAX_DOMAINS] {
        let mut shares = [0.0; MAX_DOMAINS];
        for (share, &domain) in shares.iter_mut().zip(&self.index.topic_of(number).domains) {
            *share = (self.index.domains[domain as usize].items / self.bank.len() as f64) as f32;
        }
        shares
    }

    #[inline]
    pub(super) fn declared<'a>(&'a self, subject: Subject<'a>) -> &'a Item {
        match subject {
            Subject::Banked(number) => &self.bank.items()[number],
            Subject::Candidate(item) => item,
        }
    }

    pub(super) fn absorb_at(&mut self, subject: Subject<'_>, lessons: Lessons<&M::Lesson>) {
        lessons.retries.iter().for_each(|lesson| self.calibration.retries.absorb(lesson));
        lessons.swing.iter().for_each(|lesson| self.calibration.swing.absorb(lesson));
        let revision =
            |coach: &Self| coach.model.refinements().revision(&coach.calibration.population);
        let before = revision(self);
        match subject {
            Subject::Banked(number) => self.absorb_banked(number, lessons),
            Subject::Candidate(item) => self.absorb_candidate(item, lessons),
        }
        if revision(self) != before {
            self.arrange(&self.index.ranks.clone());
        }
    }

    #[inline]
    fn absorb_banked(&mut self, number: usize, lessons: Lessons<&M::Lesson>) {
        let moves_items = self.options.adaptation == Adaptation::Full;
        if let Some(forecast) =
            self.calibration.absorb((&self.model, &self.index), number, lessons, moves_items)
        {
            self.test_order(number, forecast);
        }
        if !self.index.is_retired(number) {
            self.place(number);
        }
    }
}
