//! Work on all cores, with its results in order and a progress bar.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::ThreadPoolBuilder;

use crate::Isa;
use crate::cli::output::{Failure, Problem, TOOL};
use crate::parallel::with_threads;

/// Work that ends sooner shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

/// The usual stack of a main thread, so that a module may nest as deeply on any thread.
const STACK_BYTES: usize = 8 << 20;

/// The most jobs that wait or run at once. Each may hold a text or an open file.
const MOST_PENDING: usize = 128;

/// Returns a progress bar that stays hidden until [`reveal`] shows it.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{wide_bar}] {pos}/{len}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows a progress bar once its work has taken a while.
pub fn reveal(bar: &ProgressBar) {
    if bar.is_hidden() && bar.elapsed() > PROGRESS_DELAY {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}

/// Runs `work` on each job in parallel, and passes the results to `take` in the order of the jobs.
///
/// There are at least `count` jobs. `work` runs with the caller's `Isa`. Only `take` may write to the
/// terminal. Once it breaks, no further job is started.
pub fn in_order<J: Send, T: Send>(
    mut jobs: impl Iterator<Item = J>,
    count: usize,
    work: impl Fn(J) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let first = Vec::from_iter(jobs.by_ref().take(2));
    if first.len() < 2 {
        // Starting threads takes longer than checking a small file.
        let _ = first.into_iter().map(work).try_for_each(take);
        return Ok(());
    }
    let pool = ThreadPoolBuilder::new()
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Problem::usage(TOOL, &format!("cannot start threads: {error}")).tell())?;
    let bar = progress_bar();
    let (mut jobs, mut pending) = (first.into_iter().chain(jobs), VecDeque::new());
    let isa = Isa::current();
    let work = &|job| isa.scope(|| with_threads(1, || work(job)));
    let window = MOST_PENDING.min(8 * pool.current_num_threads());
    pool.in_place_scope_fifo(|scope| {
        loop {
            for job in jobs.by_ref().take(window - pending.len()) {
                let (sender, result) = mpsc::channel();
                scope.spawn_fifo(move |_| drop(sender.send(work(job))));
                pending.push_back(result);
            }
            let known = bar.position() + (pending.len() + jobs.size_hint().0) as u64;
            bar.set_length(known.max(count as u64));
            reveal(&bar);
            match pending.front().map(|next| next.recv_timeout(PROGRESS_DELAY / 4)) {
                Some(Err(RecvTimeoutError::Timeout)) => continue,
                Some(Ok(result)) => match bar.suspend(|| take(result)) {
                    ControlFlow::Continue(()) => bar.inc(1),
                    ControlFlow::Break(()) => return Ok(()),
                },
                _ => return Ok(()),
            }
            pending.pop_front();
        }
    })
}
