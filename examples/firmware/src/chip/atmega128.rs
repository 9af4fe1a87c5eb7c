//! An ATmega128 that reports through its first serial port. avr-libc starts it and calls `main`.

use core::arch::{asm, global_asm};

use super::Usage;

const FLASH_BYTES: u32 = 128 * 1024;
const RAM_BYTES: usize = 4096;
const STACK_PAINT: u8 = 0xcc;
const STACK_POINTER: *const usize = 0x5d as _;

// The registers of USART0, and their bits, under the data sheet's names.
const UCSR0B: *mut u8 = 0x2a as _;
const UCSR0A: *mut u8 = 0x2b as _;
const UDR0: *mut u8 = 0x2c as _;
const TXEN0: u8 = 1 << 3;
const UDRE0: u8 = 1 << 5;

// The end of the program may lie beyond the reach of a 16-bit pointer, so the linker stores it as a number.
global_asm!(
    ".section .rodata.program_end",
    ".global PROGRAM_END",
    "PROGRAM_END: .long __data_load_end"
);

unsafe extern "C" {
    safe static PROGRAM_END: u32;
    /// The first address after the statics.
    static __heap_start: u8;
}

/// Fills the unused stack with a pattern, as cortex-m-rt does for a Cortex-M. Call it first.
#[inline(never)]
pub fn paint_stack() {
    let mut address = (&raw const __heap_start).addr();
    // SAFETY: no value lives between the statics and the stack pointer, and interrupts are off.
    unsafe {
        while address < STACK_POINTER.read_volatile() {
            (address as *mut u8).write_volatile(STACK_PAINT);
            address += 1;
        }
    }
}

/// Reads a number from flash.
///
/// # Safety
/// `address` must be that of a number in the first 64 kB of the flash.
pub unsafe fn read_flash(address: *const f32) -> f32 {
    let (a, b, c, d): (u8, u8, u8, u8);
    // SAFETY: the caller vouches for the address.
    unsafe {
        asm!(
            "lpm {}, Z+", "lpm {}, Z+", "lpm {}, Z+", "lpm {}, Z+",
            out(reg) a, out(reg) b, out(reg) c, out(reg) d, inout("Z") address => _,
            options(nostack, preserves_flags),
        );
    }
    f32::from_le_bytes([a, b, c, d])
}

pub fn print(text: &str) {
    // SAFETY: these are the port's registers, and nothing else uses it.
    unsafe {
        UCSR0B.write_volatile(TXEN0);
        for byte in text.bytes() {
            while UCSR0A.read_volatile() & UDRE0 == 0 {}
            UDR0.write_volatile(byte);
        }
    }
}

pub fn flash() -> Usage {
    Usage { used: PROGRAM_END, capacity: FLASH_BYTES }
}

/// The statics, the constants and the stack. What is free still has the pattern that it was painted
/// with.
pub fn ram() -> Usage {
    // SAFETY: these are bytes of RAM, which `paint_stack` initialised. The search ends at this
    // function's own frame, if not before.
    let is_untouched =
        |&address: &usize| unsafe { (address as *const u8).read_volatile() } == STACK_PAINT;
    let free = ((&raw const __heap_start).addr()..).take_while(is_untouched).count();
    Usage { used: (RAM_BYTES - free) as u32, capacity: RAM_BYTES as u32 }
}

/// simavr stops when the chip sleeps with interrupts off. It has no exit status to pass on, so the
/// last line gives the result.
pub fn exit(is_success: bool) -> ! {
    print(if is_success { "passed\n" } else { "FAILED\n" });
    loop {
        // SAFETY: the program is over.
        unsafe { asm!("cli", "sleep") };
    }
}
