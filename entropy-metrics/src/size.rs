use core::fmt::Debug;

use playfit_core::internal::check;

use crate::error::Error;

/// The most tiles that a board may have.
pub(crate) const MAX_TILES: usize = check::saturating_usize(1 << 22);

/// A number of tiles or of visits, which also says where they are kept: on the heap for a `usize`
/// (with the `alloc` feature), and inline for [`Fixed`]. Results are the same either way, and so
/// is saved state. The trait is sealed.
pub trait Size: Storage {}

/// A [`Size`] that is known when compiling, and so needs no heap: `Tracker::new(Fixed::<36>)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Size for Fixed<N> {}

#[cfg(feature = "alloc")]
impl Size for usize {}

pub trait Item: Clone + Debug + PartialEq + Send + Sync {}

impl<T: Clone + Debug + PartialEq + Send + Sync> Item for T {}

/// How a [`Size`] keeps its arrays. Other crates cannot name this trait, which seals that one.
pub trait Storage: Copy + Debug + PartialEq + Send + Sync {
    type Array<T: Item>: AsRef<[T]> + AsMut<[T]> + Item;

    fn of_length(length: usize) -> Option<Self>;

    fn length(self) -> usize;

    fn array_of<T: Item>(self, item: T) -> Self::Array<T>;

    /// Like `array_of`, but an inline array is written in place and not copied from the stack.
    fn filled<T: Item + Copy>(self, item: T) -> Self::Array<T> {
        self.array_of(item)
    }

    /// `None` if there are too few or too many items.
    fn array_from<T: Item>(items: impl Iterator<Item = T>) -> Option<Self::Array<T>>;
}

impl<const N: usize> Storage for Fixed<N> {
    type Array<T: Item> = [T; N];

    fn of_length(length: usize) -> Option<Self> {
        (length == N).then_some(Self)
    }

    fn length(self) -> usize {
        N
    }

    fn array_of<T: Item>(self, item: T) -> [T; N] {
        core::array::from_fn(|_| item.clone())
    }

    #[inline(always)]
    fn filled<T: Item + Copy>(self, item: T) -> [T; N] {
        [item; N]
    }

    fn array_from<T: Item>(mut items: impl Iterator<Item = T>) -> Option<[T; N]> {
        let mut array = Self.array_of(items.next()?);
        for slot in array.iter_mut().skip(1) {
            *slot = items.next()?;
        }
        items.next().is_none().then_some(array)
    }
}

#[cfg(feature = "alloc")]
impl Storage for usize {
    type Array<T: Item> = alloc::vec::Vec<T>;

    fn of_length(length: usize) -> Option<Self> {
        Some(length)
    }

    fn length(self) -> usize {
        self
    }

    fn array_of<T: Item>(self, item: T) -> Self::Array<T> {
        alloc::vec![item; self]
    }

    fn array_from<T: Item>(items: impl Iterator<Item = T>) -> Option<Self::Array<T>> {
        Some(items.collect())
    }
}

pub(crate) fn check_tiles(tiles: usize, max: usize) -> Result<usize, Error> {
    Ok(check::count("number of tiles", tiles, 1, max)?)
}

/// The size of this length, if the type allows it.
pub(crate) fn exactly<S: Size>(length: usize) -> Result<S, Error> {
    S::of_length(length).ok_or_else(|| {
        playfit_core::InvalidValue::new("size", length as f64, "the number in the type's `Fixed`")
            .into()
    })
}

#[cfg(feature = "serde")]
pub(crate) mod wire {
    use core::fmt;
    use core::marker::PhantomData;

    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Item, Size};

    /// An array, saved as a sequence wherever it is kept.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct List<S: Size, T: Item>(pub(crate) S::Array<T>);

    impl<S: Size, T: Item + Serialize> Serialize for List<S, T> {
        fn serialize<Ser: Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
            self.0.as_ref().serialize(serializer)
        }
    }

    impl<'de, S: Size, T: Item + Deserialize<'de>> Deserialize<'de> for List<S, T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_seq(Items(PhantomData))
        }
    }

    struct Items<L>(PhantomData<L>);

    impl<'de, S: Size, T: Item + Deserialize<'de>> Visitor<'de> for Items<List<S, T>> {
        type Value = List<S, T>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            // Memory grows with the items really read, whatever length the save claims.
            let mut fault = None;
            let next = || items.next_element().map_err(|error| fault = Some(error)).ok().flatten();
            let array = S::array_from(core::iter::from_fn(next));
            match (fault, array) {
                (Some(error), _) => Err(error),
                (None, None) => {
                    Err(A::Error::custom("the saved size is not the number in the type's `Fixed`"))
                }
                (None, Some(array)) => Ok(List(array)),
            }
        }
    }
}
