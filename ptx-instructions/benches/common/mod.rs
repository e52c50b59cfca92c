//! What the benchmarks share.

use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_FILE: &str = "../tests/data/corpus/clang/openmp_heat.sm_80.ptx";

/// The files named as arguments, or else in `PTX_FILES`, or else the default.
pub fn files() -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = std::env::args_os()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .map(PathBuf::from)
        .collect();
    if files.is_empty() {
        let listed = std::env::var_os("PTX_FILES").unwrap_or_else(|| DEFAULT_FILE.into());
        files.extend(std::env::split_paths(&listed));
    }
    files
}

/// The seconds of the quickest run. Dropping the result counts.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 5 || start.elapsed() < Duration::from_secs(1) {
        let run = Instant::now();
        drop(std::hint::black_box(work()));
        best = best.min(run.elapsed());
        runs += 1;
    }
    best.as_secs_f64()
}
