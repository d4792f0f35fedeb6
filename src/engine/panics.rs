//! Turns a panic in a solver into a failure, without the noise of the panic hook.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::judge::{Failure, Verdict};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `solver`. Panics elsewhere still reach whichever hook was installed before.
pub(crate) fn catch<T>(solver: impl FnOnce() -> T) -> Result<T, Box<Failure>> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() {
                LOCATION.set(info.location().map(|at| format!("{}:{}", at.file(), at.line())));
            } else {
                earlier(info);
            }
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solver));
    CATCHING.set(was_catching);
    result.map_err(|payload| {
        let cause = (payload.downcast_ref::<String>().map(String::as_str))
            .or_else(|| payload.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        let site = LOCATION.take();
        let place = site.as_deref().unwrap_or("an unknown place");
        let message = format!("panicked at {place}: {cause}");
        Box::new(Failure { site, ..Failure::new(Verdict::RuntimeError, message) })
    })
}
