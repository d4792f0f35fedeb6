//! Whether the user has asked for a stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const EXIT_CODE: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn request() {
    REQUESTED.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}
