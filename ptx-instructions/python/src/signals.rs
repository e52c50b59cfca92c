//! Long work that lets other threads run, and that Ctrl-C interrupts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

/// Work on fewer bytes ends within half a second, and a new thread would slow it with cold caches.
const LONG_WORK_BYTES: usize = 4 << 20;

/// The usual stack of a main thread, so that a module may nest as deeply on any thread.
const STACK_BYTES: usize = 8 << 20;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on about `bytes` of text without the GIL, and raises what a signal handler raises.
///
/// Python acts on signals only in its own thread, so long work goes to another. After an interrupt
/// that thread finishes `work` alone, and its result is dropped.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    bytes: usize,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    // A loop in C, such as that of `list(modules)`, does not look for signals between calls.
    py.check_signals()?;
    if bytes < LONG_WORK_BYTES {
        return py.detach(work);
    }
    let (working, done) = mpsc::channel::<()>();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _working = working;
        work()
    })?;
    py.detach(move || {
        while done.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
