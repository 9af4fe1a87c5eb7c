#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| playfit_fuzz::forgeries::fuzz(bytes));
