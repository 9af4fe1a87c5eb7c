//! Reading a part of an older save that has had a version tag of its own only since format 3.
//!
//! A coach is generic over its model, and knows the model's state only as types that implement
//! `Deserialize`. To read them from an older save, it supplies the tag that the save lacks.

use serde::de::value::{MapAccessDeserializer, U32Deserializer};
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

/// A value that was saved in `FORMAT` without its tag.
#[derive(Debug)]
pub struct Untagged<T, const FORMAT: u8>(pub T);

impl<'de, T: Deserialize<'de>, const FORMAT: u8> Deserialize<'de> for Untagged<T, FORMAT> {
    fn deserialize<D: Deserializer<'de>>(content: D) -> Result<Self, D::Error> {
        T::deserialize(WithTag { format: FORMAT, content: Some(content) }).map(Self)
    }
}

/// Presents `content` as a map with one entry, whose key is the tag. serde reads that as an enum.
struct WithTag<D> {
    format: u8,
    content: Option<D>,
}

fn never_saved<E: de::Error>() -> E {
    E::custom("this model was never saved in this format")
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for WithTag<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_enum(MapAccessDeserializer::new(self))
    }

    /// A model that has no state of some kind uses `()`, which has no tag.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.content.ok_or_else(never_saved)?.deserialize_unit(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, D::Error> {
        Err(never_saved())
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, D: Deserializer<'de>> MapAccess<'de> for WithTag<D> {
    type Error = D::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, D::Error> {
        seed.deserialize(U32Deserializer::new(u32::from(self.format) - 1)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, D::Error> {
        seed.deserialize(self.content.take().ok_or_else(never_saved)?)
    }
}
