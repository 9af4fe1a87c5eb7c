//! From a request's text to its fields.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use anyhow::{Context, Result, ensure};
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::error::{ErrorKind, refusal};

/// A request's text, made ready to split into fields.
pub fn tidied(text: &str) -> Result<Cow<'_, str>> {
    // Some Windows programs begin their output with a byte-order mark.
    let text = text.trim_start_matches('\u{feff}');
    ensure!(text.trim_start().starts_with('{'), "a request must be one JSON object");
    Ok(with_whole_numbers(text))
}

/// A JSON object whose values are still text. A tree would be many times its size. Wrapping
/// serde_json in `serde_ignored` and `serde_path_to_error` does this job too, but at a high price in
/// WebAssembly's size and speed.
pub struct Object<'a>(Vec<(Key<'a>, &'a RawValue)>);

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Object<'a> {
    pub fn new(json: &'a str) -> Result<Self> {
        struct Splitter;
        impl<'a> Visitor<'a> for Splitter {
            type Value = Object<'a>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Object<'a>, M::Error> {
                let mut fields = Vec::with_capacity(8);
                while let Some(field) = map.next_entry()? {
                    fields.push(field);
                }
                Ok(Object(fields))
            }
        }
        let mut json = serde_json::Deserializer::from_str(json);
        let object = json.deserialize_map(Splitter);
        let object = object
            .map_err(|error| if error.is_data() { explain(None, &error) } else { error.into() })?;
        json.end()?;
        Ok(object)
    }

    pub fn take_op(&mut self) -> Result<Cow<'a, str>> {
        let at = self.0.iter().position(|(key, _)| key.0 == "op").context("missing field `op`")?;
        let op =
            Key::deserialize(self.0.remove(at).1).map_err(|error| explain(Some("op"), &error))?;
        ensure!(self.0.iter().all(|(key, _)| key.0 != "op"), "duplicate field `op`");
        Ok(op.0)
    }

    pub fn read<T: DeserializeOwned>(&self, is_strict: bool) -> Result<T> {
        let mut reader = Reader { fields: self.0.iter(), is_strict, current: None };
        T::deserialize(&mut reader).map_err(|error| explain(reader.current, &error))
    }
}

/// Gives a struct its fields, and remembers which it is at.
struct Reader<'a> {
    fields: std::slice::Iter<'a, (Key<'a>, &'a RawValue)>,
    is_strict: bool,
    current: Option<&'a str>,
}

impl<'a> Iterator for Reader<'a> {
    type Item = (&'a str, &'a RawValue);

    fn next(&mut self) -> Option<Self::Item> {
        let field = self.fields.next().map(|(key, value)| (&*key.0, *value));
        self.current = field.map(|(key, _)| key);
        field
    }
}

impl Reader<'_> {
    fn check(&self, known: &'static [&'static str]) -> serde_json::Result<()> {
        let mut keys = self.fields.clone().map(|(key, _)| &*key.0);
        let unknown = self.is_strict.then(|| keys.find(|key| !known.contains(key))).flatten();
        unknown.map_or(Ok(()), |key| Err(serde_json::Error::unknown_field(key, known)))
    }
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = serde_json::Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> serde_json::Result<V::Value> {
        visitor.visit_map(MapDeserializer::new(self))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        self.check(known)?;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn explain(field: Option<&str>, error: &serde_json::Error) -> anyhow::Error {
    // The position is within one value, and would mislead.
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = error.to_string();
    let cause = cause.strip_suffix(&place).unwrap_or(&cause);
    let is_mistyped = cause.starts_with("invalid type");
    let kind = if is_mistyped { ErrorKind::WrongType } else { ErrorKind::Invalid };
    refusal(kind, field.map_or_else(|| cause.into(), |field| format!("`{field}`: {cause}")))
}

/// An object inside a request. It is read later, when it is known whether unknown fields may pass.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Unread<T>(Box<RawValue>, #[serde(skip)] PhantomData<T>);

impl<T: DeserializeOwned> Unread<T> {
    /// Reads each object of a list. `name` is the list's field.
    pub fn each(list: &[Self], name: &str, is_strict: bool) -> Result<Vec<T>> {
        let read = |object: &Self| Object::new(object.0.get())?.read(is_strict);
        let named = |(at, object)| read(object).with_context(|| format!("`{name}[{at}]`"));
        list.iter().enumerate().map(named).collect()
    }
}

/// Godot writes 4 as `4.0`, in a saved state too, and serde refuses that for an integer. This blanks
/// out such fractions, which changes no number and no position.
fn with_whole_numbers(json: &str) -> Cow<'_, str> {
    let (bytes, mut text) = (json.as_bytes(), Cow::Borrowed(json));
    let (mut at, mut is_in_string) = (0, false);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += 1,
            b'"' => is_in_string = !is_in_string,
            b'.' if !is_in_string => {
                let end = at + 1 + bytes[at + 1..].iter().take_while(|&&it| it == b'0').count();
                let ends = !matches!(bytes.get(end), Some(b'1'..=b'9' | b'e' | b'E'));
                if ends && end > at + 1 && bytes[..at].last().is_some_and(u8::is_ascii_digit) {
                    text.to_mut().replace_range(at..end, &" ".repeat(end - at));
                }
            }
            _ => {}
        }
        at += 1;
    }
    text
}
