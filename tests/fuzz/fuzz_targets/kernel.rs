//! Any text as a module whose kernels are run.

#![no_main]

#[path = "../../support/kernel_laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    laws::hold_for_kernels(text);
});

// Most changes of bytes give a module that is refused before it runs.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.u8(..4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let text = laws::mutate_kernel(&String::from_utf8_lossy(&data[..size]), &mut rng);
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
});
