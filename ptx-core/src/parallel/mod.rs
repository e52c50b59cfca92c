//! Spread the work on a large module over the processor's cores.
//!
//! With the feature `threads`, parsing, checking, resolving, printing and the passes do this by
//! themselves, and give the same results in the same order as on one thread. Small modules start
//! no thread. [`map`] does the same for your own work on each function.
//!
//! ```
//! use ptx_core::{Module, UntypedInstruction, parallel};
//!
//! let module: Module<UntypedInstruction> = ".version 8.0 .target sm_80 .entry k { ret; }".parse()?;
//! let count = |function: &ptx_core::Function<_>| function.instructions().count();
//! assert_eq!(parallel::map(module.functions(), |it| it.body.statements.len(), count), [1]);
//! # Ok::<(), ptx_core::PtxParseError>(())
//! ```

use std::cell::Cell;
use std::ops::Range;

use ptx_grammar::collect::CollectVec;

#[cfg(feature = "threads")]
mod workers;

/// Threads take jobs as they become free, so several jobs for each even out their loads.
const JOBS_PER_THREAD: usize = 16;

/// The most statements in one job, so that its output fits in a processor's cache.
const LARGEST_JOB: usize = 600;

/// The most threads that [`with_threads`] can ask for.
const MOST_THREADS: usize = 1024;

/// About the bytes of text in one statement.
pub(crate) const STATEMENT_BYTES: usize = 40;

thread_local! {
    static CHOSEN_THREADS: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work`, in which this library uses `count` threads, however small or large the module.
///
/// Pass 1 where your program keeps the cores busy by itself. The count is at most 1024, and without
/// the feature `threads` it is always 1.
pub fn with_threads<T>(count: usize, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            CHOSEN_THREADS.set(self.0);
        }
    }
    let _outer = Restore(CHOSEN_THREADS.replace(Some(count.clamp(1, MOST_THREADS))));
    work()
}

/// Runs `work` on each job, and returns the results in the order of the jobs.
///
/// `size` estimates how many statements a job goes through. Each thread has the caller's `Isa`, and
/// starts no threads of its own.
pub fn map<J: Send, T: Send>(
    jobs: impl IntoIterator<Item = J>,
    size: impl Fn(&J) -> usize,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let (crew, batches) = Crew::batch(jobs, size);
    let mut results = Vec::new();
    crew.run(
        batches,
        || |batch: Vec<J>| batch.into_iter().map(&work).collect_vec(),
        |done| {
            results.extend(done);
            true
        },
    );
    results
}

/// Runs two pieces of work on `size` statements side by side, and returns both results.
///
/// `main` runs on this thread, and may start further ones.
pub fn join<A, B: Send>(
    size: usize,
    main: impl FnOnce() -> A,
    beside: impl FnOnce() -> B + Send,
) -> (A, B) {
    let crew = Crew::for_size(size);
    #[cfg(feature = "threads")]
    if !crew.is_alone() {
        return workers::join(main, beside);
    }
    let _ = crew;
    (main(), beside())
}

/// The threads for one piece of work, the caller's own included.
#[derive(Clone, Copy)]
pub(crate) struct Crew {
    threads: usize,
    size: usize,
}

impl Crew {
    /// Returns the crew for work on `size` statements.
    #[inline]
    pub fn for_size(size: usize) -> Self {
        #[cfg(feature = "threads")]
        let threads = CHOSEN_THREADS.get().unwrap_or_else(|| workers::worthwhile(size));
        #[cfg(not(feature = "threads"))]
        let threads = 1;
        Self { threads, size }
    }

    /// Returns the crew for `jobs`, and the jobs in batches of its [`job_size`](Self::job_size).
    pub fn batch<J>(
        jobs: impl IntoIterator<Item = J>,
        size: impl Fn(&J) -> usize,
    ) -> (Self, Vec<Vec<J>>) {
        let jobs = jobs.into_iter().map(|job| (size(&job), job)).collect_vec();
        let crew = Self::for_size(jobs.iter().map(|(size, _)| size).sum());
        let (mut batches, mut room) = (Vec::<Vec<J>>::new(), 0);
        for (size, job) in jobs {
            match batches.last_mut() {
                Some(batch) if size < room => batch.push(job),
                _ => {
                    batches.push(vec![job]);
                    room = crew.job_size();
                }
            }
            room = room.saturating_sub(size);
        }
        (crew, batches)
    }

    #[inline]
    pub fn is_alone(self) -> bool {
        !cfg!(feature = "threads") || self.threads == 1
    }

    /// Cuts `whole` into one range for each thread.
    pub fn shares(self, whole: Range<usize>) -> Vec<Range<usize>> {
        let bound = |index: usize| {
            whole.start + (whole.len().div_ceil(self.threads) * index).min(whole.len())
        };
        Vec::from_iter((0..self.threads).map(|index| bound(index)..bound(index + 1)))
    }

    /// Returns the number of statements that one job should have.
    pub fn job_size(self) -> usize {
        (self.size / (self.threads * JOBS_PER_THREAD)).clamp(1, LARGEST_JOB)
    }

    /// Does the jobs, and passes their results to `take` in order, until that returns false.
    ///
    /// Each thread makes one worker, which gets its jobs in rising order. `take` runs on this thread.
    pub fn run<J: Send, T: Send, W: FnMut(J) -> T>(
        self,
        jobs: Vec<J>,
        new_worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(T) -> bool,
    ) {
        #[cfg(feature = "threads")]
        if self.threads > 1 && jobs.len() > 1 {
            let new_worker = || Box::new(new_worker()) as Box<dyn FnMut(J) -> T + '_>;
            return workers::run(self.threads.min(jobs.len()), jobs, &new_worker, &mut take);
        }
        jobs.into_iter().map(new_worker()).all(&mut take);
    }
}
