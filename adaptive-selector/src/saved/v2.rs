//! Format 2 of a bank, a coach and a learner, and the first of evidence and a calibration. What did not
//! change is taken from format 1. No layout in this file may change.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::{Probability, Score, Timestamp};
use serde::{Deserialize, Serialize};

use super::plain::{
    DomainHistory, Effect, Evidence, ItemHistory, Key, Monitor, Pace, Settings, Tracked,
};
use super::v1::{self, Declared, Recent};
use crate::choice::Progress;
use crate::learner::Turn;

#[derive(Serialize, Deserialize)]
pub struct Profile<S, U = Usage> {
    pub skill: S,
    pub slowness: Effect,
    pub progress: Progress,
    pub monitor: Monitor,
    pub jump: [f32; 2],
    pub just_skipped: bool,
    pub answers: u32,
    pub usage: U,
}

#[derive(Serialize, Deserialize)]
pub struct Population {
    pub settings: Settings,
    /// Each one's start and spread.
    pub cohorts: Recent<Key, (Effect, Effect)>,
    /// The difficulty, the answers that it is the mean of, and the zero.
    pub pivot: (f32, u16, f32),
    pub curve: [Effect; 7],
    pub format_1: Option<Format1Class>,
}

#[derive(Serialize, Deserialize)]
pub struct LayeredSkill {
    pub rating: f64,
    pub cohort: Key,
    pub settings: Settings,
    pub lasting: Tracked<16>,
    pub form: Tracked<16>,
    pub fluency: Effect,
    pub across_domains: f32,
    pub familiarity: f32,
    pub clock: u16,
    pub answers: u8,
    pub last_answer: Option<Timestamp>,
    pub set_back_from: Option<Timestamp>,
    pub domains: Recent<Key, DomainHistory>,
    pub items: Recent<Key, ItemHistory>,
    /// Whether their rating was declared, and their reliance on the class.
    pub format_1: Option<(bool, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct Bank {
    pub items: Vec<Item>,
    pub level_range: Option<(i32, i32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub domains: Vec<String>,
    pub declared: Declared,
    pub deviation: Option<f64>,
    pub choices: Option<u32>,
    pub time_limit_millis: Option<u32>,
    pub is_template: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    pub general: v1::Options,
    /// Items and domains.
    pub memory: (u32, u32),
    pub allows_take_backs: bool,
}

/// Generic over its parts, so that saving can borrow what loading must own.
#[derive(Serialize, Deserialize)]
pub struct Coach<B, M, P, C> {
    pub bank: B,
    pub model: M,
    pub policy: P,
    pub options: Options,
    pub calibration: C,
    /// The order within a bucket decides ties, so a resumed run needs it. `None` means retired.
    pub ranks: Vec<Option<u32>>,
    pub absorbed: Recent<Key, ()>,
}

#[derive(Serialize, Deserialize)]
pub struct Calibration<S, I> {
    pub population: S,
    pub pace: Pace,
    pub effects: Vec<(Key, Effect)>,
    pub items: Vec<ItemRecord<I>>,
}

#[derive(Serialize, Deserialize)]
pub struct ItemRecord<I> {
    pub key: Key,
    pub state: I,
    /// Positions in `effects`.
    pub errors: [Option<u32>; 2],
    pub slowness: Effect,
    pub answers: u32,
    pub resets: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Learner<S, L, U = Usage> {
    pub profile: Profile<S, U>,
    pub open: Vec<OpenTurn>,
    pub next_turn: u32,
    pub last_played: Option<Timestamp>,
    /// The score that they see, and their latest rating.
    pub shown: Option<(f64, f64)>,
    pub latest: Option<LatestAnswer<S, L, U>>,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    /// Each placement test's answers, and the time of the latest.
    pub tests: Recent<Key, (u32, Timestamp)>,
    pub used: Recent<Key, u32>,
    pub seen: Recent<Key, ()>,
}

#[derive(Serialize, Deserialize)]
pub struct OpenTurn {
    pub turn: Turn,
    pub goal: Goal,
    pub nudge: f64,
    pub given: Timestamp,
    pub is_on_worksheet: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Goal {
    Policy,
    Target(Probability),
    Information(Key),
}

#[derive(Serialize, Deserialize)]
pub struct LatestAnswer<S, L, U> {
    pub before: Profile<S, U>,
    pub item: String,
    pub turn: Option<OpenTurn>,
    pub at: Timestamp,
    pub took_millis: Option<u32>,
    pub has_sitting_ended: bool,
    /// In halves, which any JSON library keeps exact.
    pub salt: [u32; 2],
    pub evidence: Option<Evidence<L>>,
}

#[derive(Serialize, Deserialize)]
pub struct Format1Class {
    pub starts: [Effect; 2],
    pub drift: Effect,
    pub fluency_gain: Effect,
    pub practice_gains: Vec<(u32, Effect)>,
    pub pivot: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Match<R> {
    pub learner: R,
    pub score: Score,
    pub at: Timestamp,
}
