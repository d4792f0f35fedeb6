//! Which inputs a search has run, so that it counts them once and need not run them twice.

use std::collections::HashSet;
use std::sync::Mutex;

use foldhash::fast::RandomState;

use crate::base::threads::locked;

/// Past this many, a long run's memory would grow for the sake of a figure.
const MOST_INPUTS: usize = 400_000;
/// After so many repeats in a row there is nothing new to be had, and running an input again may
/// still show a program that fails at random.
const REPEATS_IN_A_ROW: u32 = 300;

#[derive(Default)]
pub(super) struct Memory(Mutex<Inputs>);

#[derive(Default)]
struct Inputs {
    /// Those that another run could tell nothing more about.
    settled: HashSet<u64, RandomState>,
    counted: HashSet<u64, RandomState>,
    repeats_in_a_row: u32,
}

impl Memory {
    /// Whether to pass an input over. `has_more_than` says if there are surely more than so many.
    pub fn is_stale(&self, fingerprint: u64, has_more_than: impl Fn(u64) -> bool) -> bool {
        let mut inputs = locked(&self.0);
        if !inputs.settled.contains(&fingerprint) {
            inputs.repeats_in_a_row = 0;
            return false;
        }
        inputs.repeats_in_a_row = inputs.repeats_in_a_row.saturating_add(1);
        inputs.repeats_in_a_row < REPEATS_IN_A_ROW || has_more_than(inputs.settled.len() as u64)
    }

    pub fn settle(&self, fingerprint: u64) {
        let settled = &mut locked(&self.0).settled;
        if settled.len() < MOST_INPUTS {
            settled.insert(fingerprint);
        }
    }

    /// Counts an input, and gives the number of different ones so far, or at least so many.
    pub fn count(&self, fingerprint: u64) -> u64 {
        let counted = &mut locked(&self.0).counted;
        if counted.len() < MOST_INPUTS {
            counted.insert(fingerprint);
        }
        counted.len() as u64
    }
}
