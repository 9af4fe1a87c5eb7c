use crate::internal::check;
use crate::{InvalidValue, Real};

macro_rules! unit_interval {
    ($(#[$doc:meta])* $type:ident, $name:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        pub struct $type<F = f64>(F);

        impl<F: Real> $type<F> {
            #[doc = concat!("Checks a ", $name, ".")]
            ///
            /// # Errors
            /// If `value` is not from 0 to 1.
            #[inline]
            pub fn new(value: F) -> Result<Self, InvalidValue> {
                check::within($name, value, 0.0, 1.0).map(Self)
            }

            /// Holds a computed value inside 0 to 1. NaN becomes 0.
            #[inline]
            pub fn saturating(value: F) -> Self {
                Self(check::clamped(value, 0.0, 1.0))
            }

            /// The number, from 0 to 1.
            #[inline]
            pub fn get(self) -> F {
                self.0
            }

            /// The other side's share: one minus this.
            #[inline]
            #[must_use]
            pub fn complement(self) -> Self {
                Self(F::one() - self.0)
            }

            /// The nearest value in `f32`.
            #[inline]
            pub fn to_f32(self) -> $type<f32> {
                $type(self.0.as_f64() as f32)
            }

            /// The same value in `f64`.
            #[inline]
            pub fn to_f64(self) -> $type<f64> {
                $type(self.0.as_f64())
            }
        }

        impl<F: Real> core::fmt::Display for $type<F> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&self.0, formatter)
            }
        }

        #[cfg(feature = "serde")]
        impl<F: Real> serde::Serialize for $type<F> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_f64(self.0.as_f64())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, F: Real> serde::Deserialize<'de> for $type<F> {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::new(F::of(f64::deserialize(deserializer)?)).map_err(serde::de::Error::custom)
            }
        }
    };
}

unit_interval! {
    /// How a match or an answer went: 1 is a win, 0 a loss, and anything between is partial credit.
    ///
    /// ```
    /// use playfit_core::Score;
    ///
    /// let three_of_four = Score::new(0.75)?;
    /// assert_eq!(three_of_four.complement().get(), 0.25);
    /// assert_eq!(Score::<f32>::from(true), Score::WIN);
    /// # Ok::<(), playfit_core::InvalidValue>(())
    /// ```
    Score, "score"
}

unit_interval! {
    /// A chance from 0 to 1.
    Probability, "probability"
}

impl<F: Real> Score<F> {
    /// A score of 1.
    pub const WIN: Self = Self(F::CONST_ONE);
    /// A score of 0.5.
    pub const DRAW: Self = Self(F::CONST_HALF);
    /// A score of 0.
    pub const LOSS: Self = Self(F::CONST_ZERO);
}

impl<F: Real> From<bool> for Score<F> {
    #[inline]
    fn from(won: bool) -> Self {
        if won { Self::WIN } else { Self::LOSS }
    }
}
