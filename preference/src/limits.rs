//! The limits that saves and exported surfaces are checked against.
//!
//! They are frozen: released saves rely on them, so each may only grow. No tuned constant belongs
//! here, and loading checks against no constant from elsewhere, so tuning cannot refuse an old save.

// Most types that these limit need a heap.
#![cfg_attr(not(all(feature = "alloc", feature = "serde")), allow(dead_code))]

use playfit_core::internal::check::saturating_usize;

/// The most settings and traits together. A saved tuner has a bit for each, in four words.
pub const MAX_FEATURES: usize = 128;
/// The largest magnitude of a feature. The square of a difference of two still fits an `f32`.
pub const MAX_VALUE: f64 = 1e15;
/// The largest magnitude of a weight, as for a `Network`. It keeps every utility finite.
pub const MAX_WEIGHT: f64 = 1e6;
/// The range of a tuner's longest step, as a share of each setting's range.
pub const TUNER_STEPS: (f64, f64) = (1e-4, 1.0);

/// The most members in a model.
pub const MAX_MEMBERS: usize = 1024;
/// The most hidden units in a member.
pub const MAX_UNITS: usize = 16;
/// The most axes in a unit.
pub const MAX_AXES: usize = 3;
/// The most designs with an appeal of their own.
pub const MAX_DESIGNS: usize = 512;
/// The largest magnitude of a z-score. No fit comes near it, and within it every utility is finite.
pub const MAX_Z: f64 = 20.0;
/// How many camps each member of a study has room for. A save holds exactly this many.
pub const CAMPS: usize = 4;

/// The most pairs in a survey.
pub const MAX_PAIRS: usize = saturating_usize(1_000_000);
/// The most values in a survey, which then take 256 MiB.
pub const MAX_VALUES: usize = saturating_usize(1 << 25);
/// The most games in one ranking, which then makes 2,016 pairs.
pub const MAX_GAMES: usize = 64;
/// The most testers in a study.
pub const MAX_TESTERS: usize = 10_000;
/// A study's game may lie this share of a range's width outside it, as one rounded to `f32` may.
pub const ROUNDING_SLACK: f64 = 1e-3;
/// A game from before a study's ranges were changed may lie this many widths outside a range. That
/// near, it still shows the shape of fun inside the range.
pub const EARLIER_GAME_SLACK: f64 = 1.0;
