//! Sharing work among threads, where a panic in one is a panic of the whole.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// A thread's result; its panic becomes ours.
pub fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A lock's content, even if a holder panicked: that panic is already on its way up.
pub fn locked<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}
