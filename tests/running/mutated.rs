//! The fuzzer's laws on a seeded sample of damaged kernels.

use std::collections::HashSet;
use std::panic::catch_unwind;

use fastrand::Rng;
use ptx_instructions::Code;
use ptx_workspace::corpus::compiler_output;
use ptx_workspace::kernel_laws::{hold_for_kernels, mutate_kernel};

#[test]
fn a_damaged_kernel_ends_or_has_a_fault() {
    let (mut rng, mut endings) = (Rng::with_seed(1), HashSet::new());
    for sample in compiler_output().into_iter().filter(|sample| sample.source.len() < 8000) {
        for _ in 0..12 {
            let text = mutate_kernel(&String::from_utf8_lossy(&sample.source), &mut rng);
            let found = catch_unwind(|| hold_for_kernels(text.as_bytes()));
            endings.extend(found.unwrap_or_else(|_| panic!("on this input:\n{text}")));
        }
    }
    for ending in [Ok(()), Err(Code::OutOfBounds), Err(Code::DataRace)] {
        assert!(endings.contains(&ending), "{ending:?} is not among {endings:?}");
    }
}
