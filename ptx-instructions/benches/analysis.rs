//! What the analyses cost beside a parse, and how their time grows with the size of a function.

mod common;
mod shapes;

use std::error::Error;

use common::seconds;
use ptx_instructions::parse_ptx;
use shapes::{SHAPES, everything, kernel, liveness};

fn main() -> Result<(), Box<dyn Error>> {
    for path in common::files() {
        let source = std::fs::read(&path)?;
        let (module, parse) = (parse_ptx(&source)?, seconds(|| parse_ptx(&source)));
        println!("{}: a parse takes {:.2} ms", path.display(), parse * 1e3);
        for (job, time) in [
            ("resolving", seconds(|| module.resolve())),
            ("with graph and liveness", seconds(|| liveness(&module))),
            ("with dominators, loops and peak", seconds(|| everything(&module))),
        ] {
            println!("  {job:<32} {:.2} times the parse", time / parse);
        }
    }
    println!("Resolving, graph and liveness; and with dominators, loops and peak:");
    for (name, size, body) in SHAPES {
        let (tenth, full) = (parse_ptx(kernel(&body(size / 10)))?, parse_ptx(kernel(&body(size)))?);
        let basic = [&tenth, &full].map(|module| seconds(|| liveness(module)));
        let all = [&tenth, &full].map(|module| seconds(|| everything(module)));
        let show = |[small, large]: [f64; 2]| {
            format!("{:>6.1} ms, {:>4.1}x a tenth", large * 1e3, large / small)
        };
        println!("  {size:>6} {name:<40} {}; {}", show(basic), show(all));
    }
    Ok(())
}
