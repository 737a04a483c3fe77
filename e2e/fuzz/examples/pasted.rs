//! Pasted descriptions and events: the same reader as for dumps, led there by its own seeds and words.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| volume_doctor_fuzz::read(bytes));
