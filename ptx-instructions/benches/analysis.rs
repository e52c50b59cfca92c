//! What the analyses cost beside a parse, and how their time grows with the size of a function.

mod common;
mod shapes;

use std::error::Error;

use common::seconds;
use ptx_instructions::parse_ptx;
use shapes::{SHAPES, everything, kernel, liveness};

/// The seconds of `work`, and their ratio to those of `base`.
///
/// They take turns, and the median counts, because the speed of a shared machine drifts.
fn beside<T, U>(work: impl Fn() -> T, base: impl Fn() -> U) -> (f64, f64) {
    let mut rounds = [(); 3].map(|()| {
        let time = seconds(&work);
        (time, time / seconds(&base))
    });
    rounds.sort_by(|first, second| first.1.total_cmp(&second.1));
    rounds[1]
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in common::files() {
        let source = std::fs::read(&path)?;
        let (module, parse) = (parse_ptx(&source)?, || parse_ptx(&source));
        println!("{}", path.display());
        for (job, (time, ratio)) in [
            ("resolving", beside(|| module.resolve(), parse)),
            ("with graph and liveness", beside(|| liveness(&module), parse)),
            ("with dominators, loops and peak", beside(|| everything(&module), parse)),
        ] {
            println!("  {job:<32} {:>5.1} ms, {ratio:.2} times the parse", time * 1e3);
        }
    }
    println!("Resolving, graph and liveness; and with dominators, loops and peak:");
    for (name, size, body) in SHAPES {
        let (tenth, full) = (parse_ptx(kernel(&body(size / 10)))?, parse_ptx(kernel(&body(size)))?);
        let basic = beside(|| liveness(&full), || liveness(&tenth));
        let all = beside(|| everything(&full), || everything(&tenth));
        let show =
            |(time, ratio): (f64, f64)| format!("{:>6.1} ms, {ratio:>4.1}x a tenth", time * 1e3);
        println!("  {size:>6} {name:<40} {}; {}", show(basic), show(all));
    }
    Ok(())
}
