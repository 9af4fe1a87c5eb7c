//! Plays the scripted tile game on a Cortex-M.

#![no_std]
#![no_main]

use cortex_m_rt::entry;
use playfit_firmware::tiles::play_scripted_game;
use playfit_firmware::{chip, say};

#[entry]
fn main() -> ! {
    let _ = play_scripted_game(&mut |summary| {
        say!("digest tile-game {:016x}", summary.digest);
        say!(
            "{} of the last 100 bugs hit, rating {}, {} fanfares",
            summary.settled_hits,
            summary.rating,
            summary.fanfares
        );
        chip::finish(&summary.checks)
    });
    chip::fail("the game stopped")
}
