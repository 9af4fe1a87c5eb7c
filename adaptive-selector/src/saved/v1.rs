//! Format 1, as playfit 0.1 wrote it. Nothing in this file may change.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::Timestamp;
use serde::{Deserialize, Serialize};

pub use super::plain::{Effect, Monitor, Pace};
use crate::calibration::Adaptation;
use crate::choice::{Progress, Repeats};
use crate::learner::Turn;
use crate::signals::SignalRules;

/// The 32-bit FNV-1a hash of a name.
pub type Key = u32;
/// The next entry to forget; and each entry's key, whether it was touched lately, and its value.
pub type Recent<K, V> = (u16, Vec<(K, bool, V)>);

#[derive(Serialize, Deserialize)]
pub struct Bank {
    pub items: Vec<Item>,
    pub level_range: Option<(i32, i32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub domain: Option<String>,
    pub declared: Declared,
    pub deviation: Option<f64>,
    pub choices: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum Declared {
    Unknown,
    Level(i32),
    Rating(f64),
}

#[derive(Deserialize)]
pub struct Coach<M, P, S, I> {
    pub bank: crate::Bank,
    pub model: M,
    pub policy: P,
    pub settings: Options,
    pub shared: S,
    pub pace: Pace,
    /// One for each group, in the order of their first items.
    pub shelf_slowness: Vec<Effect>,
    pub items: Vec<CoachItem<I>>,
}

#[derive(Deserialize)]
pub struct CoachItem<I> {
    pub state: I,
    pub slowness: Effect,
    pub answers: u32,
    /// Its rank in its group; `None` if it is retired.
    pub spot: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    pub repeats: Repeats,
    pub adaptation: Adaptation,
    pub sharing: Sharing,
    pub signal_rules: SignalRules,
    pub sitting_gap_millis: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Sharing {
    Any,
    WeakestFirst,
    Mix(Vec<(String, f64)>),
}

#[derive(Deserialize)]
pub struct Learner<S> {
    pub skill: S,
    pub slowness: Effect,
    pub progress: Progress,
    pub monitor: Monitor,
    pub pending: Option<Turn>,
    pub just_skipped: bool,
    pub answers: u32,
    pub last_played: Option<Timestamp>,
    pub used: Recent<Key, u32>,
}

#[derive(Deserialize)]
pub struct LayeredShared {
    /// How far learners are from their start: those without a declared rating, then those with.
    pub classes: [Effect; 2],
    /// How far all have moved together. It counts in full for every learner.
    pub class_drift: Effect,
    pub fluency_gain: Effect,
    /// From having met an item, solved it, and just seen it.
    pub repetition_gains: [Effect; 3],
    pub swing_error: Effect,
    /// These two are in the order of their first items.
    pub levels: Vec<Effect>,
    pub domains: Vec<LayeredDomain>,
}

#[derive(Deserialize)]
pub struct LayeredDomain {
    pub difficulty: Effect,
    pub practice_gain: Effect,
}

#[derive(Deserialize)]
pub struct LayeredItem {
    /// In points.
    pub start: f64,
    pub own: Effect,
}

#[derive(Deserialize)]
pub struct LayeredSkill {
    /// In points.
    pub start: f64,
    pub declared: bool,
    pub own: Effect,
    /// The weight of the class and of fluency in their rating.
    pub reliance: f64,
    pub form: Effect,
    pub swing: Effect,
    pub fluency: Effect,
    pub across_domains: f64,
    pub familiarity: f64,
    pub clock: u16,
    pub last_answer: Option<Timestamp>,
    /// The lead and the answers.
    pub domains: Recent<Key, (Effect, u8)>,
    /// The lead, the answers, the successes, and the clock at the latest.
    pub items: Recent<Key, (Effect, u8, u8, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct Counted<R> {
    pub rating: R,
    pub answers: u32,
}

#[derive(Serialize, Deserialize)]
pub struct RatedItem<R> {
    pub side: Counted<R>,
    pub last_played: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct RatedSkill<K, R> {
    pub overall: Counted<R>,
    pub domains: Recent<K, Counted<R>>,
}
