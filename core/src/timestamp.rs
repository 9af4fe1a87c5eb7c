use core::ops::{Add, AddAssign};
use core::time::Duration;

use crate::InvalidValue;
use crate::internal::check;

/// About 31,000 years: more than any calendar needs, and exact in a JavaScript number.
pub(crate) const MAX_MILLIS: i64 = 1_000_000_000_000_000;

/// An instant, in milliseconds since an origin that you choose, usually the Unix epoch.
///
/// playfit only takes differences, so a device without a calendar can count from power-on. Time
/// that runs backwards counts as none. Instants are held within 10^12 seconds of the origin.
/// Unix milliseconds that are passed as seconds land on that limit, so a coach refuses it.
///
/// ```
/// use core::time::Duration;
/// use playfit_core::Timestamp;
///
/// let start = Timestamp::from_secs(1_700_000_000);
/// let later = start + Duration::from_secs(90);
/// assert_eq!(later.since(start), Duration::from_secs(90));
/// assert_eq!(start.since(later), Duration::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(i64);

impl Timestamp {
    /// The origin.
    pub const ZERO: Self = Self(0);

    /// The instant this many milliseconds after the origin.
    #[inline]
    pub const fn from_millis(millis: i64) -> Self {
        if millis > MAX_MILLIS {
            Self(MAX_MILLIS)
        } else if millis < -MAX_MILLIS {
            Self(-MAX_MILLIS)
        } else {
            Self(millis)
        }
    }

    /// The instant this many seconds after the origin.
    #[inline]
    pub const fn from_secs(seconds: i64) -> Self {
        Self::from_millis(seconds.saturating_mul(1000))
    }

    /// The instant this many days after the origin.
    #[inline]
    pub const fn from_days(days: i64) -> Self {
        Self::from_secs(days.saturating_mul(86_400))
    }

    /// The instant this many seconds after the origin, to the nearest millisecond.
    ///
    /// # Errors
    /// If `seconds` is not from -10^12 to 10^12.
    pub fn from_secs_f64(seconds: f64) -> Result<Self, InvalidValue> {
        let seconds = check::within("time in seconds", seconds, -1e12, 1e12)?;
        Ok(Self::from_millis(libm::round(seconds * 1000.0) as i64))
    }

    /// Milliseconds since the origin.
    #[inline]
    pub const fn as_millis(self) -> i64 {
        self.0
    }

    /// The time from `earlier` to this instant, or none if `earlier` is later.
    #[inline]
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.millis_since(earlier).unsigned_abs())
    }

    /// [`since`](Self::since), in days.
    #[inline]
    pub fn days_since(self, earlier: Self) -> f64 {
        self.millis_since(earlier) as f64 / 86_400_000.0
    }

    #[inline]
    fn millis_since(self, earlier: Self) -> i64 {
        (self.0 - earlier.0).max(0)
    }
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, elapsed: Duration) -> Self {
        let millis = i64::try_from(elapsed.as_millis()).unwrap_or(i64::MAX);
        Self::from_millis(self.0.saturating_add(millis))
    }
}

impl AddAssign<Duration> for Timestamp {
    fn add_assign(&mut self, elapsed: Duration) {
        *self = *self + elapsed;
    }
}

/// Counts from the Unix epoch: `Timestamp::from(SystemTime::now())`.
#[cfg(feature = "std")]
impl From<std::time::SystemTime> for Timestamp {
    fn from(time: std::time::SystemTime) -> Self {
        match time.duration_since(std::time::UNIX_EPOCH) {
            Ok(after) => Self::ZERO + after,
            Err(before) => Self(-(Self::ZERO + before.duration()).0),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Timestamp {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.0)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Timestamp {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let millis = i64::deserialize(deserializer)?;
        check::within("time in milliseconds", millis as f64, -1e15, 1e15)
            .map(|_| Self(millis))
            .map_err(serde::de::Error::custom)
    }
}
