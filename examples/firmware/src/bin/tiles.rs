//! Plays the scripted tile game on a Cortex-M or an ATmega128.

#![no_std]
#![no_main]

use playfit_firmware::tiles::play_scripted_game;
use playfit_firmware::{chip, say};

/// The start-up code of either chip calls this.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    #[cfg(target_arch = "avr")]
    chip::paint_stack();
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
