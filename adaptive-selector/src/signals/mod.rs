//! Noticing exceptional runs.

pub(crate) mod monitor;
mod streak;

pub use self::monitor::SignalRules;
pub use self::streak::Streak;
