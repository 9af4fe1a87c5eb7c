//! The wire types that need no heap.

use playfit_core::Probability;
use serde::{Deserialize, Serialize};

use crate::signals::Streak;

// Since format 1. None of these may change.

/// A mean and a variance.
pub type Effect = (f32, f32);
#[derive(Serialize, Deserialize)]
pub struct Layered {
    /// In the order of `Layer::ALL`.
    pub priors: [f64; 15],
    pub timing: Timing,
}

#[derive(Serialize, Deserialize)]
pub enum Timing {
    Fluency,
    Ignored,
    HighSpeedHighStakes { limit_seconds: f64 },
}

#[derive(Serialize, Deserialize)]
pub struct Pace {
    pub game: Effect,
    pub noise: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Monitor {
    pub streak: Streak,
    pub run: GoodRun,
    pub struggling: f64,
    pub rushing: HastyRun,
}

#[derive(Serialize, Deserialize)]
pub struct GoodRun {
    pub chance: Probability,
    pub length: u16,
    pub expected_misses: f64,
}

#[derive(Serialize, Deserialize)]
pub struct HastyRun {
    pub evidence: f64,
    pub poor_results: f64,
    pub misses: u8,
    pub noticed: bool,
}

// Since format 2.

/// The 96-bit hash of a name.
pub type Key = [u32; 3];
pub type PerSetting = [f32; 16];
/// The means, and the variances.
pub type Settings = (PerSetting, PerSetting);
/// An effect, and the slopes of its mean and of its variance.
pub type Tracked<const N: usize> = (Effect, [f32; N], [f32; N]);
/// The lead, the answers, the domain's share of the bank, the second of the latest answer, and
/// the idle days left then.
pub type DomainHistory = (Tracked<3>, u32, f32, u32, f32);
/// The lead, the answers, the successes, the clock at the latest, the trace, and the item's resets.
pub type ItemHistory = (Tracked<1>, u8, u8, u16, Trace, u16);
/// The second of the latest answer, the stability in days, and whether it was right.
pub type Trace = (u32, f32, bool);

#[derive(Serialize, Deserialize)]
pub struct Evidence<L> {
    pub id: [u32; 4],
    pub item: Key,
    pub resets: u16,
    pub result: Option<L>,
    /// ln t less the learner's slowness, and whether it teaches the game and the item.
    pub time: Option<(Effect, bool, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct LayeredItem {
    pub declared: f64,
    pub was_rated: bool,
    pub error: Effect,
    pub prior_variance: f32,
    pub jump: [f32; 2],
    /// The error were it mirrored, and the likelihood ratio for that.
    pub mirror: (Effect, f32),
}

#[derive(Serialize, Deserialize)]
pub struct LayeredLesson {
    pub outcome: Outcome,
    pub learner: Effect,
    pub weights: PerSetting,
    pub recall: [f32; 7],
    pub nudge: f32,
    pub cohort: Key,
    pub start: f32,
    pub is_first: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Score(f32),
    Stake(f32),
    Forfeit,
}
