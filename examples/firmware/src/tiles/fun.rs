//! The model of fun, whose numbers stay in flash.

use playfit::neuroevo::{Error, FunModel};

use super::model::SURFACE;

#[cfg(not(target_arch = "avr"))]
#[inline(never)]
pub fn load() -> Result<impl FunModel<f32>, Error> {
    playfit::neuroevo::Surface::new(&SURFACE)
}

/// An AVR's flash has an address space of its own, and an ordinary `static` is copied to RAM.
#[cfg(target_arch = "avr")]
#[allow(unsafe_code)]
#[inline(never)]
pub fn load() -> Result<impl FunModel<f32>, Error> {
    #[unsafe(link_section = ".progmem.data")]
    static IN_FLASH: [f32; SURFACE.len()] = SURFACE;

    // SAFETY: each index is within the array, which the linker puts at the start of the flash.
    let fetch =
        |index| unsafe { crate::chip::read_flash((&raw const IN_FLASH).cast::<f32>().add(index)) };
    playfit::neuroevo::StreamedSurface::<_, 3>::new((0..SURFACE.len()).map(fetch))
}
