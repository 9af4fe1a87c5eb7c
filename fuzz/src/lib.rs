//! What the fuzz targets do, and the promises that they check. See `docs/fuzzing.md`.

mod input;
mod pocket;
mod subject;

pub mod entropy;
pub mod evidence;
pub mod forgeries;
pub mod networks;
pub mod ratings;
pub mod saves;
pub mod selector;
pub mod service;
pub mod tables;

use std::alloc::System;

use cap::Cap;

/// Aborts past 128 MiB. libFuzzer's own `-malloc_limit_mb` sees nothing without a sanitizer.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, 128 << 20);
