//! The threads themselves. They are scoped and not a pool, so a process may fork between two calls.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, mpsc};
use std::thread;

use super::with_threads;
use crate::instruction::scope::Scope;

/// The usual stack of a main thread, so that a module may nest as deeply on any thread.
const STACK_BYTES: usize = 8 << 20;

/// How many results for each thread may wait while the caller is busy with an earlier one.
const BACKLOG_PER_THREAD: usize = 16;

/// The fewest statements that a thread is started for.
const STATEMENTS_PER_THREAD: usize = 3000;

/// Returns how many threads are worth starting for `size` statements.
pub(super) fn worthwhile(size: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    match size / STATEMENTS_PER_THREAD {
        0 | 1 => 1,
        threads => threads.min(*CORES),
    }
}

/// Does what [`Crew::run`](super::Crew::run) describes, on this thread and `threads - 1` new ones.
pub(super) fn run<'w, J: Send, T: Send>(
    threads: usize,
    jobs: Vec<J>,
    new_worker: &(dyn Fn() -> Box<dyn FnMut(J) -> T + 'w> + Sync),
    take: &mut dyn FnMut(T) -> bool,
) {
    let (count, queue) = (jobs.len(), Mutex::new(jobs.into_iter().enumerate()));
    let draw = || queue.lock().ok()?.next();
    let (sender, receiver) = mpsc::sync_channel(threads * BACKLOG_PER_THREAD);
    let helpers = Vec::from_iter((1..threads).map(|_| {
        let sender = sender.clone();
        Box::new(move || {
            let mut work = new_worker();
            while let Some((index, job)) = draw()
                && sender.send((index, work(job))).is_ok()
            {}
        }) as Box<dyn FnOnce() + Send>
    }));
    drop(sender);
    let lead = move || {
        let (mut work, mut done) = (new_worker(), BTreeMap::new());
        for next in 0..count {
            let result = loop {
                if let Some(result) = done.remove(&next) {
                    break result;
                }
                let own = || draw().map(|(index, job)| (index, work(job)));
                // The channel closes early only if a helper has panicked, which the scope passes on.
                let found = receiver.try_recv().ok().or_else(own).or_else(|| receiver.recv().ok());
                let Some((index, result)) = found else { return };
                done.insert(index, result);
            };
            if !take(result) {
                return;
            }
        }
    };
    together(helpers, Box::new(|| with_threads(1, lead)));
}

pub(super) fn join<A, B: Send>(
    main: impl FnOnce() -> A,
    beside: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut beside, mut first, mut second) = (Some(beside), None, None);
    let helper = Box::new(|| second = beside.take().map(|work| work()));
    together(vec![helper], Box::new(|| first = Some(main())));
    let second = second.or_else(|| beside.map(|work| work()));
    first.zip(second).expect("each has run on one thread or the other")
}

/// Runs `lead` on this thread, and each helper on a new one if the system has one to give.
fn together(helpers: Vec<Box<dyn FnOnce() + Send + '_>>, lead: Box<dyn FnOnce() + '_>) {
    let isa = Scope::current();
    thread::scope(|scope| {
        for helper in helpers {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let _ = builder.spawn_scoped(scope, move || isa.enter(|| with_threads(1, helper)));
        }
        lead();
    });
}
