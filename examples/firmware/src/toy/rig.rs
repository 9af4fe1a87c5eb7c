//! A scripted child and a calendar clock, in place of the toy's panel.

use core::time::Duration;

use playfit::{SeededRng, Timestamp};

use super::{Panel, Sum};
use crate::Fault;

const ANSWERS_A_DAY: u32 = 40;
/// The answers of the whole week.
pub const ANSWERS: u32 = 7 * ANSWERS_A_DAY;
const SETTLED_ANSWERS: u32 = 100;
const FIRST_DAY: i64 = 20_000;
const SECONDS_AN_ANSWER: u64 = 8;
/// The child manages sums of about this much effort, give or take as much again as `LUCK`.
const ABILITY: f64 = 7.0;
const LUCK: f64 = 3.0;

/// A child who knows nothing of ratings: a sum is hard for them if its numbers are large.
/// What they do depends only on how many answers they have given.
pub struct Rig {
    answers: u32,
    is_done_for_today: bool,
    /// Right answers among the week's last `SETTLED_ANSWERS`.
    pub settled_right: u32,
    pub cheers: u32,
    pub unsent: u32,
}

impl Rig {
    pub fn after(answers: u32) -> Self {
        Self { answers, is_done_for_today: false, settled_right: 0, cheers: 0, unsent: 0 }
    }

    pub fn next_day(&mut self) {
        self.is_done_for_today = false;
    }
}

impl Panel for Rig {
    fn now(&mut self) -> Timestamp {
        let day = (self.answers - u32::from(self.is_done_for_today)) / ANSWERS_A_DAY;
        let today = u64::from(self.answers - day * ANSWERS_A_DAY);
        Timestamp::from_days(FIRST_DAY + i64::from(day))
            + Duration::from_secs(today * SECONDS_AN_ANSWER)
    }

    fn ask(&mut self, sum: Sum) -> Result<u32, Fault> {
        let luck = LUCK * (2.0 * SeededRng::new(self.answers.into()).uniform() - 1.0);
        let bits = (sum.left + 1).ilog2() + (sum.right + 1).ilog2();
        let effort = bits + if matches!(sum.sign, b'x' | b':') { 2 } else { 0 };
        let is_right = f64::from(effort) < ABILITY + luck;
        self.answers += 1;
        self.unsent += 1;
        self.is_done_for_today = self.answers.is_multiple_of(ANSWERS_A_DAY);
        self.settled_right += u32::from(is_right && self.answers > ANSWERS - SETTLED_ANSWERS);
        Ok(sum.value().ok_or(Fault::Refused)? + u32::from(!is_right))
    }

    fn cheer(&mut self) -> Result<(), Fault> {
        self.cheers += 1;
        Ok(())
    }

    fn wants_more(&mut self) -> Result<bool, Fault> {
        Ok(true)
    }

    fn is_put_down(&mut self) -> bool {
        self.is_done_for_today
    }

    fn send_home(&mut self, evidence: &[u8]) {
        self.unsent -= u32::from(!evidence.is_empty());
    }
}
