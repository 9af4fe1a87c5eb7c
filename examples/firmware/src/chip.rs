//! What both programs need of a Cortex-M: their own size, and a way to report through semihosting.

use core::convert::Infallible;
use core::panic::PanicInfo;

use cortex_m as _; // Supplies the critical section that semihosting needs.
use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, exception};
use cortex_m_semihosting::{debug, hio};

use crate::Check;

const RAM_START: usize = 0x2000_0000;

// Addresses from cortex-m-rt's linker script.
unsafe extern "C" {
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

/// Only the start of the table, in place of the 240 entries that cortex-m-rt would fill in.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [usize; 1] = [0];

/// The host's terminal.
pub struct Console;

impl ufmt::uWrite for Console {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        // There is nowhere else to report a failure to print.
        let _ = hio::hstdout().and_then(|mut terminal| terminal.write_all(text.as_bytes()));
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
    for &(claim, holds) in checks {
        say!("{} {}", if holds { "ok" } else { "FAILED" }, claim);
    }
    report_memory();
    exit(checks.iter().all(|&(_, holds)| holds))
}

/// Prints the flash used, and the most RAM since the last reset. Fails if the stack ran out.
pub fn report_memory() {
    let (statics, stack_room) =
        ((&raw const _stack_end).addr() - RAM_START, stack_words().len() * 4);
    let untouched = untouched_stack();
    let flash =
        (&raw const __sidata).addr() + (&raw const __edata).addr() - (&raw const __sdata).addr();
    say!(
        "flash {} bytes; RAM {} bytes static and {} of stack",
        flash,
        statics,
        stack_room - untouched
    );
    if untouched == 0 {
        fail("the stack overflowed");
    }
}

fn stack_words() -> impl ExactSizeIterator<Item = usize> {
    ((&raw const _stack_end).addr()..(&raw const _stack_start).addr()).step_by(4)
}

/// The bytes at the stack's far end that still have the pattern that it was filled with at reset.
fn untouched_stack() -> usize {
    // SAFETY: these are aligned words of RAM, which the start-up code initialised.
    let read = |address: usize| unsafe { (address as *const u32).read_volatile() };
    stack_words().take_while(|&address| read(address) == STACK_PAINT_VALUE).count() * 4
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    fail("panic")
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    fail("hard fault")
}

pub fn fail(reason: &str) -> ! {
    say!("FAILED {}", reason);
    exit(false)
}

fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
