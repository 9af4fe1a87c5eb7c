//! One table of fields for each saved struct, from which both of its codecs are made.
//!
//! The serde codec refuses a number that is out of its range. The [pocket codec](flat), which is for
//! chips, clamps it. A table stands beside its struct:
//!
//! ```text
//! saved_fields! {
//!     #[codecs(pocket, tagged)]
//!     impl[] Progress as struct {
//!         answers,
//!         surplus in limits::SURPLUS,
//!         #[since(3, 0.0)]
//!         balance in limits::BALANCE,
//!     }
//! }
//! ```
//!
//! The table must list every field, or it does not compile. The names and the order are the format,
//! so a released entry is never moved, removed or saved under another name, and its range is never narrowed.
//!
//! | Written | Means |
//! |---|---|
//! | `pocket` | implement [`Flat`] |
//! | `serde` | implement serde's traits for the newest format, with no version tag |
//! | `first` | the same under the tag `V1`, for a struct whose layout has never changed |
//! | `tagged` | the same under the newest tag, for one that has changed; every format can be read |
//! | `tagged(Old)` | the same, where format 1 is the type `Old`, which converts by `TryFrom`; it needs `alloc` |
//! | `body` | only let the struct be read and written as a `Body`, inside another |
//! | `#[parts(T, ..)]` | these generic types must have the same codecs |
//! | `#[validate(f)]` | serde also calls `f(&value)`, for rules that span fields |
//! | `as struct`, `as tuple` | serde writes the names of the fields, or does not |
//! | `field as "name"` | serde saves the field under this name |
//! | `field in RANGE` | the frozen range of its numbers, which may use earlier fields by reference |
//! | `#[since(n, value)]` | formats before `n` lack the field, and it gets `value` |
//! | `#[grown(n, length, fill)]` | formats before `n` have at most `length` elements of this array, and the rest are those of `fill` |
//! | `#[before(n, Old, f)]` | in serde's formats before `n` the field has the type `Old`, which `f` converts. `Old` may use `Body` and `Untagged` |
//! | `; field = value` | the field is not saved, and is worked out from the others; for serde, `value` may use `?` |
//! | `entry: Type = (value)` | serde only: the entry is no field. It is written as `value`, from references to the fields, and read as a `Type` for the fields after `;` |

pub mod flat;
mod heap_only;
mod range;
#[cfg(feature = "serde")]
pub mod table;
#[cfg(feature = "serde")]
mod untagged;

pub use self::flat::{Flat, Reader, Sink};
pub use self::heap_only::{Absent, HeapOnly};
pub use self::range::Ranged;
#[cfg(feature = "serde")]
pub use self::{table::Body, untagged::Untagged};
pub use crate::{__saved_fields as saved_fields, __saved_newtypes as saved_newtypes};

/// The format that is written.
pub const NEWEST_FORMAT: u8 = 3;

/// Implements the codecs of structs from their tables. The module's documentation has the syntax.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_fields {
    ($(
        #[codecs $codecs:tt]
        $(#[parts($($part:ty),*)])?
        $(#[validate($validate:expr)])?
        impl $generics:tt $type:ty as $form:ident $fields:tt
    )*) => {$(
        $crate::__saved_fields!(@each $codecs ($generics $type, [$($($part),*)?] [$($validate)?] $form $fields));
    )*};

    (@each ($($codec:ident $(($old:ty))?),*) $table:tt) => {
        $($crate::__saved_fields!(@$codec $table $($old)?);)*
    };
    (@pocket $table:tt) => {
        $crate::__flat_struct! $table;
    };
    (@body $table:tt) => {
        #[cfg(feature = "serde")]
        $crate::__table_body! $table;
    };
    (@$envelope:ident $table:tt) => {
        $crate::__saved_fields!(@body $table);
        #[cfg(feature = "serde")]
        $crate::__table_serde!($envelope $table);
    };
    (@tagged $table:tt $old:ty) => {
        #[cfg(all(feature = "alloc", feature = "serde"))]
        $crate::__table_body! $table;
        #[cfg(all(feature = "alloc", feature = "serde"))]
        $crate::__table_serde!(tagged $table $old);
    };
}

/// Saves each struct of one number as that number, in both codecs.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_newtypes {
    ($($type:ty: $number:ty),*) => {$(
        const _: () = {
            use $crate::InvalidValue;
            use $crate::internal::codec::{Flat, Ranged, Reader, Sink};

            impl Flat for $type {
                fn put(&self, to: &mut Sink<'_>) {
                    self.0.put(to);
                }

                fn read(from: &mut Reader<'_>) -> Self {
                    Self(Flat::read(from))
                }
            }

            impl<R> Ranged<R> for $type
            where
                $number: Ranged<R>,
            {
                fn hold(&mut self, range: R) {
                    self.0.hold(range);
                }

                fn check(&self, name: &'static str, range: R) -> Result<(), InvalidValue> {
                    self.0.check(name, range)
                }
            }

            #[cfg(feature = "serde")]
            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.0.serialize(serializer)
                }
            }

            #[cfg(feature = "serde")]
            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    <$number>::deserialize(deserializer).map(Self)
                }
            }
        };
    )*};
}
