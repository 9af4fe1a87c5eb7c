//! The default learner model. `docs/model.md` gives its equations and its terms.
//!
//! Its small functions are forced inline, so that their loops become vector instructions. On a chip,
//! that would only cost flash and stack.

mod attendance;
mod domains;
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
mod reliance;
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
