//! Rates of parsing, printing and checking, beside `ptxas` if `PTXAS` names it, and beside
//! `ptx-syntax` with the feature `peer`.

mod common;

use std::error::Error;
use std::path::Path;
use std::process::Command;

use common::seconds;
use ptx_instructions::{Module, parse_ptx};

fn main() -> Result<(), Box<dyn Error>> {
    for path in common::files() {
        let source = std::fs::read(&path)?;
        let module = parse_ptx(&source)?;
        println!("{}, {} bytes", path.display(), source.len());
        let report = |what: &str, time: f64| {
            println!("  {what:<18} {:>8.1} MB/s", source.len() as f64 / time / 1e6);
            time
        };
        let parse = report("parse_ptx", seconds(|| parse_ptx(&source)));
        let print = report("to_string", seconds(|| module.to_string()));
        report("parse_and_check", seconds(|| <Module>::parse_and_check(&source)));
        if let Some(time) = ptxas_seconds(&path, &module)? {
            println!("  {:>27.1} times parse_ptx", report("ptxas", time) / parse);
        }
        if let Some([peer_parse, peer_print]) = peer_seconds(&source) {
            println!("  {:>27.1} times parse_ptx", report("ptx-syntax parse", peer_parse) / parse);
            println!("  {:>27.1} times to_string", report("ptx-syntax print", peer_print) / print);
        }
    }
    Ok(())
}

/// The time that `ptxas` takes to parse and check.
fn ptxas_seconds(path: &Path, module: &Module) -> Result<Option<f64>, Box<dyn Error>> {
    let Some(ptxas) = std::env::var_os("PTXAS") else { return Ok(None) };
    let mut architecture = module.header.architecture().ok_or("the module has no target")?;
    architecture.number = architecture.number.max(75);
    let mut command = Command::new(ptxas);
    command.arg(format!("-arch={architecture}").replace("sm_", "compute_")).arg(path);
    if !command.output()?.status.success() {
        return Err(format!("{command:?} fails").into());
    }
    Ok(Some(seconds(|| command.output())))
}

/// The times of the peer's parser and printer, if it reads the file.
#[cfg(feature = "peer")]
fn peer_seconds(source: &[u8]) -> Option<[f64; 2]> {
    use ptx_syntax::{PtxUnlexer, PtxUnparser};
    let text = str::from_utf8(source).ok()?;
    let module = ptx_syntax::parse_ptx(text).ok()?;
    Some([
        seconds(|| ptx_syntax::parse_ptx(text)),
        seconds(|| PtxUnlexer::to_string(&module.to_tokens_spaced())),
    ])
}

#[cfg(not(feature = "peer"))]
fn peer_seconds(_: &[u8]) -> Option<[f64; 2]> {
    None
}
