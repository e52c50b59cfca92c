//! Locking that cannot fail.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex. One is poisoned only by a panic in a user's function, which ends the launch anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
