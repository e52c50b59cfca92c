//! The program that `processes.py parse` builds, with the library twice: as `before` and as `now`.
//!
//! Given a file, it prints both times, or with the feature `heap` both peaks. Given the name of a
//! library too, it parses once with that one.

use std::hint::black_box;
use std::time::{Duration, Instant};

#[cfg(feature = "heap")]
#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[inline(never)]
fn parse_and_drop_before(text: &[u8]) {
    drop(black_box(before::parse_ptx(text).expect("the file parses")));
}

#[inline(never)]
fn parse_and_drop_now(text: &[u8]) {
    drop(black_box(now::parse_ptx(text).expect("the file parses")));
}

const PARSERS: [fn(&[u8]); 2] = [parse_and_drop_before, parse_and_drop_now];

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let text = std::fs::read(&arguments[1]).expect("the file can be read");
    match arguments.get(2).map(String::as_str) {
        Some("before") => parse_and_drop_before(&text),
        Some(_) => parse_and_drop_now(&text),
        None if cfg!(feature = "heap") => compare_heaps(&text),
        None => compare_times(&text),
    }
}

/// The quickest of many runs, taken in turns so that a change in the machine's load meets both.
fn compare_times(text: &[u8]) {
    let mut best = [Duration::MAX; 2];
    for _ in 0..40 {
        for (parse, best) in PARSERS.iter().zip(&mut best) {
            for _ in 0..5 {
                let start = Instant::now();
                parse(text);
                *best = start.elapsed().min(*best);
            }
        }
    }
    let [before, now] = best;
    println!("before: {before:.2?}; now: {now:.2?}; ratio {:.3}", before.div_duration_f64(now));
}

fn compare_heaps(text: &[u8]) {
    let heap = peak_alloc::PeakAlloc;
    let [before, now] = PARSERS.map(|parse| {
        heap.reset_peak_usage();
        parse(text);
        (heap.peak_usage() - heap.current_usage()) as f64 / text.len() as f64
    });
    println!("peak heap for each byte of text: before {before:.3}; now {now:.3}");
}
