//! What differs between the whole build and the one that has only the coach.

#[cfg(not(feature = "whole"))]
pub use crate::tree::from_str as read_save;
#[cfg(feature = "whole")]
pub use playfit::{Arena, Knob, Player as InArena};
#[cfg(feature = "whole")]
pub use serde_json::from_str as read_save;

#[cfg(feature = "whole")]
pub use crate::{ladder::Ladder, playtest::Playtest, tiles::Floor};
#[cfg(not(feature = "whole"))]
pub use {
    Absent as Arena, Absent as Floor, Absent as InArena, Absent as Knob, Absent as Ladder,
    Absent as Playtest,
};

#[cfg(not(feature = "whole"))]
pub const NEEDS_WHOLE: &str = "this needs the whole of playfit, and not only its coach";

/// Stands for a part that was left out. A save that has the part is refused, so that nothing is lost.
#[cfg(not(feature = "whole"))]
#[derive(Clone, serde::Serialize)]
pub enum Absent {}

#[cfg(not(feature = "whole"))]
impl Absent {
    pub fn rounds(&self) -> u32 {
        match *self {}
    }
}

#[cfg(not(feature = "whole"))]
impl<'de> serde::Deserialize<'de> for Absent {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom(NEEDS_WHOLE))
    }
}
