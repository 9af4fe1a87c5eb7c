#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| playfit_fuzz::evidence::fuzz(bytes));
