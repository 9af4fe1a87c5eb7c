//! The serde codec of a table of fields.
//!
//! It writes what serde's derive would write. It differs in reading, where it knows the format, and
//! so can leave out fields that are newer and convert those that have changed.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::NEWEST_FORMAT;

/// A struct that can be written by its table, in the newest format.
pub trait Save {
    /// Writes the fields.
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

/// A struct that can be read by its table, in any format.
pub trait Load: Sized {
    /// The names of the fields.
    const FIELDS: &'static [&'static str];
    /// The first format that has each field.
    const SINCE: &'static [u8];
    /// Whether the fields are written without their names.
    const IS_TUPLE: bool;

    /// Reads the fields and checks them.
    fn load<'de, F: Fields<'de>>(fields: F, format: u8) -> Result<Self, F::Error>;
}

/// The fields of a save, in the order in which it has them.
pub trait Fields<'de> {
    /// The deserializer's error.
    type Error: de::Error;

    /// The position of the next field in the table, or `None` at the end.
    fn next_field(&mut self) -> Result<Option<usize>, Self::Error>;

    /// The value of that field, as `seed` reads it. `PhantomData` reads it in the usual way.
    fn value<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Self::Error>;
}

/// A struct as it is laid out in one format, with no version tag.
#[derive(Debug)]
pub struct Body<T, const FORMAT: u8 = NEWEST_FORMAT>(pub T);

impl<T: Save> Serialize for Body<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save(serializer)
    }
}

impl<'de, T: Load, const FORMAT: u8> Deserialize<'de> for Body<T, FORMAT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let layout = Layout { names: T::FIELDS, since: T::SINCE, format: FORMAT };
        let visitor = Loader(layout, PhantomData);
        if T::IS_TUPLE {
            deserializer.deserialize_tuple(layout.positions().count(), visitor).map(Self)
        } else {
            deserializer.deserialize_struct("Fields", T::FIELDS, visitor).map(Self)
        }
    }
}

/// The fields of a table that one format has.
#[derive(Clone, Copy)]
struct Layout {
    names: &'static [&'static str],
    since: &'static [u8],
    format: u8,
}

impl Layout {
    #[inline]
    fn positions(self) -> impl Iterator<Item = usize> {
        (0..self.since.len()).filter(move |&at| self.since[at] <= self.format)
    }
}

struct Loader<T>(Layout, PhantomData<T>);

impl<'de, T: Load> Visitor<'de> for Loader<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "saved playfit state with the fields {:?}", self.0.names)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<T, A::Error> {
        T::load(InOrder { values, positions: self.0.positions() }, self.0.format)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::load(ByName { entries, layout: self.0 }, self.0.format)
    }
}

struct InOrder<A, P> {
    values: A,
    positions: P,
}

impl<'de, A: SeqAccess<'de>, P: Iterator<Item = usize>> Fields<'de> for InOrder<A, P> {
    type Error = A::Error;

    #[inline]
    fn next_field(&mut self) -> Result<Option<usize>, A::Error> {
        Ok(self.positions.next())
    }

    fn value<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.values.next_element_seed(seed)?.ok_or_else(too_short)
    }
}

struct ByName<A> {
    entries: A,
    layout: Layout,
}

impl<'de, A: MapAccess<'de>> Fields<'de> for ByName<A> {
    type Error = A::Error;

    fn next_field(&mut self) -> Result<Option<usize>, A::Error> {
        loop {
            match self.entries.next_key_seed(self.layout)? {
                Some(None) => self.entries.next_value::<IgnoredAny>()?,
                known => return Ok(known.flatten()),
            };
        }
    }

    fn value<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.entries.next_value_seed(seed)
    }
}

/// Reads the name of a field as its position, or as `None` if the format has no such field.
impl<'de> DeserializeSeed<'de> for Layout {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, name: D) -> Result<Self::Value, D::Error> {
        name.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Layout {
    type Value = Option<usize>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the name of a field")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(index).ok().and_then(|index| self.positions().nth(index)))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.positions().find(|&at| self.names[at].as_bytes() == name))
    }
}

fn too_short<E: de::Error>() -> E {
    E::custom("a saved list is too short")
}

/// Reads an array that had at most so many elements, over the front of this one.
#[derive(Debug)]
pub struct Grown<T, const N: usize>(pub [T; N], pub usize);

impl<'de, T: Deserialize<'de>, const N: usize> DeserializeSeed<'de> for Grown<T, N> {
    type Value = [T; N];

    fn deserialize<D: Deserializer<'de>>(self, values: D) -> Result<[T; N], D::Error> {
        values.deserialize_tuple(self.1.min(N), self)
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Grown<T, N> {
    type Value = [T; N];

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a list of {} values", self.1.min(N))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut saved: A) -> Result<[T; N], A::Error> {
        for value in self.0.iter_mut().take(self.1) {
            *value = saved.next_element()?.ok_or_else(too_short)?;
        }
        Ok(self.0)
    }
}

/// The value of a field that the save lacks. As under serde's derive, an `Option` is `None`, since
/// formats such as TOML leave that out, and any other type is an error.
pub fn missing<'de, T: Deserialize<'de>, E: de::Error>(name: &'static str) -> Result<T, E> {
    let none = de::value::UnitDeserializer::<de::value::Error>::new();
    T::deserialize(none).map_err(|_| E::missing_field(name))
}

/// Implements [`Save`] and [`Load`] from a table of fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __table_body {
    (@is_tuple tuple) => { true };
    (@is_tuple struct) => { false };
    (@save tuple $serializer:ident $($field:ident $name:expr,)*) => {
        serde::Serialize::serialize(&($($field,)*), $serializer)
    };
    (@save struct $serializer:ident $($field:ident $name:expr,)*) => {{
        let mut fields = $serializer.serialize_struct("Fields", [$($name),*].len())?;
        $(serde::ser::SerializeStruct::serialize_field(&mut fields, $name, $field)?;)*
        serde::ser::SerializeStruct::end(fields)
    }};
    // A pattern or an expression with every field of the struct. An entry that has a type is no field,
    // and `cfg(any())`, which is always false, drops it.
    (@all $($field:ident [$($wire:ty)?])*) => {
        Self { $($(#[cfg(any())] #[doc = stringify!($wire)])? $field),* }
    };
    (@since) => { 0 };
    (@since $since:literal) => { $since };

    ([$($generics:tt)*] $type:ty, [$($part:ty),*] [$($validate:expr)?] $form:ident {
        $(
            $(#[since($since:literal, $absent:expr)])?
            $(#[grown($grown:literal, $length:expr, $fill:expr)])?
            $(#[before($changed:literal, $old:ty, $convert:expr)])?
            $field:ident $(as $name:literal)? $(: $wire:ty = ($written:expr))? $(in $range:expr)?
        ),* $(,)?
        $(; $($derived:ident = $value:expr),* $(,)?)?
    }) => {
        const _: () = {
            use core::marker::PhantomData;

            use serde::de::Error as _;
            #[allow(unused_imports, reason = "a table may name these in `before`")]
            use $crate::internal::codec::{Body, Untagged};
            use $crate::internal::codec::table::{self, Fields, Load, Save};

            impl<$($generics)*> Save for $type where $($part: serde::Serialize),* {
                #[allow(unused_variables, reason = "few tables write an entry from a derived field")]
                fn save<Ser: serde::Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
                    let $crate::__table_body!(@all $($field [$($wire)?])* $($($derived [])*)?) = self;
                    $($(let $field = &$written;)?)*
                    $crate::__table_body!(@save $form serializer $($field [$($name,)? stringify!($field)][0],)*)
                }
            }

            impl<$($generics)*> Load for $type where $($part: serde::de::DeserializeOwned),* {
                const FIELDS: &'static [&'static str] = &[$([$($name,)? stringify!($field)][0]),*];
                const SINCE: &'static [u8] = &[$($crate::__table_body!(@since $($since)?)),*];
                const IS_TUPLE: bool = $crate::__table_body!(@is_tuple $form);

                #[allow(unused_variables, reason = "few tables use the format, and few fields a range")]
                fn load<'de, In: Fields<'de>>(mut fields: In, format: u8) -> Result<Self, In::Error> {
                    #[allow(non_camel_case_types, reason = "the variants are the names of the fields")]
                    enum Position { $($field),* }

                    $(let mut $field $(: Option<$wire>)? = None;)*
                    while let Some(at) = fields.next_field()? {
                        $(if at == Position::$field as usize {
                            let read = $(if format < $changed {
                                Some(fields.value(PhantomData::<$old>)?).map($convert)
                            } else)? $(if format < $grown {
                                Some(fields.value(table::Grown($fill, $length))?)
                            } else)? {
                                Some(fields.value(PhantomData)?)
                            };
                            if core::mem::replace(&mut $field, read).is_some() {
                                return Err(In::Error::duplicate_field(Self::FIELDS[at]));
                            }
                        })*
                    }
                    $(let $field = match $field {
                        Some(value) => value,
                        $(None if format < $since => $absent,)?
                        None => table::missing(Self::FIELDS[Position::$field as usize])?,
                    };)*
                    let build = || -> Result<Self, $crate::Error> {
                        $($(let $derived = $value;)*)?
                        Ok($crate::__table_body!(@all $($field [$($wire)?])* $($($derived [])*)?))
                    };
                    let value = build().map_err(In::Error::custom)?;
                    let $crate::__table_body!(@all $($field [$($wire)?])* $($($derived [])*)?) = &value;
                    $($(
                        let name = concat!("the saved `", stringify!($field), "`");
                        $crate::internal::codec::Ranged::check($field, name, $range).map_err(In::Error::custom)?;
                    )?)*
                    $($validate(&value).map_err(In::Error::custom)?;)?
                    Ok(value)
                }
            }
        };
    };
}

/// Implements serde's traits for a struct that has [`Save`] and [`Load`], with a version tag or without.
#[doc(hidden)]
#[macro_export]
macro_rules! __table_serde {
    (@save serde $body:expr, $serializer:ident) => { serde::Serialize::serialize(&$body, $serializer) };
    (@save first $body:expr, $serializer:ident) => { $crate::internal::saved::save(&$body, $serializer) };
    (@save tagged $body:expr, $serializer:ident) => { $crate::internal::saved::save_v3(&$body, $serializer) };
    (@load serde $deserializer:ident) => { Body::<Self>::deserialize($deserializer).map(|body| body.0) };
    (@load first $deserializer:ident) => {
        $crate::internal::saved::load($deserializer).map(|Body::<Self, 2>(value)| value)
    };
    (@load tagged $deserializer:ident) => {
        $crate::__table_serde!(@versions $deserializer Body<Self, 2>, |Body(value)| Ok(value))
    };
    (@load tagged $deserializer:ident $old:ty) => {
        $crate::__table_serde!(@versions $deserializer $old, |old| Self::try_from(old).map_err(serde::de::Error::custom))
    };
    (@versions $deserializer:ident $first:ty, $open:expr) => {{
        use $crate::internal::saved::Versioned;
        let open: fn($first) -> Result<Self, _> = $open;
        match Versioned::<$first, Body<Self, 2>, Body<Self>>::deserialize($deserializer)? {
            Versioned::V1(old) => open(old),
            Versioned::V2(Body(value)) | Versioned::V3(Body(value)) => Ok(value),
        }
    }};

    ($envelope:ident ([$($generics:tt)*] $type:ty, [$($part:ty),*] $($table:tt)*) $($old:ty)?) => {
        const _: () = {
            use $crate::internal::codec::table::Body;

            impl<$($generics)*> serde::Serialize for $type where $($part: serde::Serialize),* {
                fn serialize<Ser: serde::Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
                    $crate::__table_serde!(@save $envelope Body(self), serializer)
                }
            }

            impl<'de, $($generics)*> serde::Deserialize<'de> for $type
            where
                $($part: serde::de::DeserializeOwned,)*
                $(Self: TryFrom<$old, Error: core::fmt::Display>)?
            {
                fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                    $crate::__table_serde!(@load $envelope deserializer $($old)?)
                }
            }
        };
    };
}
