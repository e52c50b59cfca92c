//! The peak heap of parsing and analysing one huge function.
//!
//! This is apart from `analysis` because counting allocations slows them down.

mod shapes;

use peak_alloc::PeakAlloc;
use ptx_instructions::{PtxParseError, parse_ptx};
use shapes::{SHAPES, everything, kernel};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<(), PtxParseError> {
    for (name, size, body) in SHAPES {
        let text = kernel(&body(size));
        HEAP.reset_peak_usage();
        drop(everything(&parse_ptx(text)?));
        println!("{size:>6} {name:<40} {:>5.1} MB", HEAP.peak_usage() as f64 / 1e6);
    }
    Ok(())
}
