//! The version tag around everything that playfit saves.

use core::fmt;
use core::marker::PhantomData;

pub use serde;
use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::check;
pub use super::codec::Absent;
use crate::{InvalidValue, Real};

/// Implements `Serialize` and `Deserialize` for a type through a private wire type.
///
/// It needs `Wire: From<&Type>` and `Type: TryFrom<Wire>`; the latter runs the constructors' checks.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_as {
    ([$($generics:tt)*] $type:ty => $wire:ty) => {
        const _: () = {
            use $crate::internal::saved::{self, serde};

            impl<$($generics)*> serde::Serialize for $type {
                fn serialize<Ser: serde::Serializer>(
                    &self,
                    serializer: Ser,
                ) -> ::core::result::Result<Ser::Ok, Ser::Error> {
                    saved::save(&<$wire>::from(self), serializer)
                }
            }

            impl<'de, $($generics)*> serde::Deserialize<'de> for $type {
                fn deserialize<De: serde::Deserializer<'de>>(
                    deserializer: De,
                ) -> ::core::result::Result<Self, De::Error> {
                    let wire: $wire = saved::load(deserializer)?;
                    Self::try_from(wire).map_err(serde::de::Error::custom)
                }
            }
        };
    };
}
pub use __saved_as as saved_as;

/// Writes `wire` as the variant `V1` of an externally tagged enum.
pub fn save<W: Serialize, S: Serializer>(wire: &W, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant("Saved", 0, "V1", wire)
}

/// Writes `wire` as the variant `V2`.
pub fn save_v2<W: Serialize, S: Serializer>(wire: &W, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant("Saved", 1, "V2", wire)
}

/// Writes `wire` as the variant `V3`.
pub fn save_v3<W: Serialize, S: Serializer>(wire: &W, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant("Saved", 2, "V3", wire)
}

/// Reads what [`save`] wrote, and refuses later formats by name.
pub fn load<'de, W: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, D::Error> {
    let Versioned::<W, Absent, Absent>::V1(wire) = load_up_to(&["V1"], deserializer)?;
    Ok(wire)
}

/// A save in any of a type's formats. A format that the type never had is [`Absent`].
#[derive(Debug)]
pub enum Versioned<V1, V2, V3 = Absent> {
    /// What [`save`] wrote.
    V1(V1),
    /// What [`save_v2`] wrote.
    V2(V2),
    /// What [`save_v3`] wrote.
    V3(V3),
}

impl<'de, V1, V2, V3> Deserialize<'de> for Versioned<V1, V2, V3>
where
    V1: Deserialize<'de>,
    V2: Deserialize<'de>,
    V3: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Of the wire types only `Absent` has size zero, so this tells whether there is a format 3.
        let tags: &[&str] = if size_of::<V3>() == 0 { &["V1", "V2"] } else { &["V1", "V2", "V3"] };
        load_up_to(tags, deserializer)
    }
}

fn load_up_to<'de, V1, V2, V3, D: Deserializer<'de>>(
    tags: &'static [&'static str],
    deserializer: D,
) -> Result<Versioned<V1, V2, V3>, D::Error>
where
    V1: Deserialize<'de>,
    V2: Deserialize<'de>,
    V3: Deserialize<'de>,
{
    deserializer.deserialize_enum("Saved", tags, Envelope { newest: tags.len(), wire: PhantomData })
}

/// Reads a saved number whose limits `f32` cannot hold exactly.
///
/// In single precision a value at a limit may lie just outside it, where `f64` would refuse it.
/// That one becomes the limit; any other is left for the caller to check.
pub fn number<F: Real>(saved: f64, (min, max): (f64, f64)) -> F {
    let nearest = saved.clamp(min, max);
    F::of(if saved == f64::from(nearest as f32) { nearest } else { saved })
}

/// Reads a number whose bounds are tuned, and so may differ in the release that saved it. It is refused
/// outside the `frozen` range, and otherwise clamped to today's `tuned` one.
pub fn retuned(
    name: &'static str,
    saved: f64,
    frozen: (f64, f64),
    tuned: (f64, f64),
) -> Result<f64, InvalidValue> {
    Ok(check::within(name, saved, frozen.0, frozen.1)?.clamp(tuned.0, tuned.1))
}

struct Envelope<W> {
    newest: usize,
    wire: PhantomData<W>,
}

impl<'de, V1, V2, V3> Visitor<'de> for Envelope<(V1, V2, V3)>
where
    V1: Deserialize<'de>,
    V2: Deserialize<'de>,
    V3: Deserialize<'de>,
{
    type Value = Versioned<V1, V2, V3>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("saved playfit state, tagged with its format")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        match data.variant()? {
            (Format(1), content) => content.newtype_variant().map(Versioned::V1),
            (Format(2), content) if self.newest >= 2 => {
                content.newtype_variant().map(Versioned::V2)
            }
            (Format(3), content) if self.newest >= 3 => {
                content.newtype_variant().map(Versioned::V3)
            }
            (Format(later), _) => Err(de::Error::custom(format_args!(
                "this was saved by a newer playfit, in format {later}; this version reads up to format {}",
                self.newest
            ))),
        }
    }
}

/// A format number: the `n` of the tag `Vn`, or a variant index plus one.
struct Format(u64);

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(FormatTag)
    }
}

struct FormatTag;

impl Visitor<'_> for FormatTag {
    type Value = Format;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a playfit format tag such as `V1`")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Format, E> {
        Ok(Format(index.saturating_add(1)))
    }

    fn visit_str<E: de::Error>(self, tag: &str) -> Result<Format, E> {
        match tag.strip_prefix('V').and_then(|number| number.parse().ok()) {
            Some(number) if number > 0 => Ok(Format(number)),
            _ => Err(E::invalid_value(de::Unexpected::Str(tag), &self)),
        }
    }
}
