//! What the programs need of a chip: their own size, and a way to report to the host.

#[cfg_attr(target_arch = "arm", path = "cortex_m.rs")]
#[cfg_attr(target_arch = "avr", path = "atmega128.rs")]
mod device;

use core::convert::Infallible;
use core::panic::PanicInfo;

#[cfg(target_arch = "avr")]
pub use self::device::{paint_stack, read_flash};
use crate::Check;

/// A program fails if less than this share of the flash or of the RAM is free.
const LEAST_FREE_PERCENT: u32 = 2;

/// Bytes of one kind of memory.
#[derive(Clone, Copy)]
struct Usage {
    used: u32,
    capacity: u32,
}

/// The host's terminal.
pub struct Console;

impl ufmt::uWrite for Console {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        device::print(text);
        Ok(())
    }
}

/// Prints a line, in less flash than `core::fmt` takes.
#[macro_export]
macro_rules! say {
    ($($line:tt)*) => {{
        let Ok(()) = ufmt::uwriteln!($crate::chip::Console, $($line)*);
    }};
}

/// Prints the checks and the memory used, and ends with failure unless all is well.
pub fn finish(checks: &[Check]) -> ! {
    let mut all_hold = true;
    for check in checks {
        say!("{} {}", if check.holds { "ok" } else { "FAILED" }, check.claim);
        all_hold &= check.holds;
    }
    check_memory();
    device::exit(all_hold)
}

/// Prints the flash used, and the most RAM since the last reset. Fails if either is nearly full.
pub fn check_memory() {
    for (name, Usage { used, capacity }) in [("flash", device::flash()), ("RAM", device::ram())] {
        say!("{} {} of {} bytes", name, used, capacity);
        if used * 100 > capacity * (100 - LEAST_FREE_PERCENT) {
            fail("under 2% is free");
        }
    }
}

pub fn fail(reason: &str) -> ! {
    say!("FAILED {}", reason);
    device::exit(false)
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    fail("panic")
}
