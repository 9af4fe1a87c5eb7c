//! The default learner model. `docs/model.md` gives its equations and its terms.
//!
//! Its small functions are forced inline, so that their loops become vector instructions. On a chip,
//! that would only cost flash and stack.

mod attendance;
mod domains;
#[cfg(feature = "alloc")]
mod features;
mod fitting;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod format_1;
mod history;
mod item;
mod layer;
mod limits;
mod mirror;
mod model;
mod observe;
mod parameters;
mod population;
mod priors;
mod recall;
mod scale;
mod skill;
mod sums;
mod terms;
mod timing;
mod tracked;

pub use self::fitting::Replay;
pub use self::item::{ItemBeliefs, LayeredItem};
pub use self::layer::Layer;
pub use self::model::{InlineLayered, InlinePopulation, InlineSkill};
pub use self::population::LayeredLesson;
pub use self::priors::Layered;
pub use self::timing::Timing;

/// How a learner's skill depends on the formula of features, which needs a heap.
#[cfg(feature = "alloc")]
type Exposure = alloc::boxed::Box<crate::formula::Exposure>;
#[cfg(not(feature = "alloc"))]
type Exposure = playfit_core::internal::codec::Absent;

/// The mark on a learner who was saved in format 1, in a build that can load one.
#[cfg(all(feature = "alloc", feature = "serde"))]
type Reliance = format_1::Reliance;
#[cfg(not(all(feature = "alloc", feature = "serde")))]
type Reliance = playfit_core::internal::codec::Absent;
