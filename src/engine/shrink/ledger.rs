//! What each named pass has cost and gained in one shrink.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub runs: u64,
    /// How many of the runs gave a simpler input.
    pub successes: u64,
}

impl Tally {
    /// The runs that its next success is likely to take. A pass that has not run yet is taken to
    /// be fair: better than one that has failed, and worse than one that works.
    pub fn price(self) -> u64 {
        const UNTRIED: u64 = 16;
        (self.runs + UNTRIED) / (self.successes + 1)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    current: &'static str,
    pub(crate) tallies: BTreeMap<&'static str, Tally>,
}

impl Ledger {
    pub fn begin(&mut self, pass: &'static str) {
        self.current = pass;
    }

    pub fn tally(&self, pass: &str) -> Tally {
        self.tallies.get(pass).copied().unwrap_or_default()
    }

    pub fn book_run(&mut self) {
        self.tallies.entry(self.current).or_default().runs += 1;
    }

    pub fn book_success(&mut self) {
        self.tallies.entry(self.current).or_default().successes += 1;
    }
}
