use alloc::boxed::Box;

use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::name::Name;
use playfit_core::{Error, Key, Timestamp};
use playfit_learner_model::{Layered, LearnerModel, Recent};
use playfit_policy::Progress;

#[cfg(feature = "serde")]
use super::old_formats::{FirstLearner, SecondProfile, SecondTurns, open_profile};
use super::{OpenTurn, OpenTurns, Profile, ShownScore, Turn, Usage, has_paused};
use crate::calibration::{Evidence, Salt};
use crate::limits::REMEMBERED_ROTAS;

/// One player's state: a bounded value that you own and store.
///
/// Get one from [`Coach::new_learner`](crate::Coach::new_learner), and ask the coach for its
/// [`skill`](crate::Coach::skill). Only the learner's own answers move their rating, and it means
/// the same under any coach with the same bank. They refer to items and domains by name, so they
/// keep working when those are added, retired or reordered.
#[derive(Clone, Debug)]
pub struct Learner<M: LearnerModel = Layered> {
    pub(crate) profile: Profile<M::Skill, Usage>,
    pub(crate) open: OpenTurns,
    /// The id of their next turn.
    pub(crate) next_turn: u32,
    /// For each set of domains that was requested lately, a count that says whose turn is next.
    pub(crate) rotas: Recent<u32, REMEMBERED_ROTAS>,
    pub(crate) last_played: Option<Timestamp>,
    /// `None` before their first answer.
    pub(crate) shown: Option<ShownScore>,
    pub(crate) latest: Option<Box<LatestAnswer<M>>>,
    /// How many of their latest response times in a row seem to be in milliseconds.
    pub(crate) doubtful_times: u8,
}

/// What it takes to undo an answer.
#[derive(Clone, Debug)]
pub(crate) struct LatestAnswer<M: LearnerModel> {
    pub before: Profile<M::Skill, Usage>,
    pub item: Name,
    pub turn: Option<OpenTurn>,
    pub at: Timestamp,
    pub took_millis: Option<u32>,
    pub has_sitting_ended: bool,
    pub salt: Salt,
    /// The answer's evidence. A coach cannot unlearn evidence, so it is held here until the next
    /// answer.
    pub evidence: Option<Evidence<M>>,
}

saved_fields! {
    #[codecs(tagged(FirstLearner<M::Skill>))]
    #[parts(M::Skill, M::Lesson)]
    impl[M: LearnerModel] Learner<M> as struct {
        #[before(3, SecondProfile<M::Skill>, open_profile)]
        profile,
        #[before(3, SecondTurns, |old| old.0)]
        open,
        next_turn,
        last_played,
        shown,
        #[before(3, Option<Body<LatestAnswer<M>, 2>>, |old| old.map(|latest| Box::new(latest.0)))]
        latest,
        #[since(3, Recent::new())]
        rotas,
        #[since(3, 0)]
        doubtful_times,
    }

    #[codecs(serde)]
    #[parts(M::Skill, M::Lesson)]
    impl[M: LearnerModel] LatestAnswer<M> as struct {
        #[before(3, SecondProfile<M::Skill>, open_profile)]
        before,
        item,
        #[before(3, Option<Body<OpenTurn, 2>>, |old| old.map(|turn| turn.0))]
        turn,
        at,
        took_millis,
        has_sitting_ended,
        salt,
        #[before(3, Option<Body<Evidence<M>, 2>>, |old| old.map(|evidence| evidence.0))]
        evidence,
    }
}

impl<M: LearnerModel> Learner<M> {
    pub(crate) fn new(skill: M::Skill) -> Self {
        Self {
            profile: Profile::new(skill, Usage::NONE),
            open: OpenTurns::NONE,
            next_turn: 0,
            rotas: Recent::new(),
            last_played: None,
            shown: None,
            latest: None,
            doubtful_times: 0,
        }
    }

    /// The count of a rota. A new one starts anywhere, so that requests which never come twice favour no domain.
    pub(crate) fn place_in(&self, rota: Key) -> u32 {
        self.rotas.get(rota).copied().unwrap_or(self.next_turn)
    }

    /// Begins a sitting: items may come again sooner, runs start afresh, and a pending turn is dropped.
    /// Worksheets stay open. A [long pause](crate::Coach::set_sitting_gap) begins one too, but keeps that turn.
    pub fn begin_sitting(&mut self) {
        self.end_sitting();
        self.open.pending = None;
    }

    /// The turn that [`next`](crate::Coach::next) gave, until it is answered.
    pub fn pending(&self) -> Option<&Turn> {
        self.open.pending.as_ref().map(|open| &open.turn)
    }

    /// Every turn that can be answered: those of [worksheets](crate::Coach::worksheet), oldest
    /// first, and then the pending one.
    pub fn open_turns(&self) -> impl Iterator<Item = &Turn> {
        self.open.iter().map(|open| &open.turn)
    }

    /// Closes a turn that will not be answered. It counts for nothing.
    ///
    /// # Errors
    /// [`Error::StaleTurn`] if it is not open.
    pub fn withdraw(&mut self, turn: &Turn) -> Result<(), Error> {
        self.open.close(|open| open.turn.is(turn)).map(drop).ok_or(Error::StaleTurn)
    }

    /// Results in this sitting.
    pub fn progress(&self) -> &Progress {
        &self.profile.progress
    }

    /// Answers in all sittings.
    pub fn answers(&self) -> u32 {
        self.profile.answers
    }

    /// When they were last given an item or answered one.
    pub fn last_played(&self) -> Option<Timestamp> {
        self.last_played
    }

    fn end_sitting(&mut self) {
        self.profile.begin_sitting();
        self.shown = self.shown.map(ShownScore::in_next_sitting);
        if let Some(latest) = &mut self.latest {
            latest.has_sitting_ended = true;
        }
    }

    pub(crate) fn has_paused(&self, now: Timestamp, gap_millis: u32) -> bool {
        has_paused(self.last_played, now, gap_millis)
    }

    #[inline]
    pub(crate) fn attend(&mut self, now: Timestamp, gap_millis: u32) {
        if self.has_paused(now, gap_millis) {
            self.end_sitting();
        }
        // This is set even if it is earlier than before, so that the next pause is noticed after a
        // clock is reset.
        self.last_played = Some(now);
    }
}
