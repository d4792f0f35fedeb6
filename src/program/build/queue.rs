//! Lets builds that can wait go one at a time. Three compilers at once leave a search on a small
//! machine a third of its speed, and niceness does not help: Linux shares time by session first.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::program::Cancelled;

const POLL: Duration = Duration::from_millis(20);

static TICKETS: AtomicUsize = AtomicUsize::new(0);

/// Held by each compiler that is running, or is next.
pub(super) struct Ticket(());

impl Ticket {
    pub fn take() -> Self {
        TICKETS.fetch_add(1, Relaxed);
        Self(())
    }

    pub fn wait_until_alone(&self, cancelled: Cancelled) {
        while TICKETS.load(Relaxed) > 1 && !cancelled() {
            std::thread::park_timeout(POLL);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        TICKETS.fetch_sub(1, Relaxed);
    }
}

pub(crate) fn is_compiling() -> bool {
    TICKETS.load(Relaxed) > 0
}
