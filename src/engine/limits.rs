//! What one run of a program may use.

use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time. A program that only waits is stopped a little after it.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    pub const fn new(seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), memory: megabytes * MEGABYTE }
    }
}
