//! Opening learners from formats 1 and 2. No layout in this file may change.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use playfit_core::internal::codec::{Body, Untagged};
use playfit_core::{Error, Key, Logits, Points, Timestamp};
use playfit_learner_model::refinements::{Effect, Memory};
use playfit_learner_model::{LearnerModel, Recent};
use playfit_policy::Progress;
use playfit_signals::Monitor;
use serde::Deserialize;

use super::{Learner, OpenTurn, OpenTurns, Profile, Turn, Usage};
use crate::choice::goal::Goal;
use crate::limits::REMEMBERED_TESTS;

/// An item that is only known to have been seen counts as met this many answers ago.
const LONG_AGO: u32 = 10_000;

/// A learner in format 1.
#[derive(Deserialize)]
pub(super) struct FirstLearner<S> {
    skill: Untagged<S, 1>,
    slowness: Effect,
    progress: Progress,
    monitor: Monitor,
    pending: Option<Turn>,
    just_skipped: bool,
    answers: u32,
    last_played: Option<Timestamp>,
    /// Like [`SecondUsage::used`], but with only the first hash of each item's id.
    used: (u16, Vec<(u32, bool, u32)>),
}

impl<M: LearnerModel> TryFrom<FirstLearner<M::Skill>> for Learner<M> {
    type Error = Error;

    fn try_from(old: FirstLearner<M::Skill>) -> Result<Self, Error> {
        let FirstLearner {
            slowness, progress, monitor, just_skipped, answers, last_played, ..
        } = old;
        let used = old.used.1.into_iter().map(|(hash, _, then)| (Key([hash, 0, 0]), then));
        let usage = Usage { met: oldest_first(used, answers), ..Usage::NONE };
        let fresh = Self::new(old.skill.0);
        let profile =
            Profile { slowness, progress, monitor, just_skipped, answers, usage, ..fresh.profile };
        // A turn's id was the number of answers before it.
        let mut learner =
            Self { profile, next_turn: answers.wrapping_add(1), last_played, ..fresh };
        learner.open.pending = old.pending.map(|turn| OpenTurn {
            key: Key::of(turn.item()),
            turn,
            goal: Goal::Policy,
            nudge: Points(0.0),
            swing: Logits(0.0),
            given: last_played.unwrap_or(Timestamp::ZERO),
            is_on_worksheet: false,
            candidate: None,
        });
        Ok(learner)
    }
}

/// The open turns in format 2.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Body<OpenTurn, 2>>")]
pub(super) struct SecondTurns(pub OpenTurns);

impl TryFrom<Vec<Body<OpenTurn, 2>>> for SecondTurns {
    type Error = Error;

    fn try_from(turns: Vec<Body<OpenTurn, 2>>) -> Result<Self, Error> {
        Vec::from_iter(turns.into_iter().map(|turn| turn.0)).try_into().map(Self)
    }
}

/// A profile in format 2.
pub(super) type SecondProfile<S> = Body<Profile<S, SecondUsage>, 2>;

/// Format 2 kept the items of this sitting apart from those seen before.
#[derive(Deserialize)]
pub(super) struct SecondUsage {
    tests: Recent<(u32, Timestamp), REMEMBERED_TESTS>,
    /// For each item of this sitting, the learner's number of answers just after it.
    used: Recent<u32>,
    seen: Recent<()>,
}

pub(super) fn open_profile<S>(Body(old): SecondProfile<S>) -> Profile<S, Usage> {
    let Profile { skill, slowness, progress, monitor, jump, just_skipped, answers, usage } = old;
    let seen = usage.seen.keys().map(|key| (key, answers.wrapping_sub(LONG_AGO)));
    let met = oldest_first(seen.chain(usage.used.iter().map(|(key, &then)| (key, then))), answers);
    let usage = Usage { tests: usage.tests, met, ..Usage::NONE };
    Profile { skill, slowness, progress, monitor, jump, just_skipped, answers, usage }
}

/// A map of the latest meetings, which forgets the oldest first. Of two for one item, the later in the list counts.
fn oldest_first(meetings: impl Iterator<Item = (Key, u32)>, answers: u32) -> Recent<u32> {
    let mut meetings: Vec<(Key, u32)> =
        meetings.collect::<BTreeMap<Key, u32>>().into_iter().collect();
    meetings.sort_by_key(|&(_, then)| answers.wrapping_sub(then));
    let mut met: Recent<u32> = Recent::new();
    meetings.into_iter().take(Memory::MOST).rev().for_each(|(key, then)| met.set(key, then));
    met
}
