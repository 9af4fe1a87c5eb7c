//! Judging and fitting a coach, on logs and on simulated players.

#[cfg(feature = "alloc")]
mod fitting;
#[cfg(feature = "alloc")]
mod measures;
pub mod simulation;

with_alloc! {
    pub use self::fitting::AnswerLog;
    pub use self::measures::{CalibrationBin, Evaluation};
}
