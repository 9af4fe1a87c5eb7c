use embedded_storage::nor_flash::NorFlash;
use playfit::selector::PocketLearner;

use super::memory::{Coach, PACK};
use super::rig::{ANSWERS, Rig};
use super::{Memory, Panel, Toy};
use crate::{Check, Digest, Fault};

const SERIAL_NUMBER: u32 = 2012;

/// How a scripted week went.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// Of all that the coach and the child hold at the end.
    pub digest: u64,
    /// The answers that the flash held at the start.
    pub resumed_at: u32,
    /// Right answers among the last 100.
    pub settled_right: u32,
    pub rating: i32,
    pub checks: [Check; 3],
}

/// Switches the toy on, and plays what is left of a week.
#[inline(never)]
pub fn play_scripted_week(flash: impl NorFlash) -> Result<Summary, Fault> {
    // Borrowed where it lies: moving it out of the `Result` would put a second copy on the stack.
    let Ok(coach) = &mut Coach::new(PACK) else { return Err(Fault::Refused) };
    let child = &mut coach.new_learner();
    play(Memory::restore(coach, child, flash)?)
}

#[inline(never)]
fn play(memory: Memory<'_, impl NorFlash>) -> Result<Summary, Fault> {
    let resumed_at = memory.child.answers();
    let mut toy = Toy { memory, panel: Rig::after(resumed_at), serial_number: SERIAL_NUMBER };
    while toy.memory.child.answers() < ANSWERS {
        toy.panel.next_day();
        toy.play_sitting()?;
    }
    let Toy { memory, mut panel, .. } = toy;
    let settled_right = panel.settled_right;
    let rating = memory.coach.skill(memory.child, panel.now()).rating() as i32;
    let checks = [
        Check::that("the child got 60 to 80% right", (60..=80).contains(&settled_right)),
        Check::that("streaks were praised", panel.cheers > 0),
        Check::that("each answer's evidence went home", panel.unsent == 0),
    ];
    Ok(Summary { digest: digest(&memory)?, resumed_at, settled_right, rating, checks })
}

#[inline(never)]
fn digest(memory: &Memory<'_, impl NorFlash>) -> Result<u64, Fault> {
    let (mut digest, mut buffer) = (Digest::default(), [0; <PocketLearner>::SAVE_BYTES]);
    digest.add_bytes(memory.coach.save(&mut buffer)?);
    digest.add_bytes(memory.child.save(&mut buffer)?);
    Ok(digest.get())
}
