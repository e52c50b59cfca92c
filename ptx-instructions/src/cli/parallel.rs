//! Work on all cores, with its results in order and a progress bar.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Work that ends sooner shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

/// The usual stack of a main thread, so that a module may nest as deeply on any thread.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on each job in parallel, and passes the results to `take` in the order of the jobs.
///
/// Only `take` may write to the terminal. Once it breaks, no further job begins.
pub fn in_order<J: Sync, T: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> T + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    with_progress(jobs.len(), |bar| {
        let queue = Mutex::new(Queue { early: BTreeMap::new(), next: 0, take: Some(take) });
        let run = |(index, job)| {
            let result = work(job);
            bar.inc(1);
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            bar.suspend(|| queue.submit(index, result)).continue_value()
        };
        let mut numbered = jobs.iter().enumerate();
        // Where no thread can be started, this one does all the work.
        let pool =
            (jobs.len() > 1).then(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());
        match pool {
            // A bridge starts the jobs in order, so few results have to wait for their turn.
            Some(Ok(pool)) => pool.install(|| numbered.par_bridge().try_for_each(run)),
            _ => numbered.try_for_each(run),
        };
    });
}

/// Puts results back in the order of their jobs.
struct Queue<T, F> {
    /// Results that wait for that of an earlier job.
    early: BTreeMap<usize, T>,
    next: usize,
    /// `None` once it wants no more.
    take: Option<F>,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Queue<T, F> {
    fn submit(&mut self, index: usize, result: T) -> ControlFlow<()> {
        self.early.insert(index, result);
        while let Some(take) = &mut self.take {
            let Some(result) = self.early.remove(&self.next) else {
                return ControlFlow::Continue(());
            };
            self.next += 1;
            if take(result).is_break() {
                self.take = None;
            }
        }
        ControlFlow::Break(())
    }
}

/// Runs `work` with a bar of `length` steps, which appears on a terminal after [`PROGRESS_DELAY`].
fn with_progress(length: usize, work: impl FnOnce(&ProgressBar)) {
    let bar = ProgressBar::with_draw_target(Some(length as u64), ProgressDrawTarget::hidden());
    if !io::stderr().is_terminal() {
        return work(&bar);
    }
    let style = ProgressStyle::with_template("{elapsed:>4} [{wide_bar}] {pos}/{len}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = &bar.with_style(style).with_finish(ProgressFinish::AndClear);
    let (working, done) = mpsc::channel::<()>();
    let draw = move || {
        let goes_on = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if goes_on(PROGRESS_DELAY) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.tick();
            while goes_on(PROGRESS_DELAY / 4) {
                bar.tick();
            }
        }
    };
    thread::scope(|scope| {
        // If the thread cannot be started, there is only no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        work(bar);
        drop(working);
    });
}
