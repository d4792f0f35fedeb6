//! How the engine tells of its progress, and learns that it should stop.

/// Called from any thread, and often: keep each method cheap.
pub trait Monitor: Sync {
    fn searching(&self, _cases: u64) {}

    fn shrinking(&self, _runs: u64, _best_size: &str) {}

    /// True once the user has asked to stop.
    fn interrupted(&self) -> bool {
        false
    }
}

pub struct Unmonitored;

impl Monitor for Unmonitored {}
