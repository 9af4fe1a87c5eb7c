//! Reads saves through a tree, in the build that has only the coach.
//!
//! serde_json's own readers compile each saved struct twice, as an object and as a list, with their parser inlined
//! in both. This reads a struct only as an object, which takes a tenth off the download. It needs more time and
//! memory, so the whole build does not use it.

use serde::Deserializer;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde_json::{Error, Result, Value};

pub fn from_str<T: DeserializeOwned>(json: &str) -> Result<T> {
    T::deserialize(Node(&serde_json::from_str(json)?))
}

#[derive(Clone, Copy)]
struct Node<'a>(&'a Value);

impl<'a> Node<'a> {
    #[inline(never)]
    fn list(self) -> Result<SeqDeserializer<impl Iterator<Item = Self>, Error>> {
        let values =
            self.0.as_array().ok_or_else(|| Error::custom("invalid type: expected a list"))?;
        Ok(SeqDeserializer::new(values.iter().map(Node)))
    }

    #[inline(never)]
    fn object(self) -> Result<MapDeserializer<'a, impl Iterator<Item = (&'a str, Self)>, Error>> {
        let fields =
            self.0.as_object().ok_or_else(|| Error::custom("invalid type: expected an object"))?;
        Ok(MapDeserializer::new(fields.iter().map(|(name, value)| (name.as_str(), Node(value)))))
    }
}

impl<'a> IntoDeserializer<'a, Error> for Node<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Each row is a way to read, and the methods that use it, with their other arguments.
macro_rules! read {
    ($(|$node:ident, $visitor:ident| $way:expr => $($method:ident($($argument:ty),*))*;)*) => {$($(
        fn $method<V: Visitor<'a>>(self, $(_: $argument,)* $visitor: V) -> Result<V::Value> {
            let $node = self;
            $way
        }
    )*)*};
}

type Names = &'static [&'static str];

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Error;

    read! {
        |node, visitor| visitor.visit_map(&mut node.object()?) => deserialize_map() deserialize_struct(&'static str, Names);
        |node, visitor| {
            let mut list = node.list()?;
            let value = visitor.visit_seq(&mut list)?;
            list.end().map(|()| value)
        } => deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize);
        |node, visitor| match node.0.as_str() {
            Some(name) => visitor.visit_enum(name.into_deserializer()),
            None => visitor.visit_enum(MapAccessDeserializer::new(&mut node.object()?)),
        } => deserialize_enum(&'static str, Names);
        |node, visitor| if node.0.is_null() { visitor.visit_none() } else { visitor.visit_some(node) } => deserialize_option();
        |node, visitor| visitor.visit_newtype_struct(node) => deserialize_newtype_struct(&'static str);
        |node, visitor| node.0.deserialize_f64(visitor) => deserialize_f32() deserialize_f64()
            deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
            deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64();
        |node, visitor| node.0.deserialize_bool(visitor) => deserialize_bool();
        |node, visitor| node.0.deserialize_str(visitor) => deserialize_char() deserialize_str() deserialize_string() deserialize_identifier();
        |node, visitor| node.0.deserialize_unit(visitor) => deserialize_unit() deserialize_unit_struct(&'static str);
        |node, visitor| node.0.deserialize_any(visitor) => deserialize_any() deserialize_bytes() deserialize_byte_buf() deserialize_ignored_any();
    }
}
