//! A Cortex-M that reports through semihosting.

use cortex_m as _; // Supplies the critical section that semihosting needs.
use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, exception};
use cortex_m_semihosting::{debug, hio};

use super::{Usage, fail};

const RAM_START: usize = 0x2000_0000;

// Addresses from cortex-m-rt's linker script.
unsafe extern "C" {
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

// From the program's `memory.x`: the flash that is kept for saves, which ends where the flash does.
unsafe extern "C" {
    static _saves_start: u32;
    static _flash_end: u32;
}

/// Only the start of the table, in place of the 240 entries that cortex-m-rt would fill in.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [usize; 1] = [0];

pub fn print(text: &str) {
    // There is nowhere else to report a failure to print.
    let _ = hio::hstdout().and_then(|mut terminal| terminal.write_all(text.as_bytes()));
}

/// The program and the pages for saves.
pub fn flash() -> Usage {
    let data = (&raw const __edata).addr() - (&raw const __sdata).addr();
    let program_end = (&raw const __sidata).addr() + data;
    let free = (&raw const _saves_start).addr() - program_end;
    let capacity = (&raw const _flash_end).addr();
    Usage { used: (capacity - free) as u32, capacity: capacity as u32 }
}

/// The statics and the stack. What is free still has the pattern that it was filled with at reset.
pub fn ram() -> Usage {
    let (lowest, highest) = ((&raw const _stack_end).addr(), (&raw const _stack_start).addr());
    let mut reached = lowest;
    // SAFETY: these are aligned words of RAM, which the start-up code initialised. The search ends
    // at this function's own frame, if not before.
    while unsafe { (reached as *const u32).read_volatile() } == STACK_PAINT_VALUE {
        reached += 4;
    }
    let capacity = highest - RAM_START;
    Usage { used: (capacity - (reached - lowest)) as u32, capacity: capacity as u32 }
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    fail("hard fault")
}

pub fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
