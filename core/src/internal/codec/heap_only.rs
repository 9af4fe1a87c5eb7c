//! Parts of a saved struct that only a build with a heap can have.

use super::{Flat, Reader, Sink};

/// An optional part that the pocket codec leaves out, because nothing on a chip makes it. In a build
/// with no heap `T` is [`Absent`], and the part takes no room.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct HeapOnly<T>(pub Option<T>);

impl<T> Flat for HeapOnly<T> {
    fn put(&self, _: &mut Sink<'_>) {}

    fn read(_: &mut Reader<'_>) -> Self {
        Self(None)
    }
}

/// Stands for a part that this build cannot have, or for a format in which a type was never saved.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Absent {}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Absent {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom("this type was never saved in this format, or needs `alloc`"))
    }
}
