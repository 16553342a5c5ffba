//! Locking.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks, even after a panic: what this crate guards is valid between any two statements.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
