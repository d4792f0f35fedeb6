//! A time at which a thread's long computations give up. It belongs to the thread because it has
//! to pass through `Problem::generate`, which takes none.

use std::cell::Cell;
use std::time::Instant;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
    static IS_MISSED: Cell<bool> = const { Cell::new(false) };
}

/// Does some work under a deadline. `None` if any part of it gave up.
pub(crate) fn before<T>(deadline: Option<Instant>, work: impl FnOnce() -> T) -> Option<T> {
    DEADLINE.set(deadline);
    let result = work();
    DEADLINE.set(None);
    (!IS_MISSED.take()).then_some(result)
}

/// Does work whose result is kept for later, and so must be whole.
pub(crate) fn lifted<T>(work: impl FnOnce() -> T) -> T {
    let deadline = DEADLINE.take();
    let result = work();
    DEADLINE.set(deadline);
    result
}

/// Whether the caller should give up now.
pub(crate) fn must_give_up() -> bool {
    let is_late = DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline);
    IS_MISSED.set(is_late || IS_MISSED.get());
    is_late
}

/// Whether something has given up, so that what was made since is not what was asked for.
pub(crate) fn is_missed() -> bool {
    IS_MISSED.get()
}
