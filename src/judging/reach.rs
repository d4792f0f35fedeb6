//! Learns which inputs a brute force can answer, so that waiting for it never takes over a search.

use std::time::{Duration, Instant};

use crate::engine::judge::Patience;

/// Until the reference has answered once, its start-up time is unknown.
const FIRST_WAIT: Duration = Duration::from_secs(4);
const FIRST_TRIES: u32 = 2;
const USUAL_WAIT: Duration = Duration::from_secs(1);
pub(super) const FULL_WAIT: Duration = Duration::from_secs(20);
/// Slow runs may take this long in all, plus a share of the search.
const SLOW_ALLOWANCE: Duration = Duration::from_millis(500);
const SLOW_SHARE: f64 = 0.3;

/// The two things that make a brute force slow: many items, or large values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Load {
    pub items: u64,
    /// The length in bits of the largest integer.
    pub bits: u32,
}

impl Load {
    pub fn of(input: &str, items: u64) -> Self {
        // A longer run of digits is a string, and its length is among the items.
        let integers = input
            .split_ascii_whitespace()
            .filter_map(|token| token.trim_start_matches('-').parse::<u64>().ok());
        Self { items, bits: u64::BITS - integers.max().unwrap_or(0).leading_zeros() }
    }

    fn is_within(self, other: Self) -> bool {
        self.items <= other.items && self.bits <= other.bits
    }
}

/// The loads at or past any of some least ones.
#[derive(Default)]
struct Beyond(Vec<Load>);

impl Beyond {
    fn holds(&self, load: Load) -> bool {
        self.0.iter().any(|least| least.is_within(load))
    }

    fn add(&mut self, load: Load) {
        if !self.holds(load) {
            self.0.retain(|least| !load.is_within(*least));
            self.0.push(load);
        }
    }
}

pub(super) struct Reach {
    /// The user's choice: every case gets this long, until the reference has failed on one no larger.
    fixed_wait: Option<Duration>,
    started: Instant,
    /// The least CPU time that an answer has taken.
    start_up: Option<Duration>,
    first_tries: u32,
    /// The greatest loads that it has answered quickly.
    quick: Vec<Load>,
    slow: Beyond,
    hopeless: Beyond,
    spent_on_slow: Duration,
}

impl Reach {
    pub fn new(fixed_wait: Option<Duration>) -> Self {
        Self {
            fixed_wait,
            started: Instant::now(),
            start_up: None,
            first_tries: 0,
            quick: Vec::new(),
            slow: Beyond::default(),
            hopeless: Beyond::default(),
            spent_on_slow: Duration::ZERO,
        }
    }

    pub fn has_answered(&self) -> bool {
        self.start_up.is_some()
    }

    /// Whether it has been quick on an input as large as this in every way.
    pub fn is_proven(&self, load: Load) -> bool {
        self.quick.iter().any(|&greatest| load.is_within(greatest))
    }

    /// How long to give the reference; `None` to do without it.
    pub fn wait_for(&mut self, load: Load, patience: Patience) -> Option<Duration> {
        let is_hopeless = self.hopeless.holds(load) && !self.is_proven(load);
        let can_afford =
            self.spent_on_slow < SLOW_ALLOWANCE + self.started.elapsed().mul_f64(SLOW_SHARE);
        match patience {
            Patience::Full => Some(FULL_WAIT.max(self.long_wait())),
            _ if is_hopeless => None,
            _ if self.fixed_wait.is_some() => self.fixed_wait,
            _ if !self.has_answered() && self.first_tries < FIRST_TRIES => {
                self.first_tries += 1;
                Some(FIRST_WAIT)
            }
            Patience::Long => Some(self.long_wait()),
            Patience::Brief if can_afford || !self.has_answered() => Some(self.long_wait()),
            Patience::Brief => {
                (self.is_proven(load) || !self.slow.holds(load)).then(|| self.short_wait())
            }
        }
    }

    pub fn note_answer(&mut self, load: Load, took: Duration) {
        self.start_up = Some(self.start_up.map_or(took, |least| least.min(took)));
        if took > self.short_wait() {
            self.note_slow(load, took);
        } else if !self.is_proven(load) {
            self.quick.retain(|greatest| !greatest.is_within(load));
            self.quick.push(load);
        }
    }

    /// It gave no answer, after `took` of a wait of `waited`. A crash needs no wait to be final.
    pub fn note_failure(&mut self, load: Load, took: Duration, waited: Option<Duration>) {
        self.note_slow(load, took);
        if waited.is_none_or(|waited| waited >= self.fixed_wait.unwrap_or(USUAL_WAIT)) {
            self.hopeless.add(load);
        }
    }

    fn note_slow(&mut self, load: Load, took: Duration) {
        self.spent_on_slow += took;
        self.slow.add(load);
    }

    fn short_wait(&self) -> Duration {
        Duration::from_millis(30) + self.start_up.unwrap_or_default() * 2
    }

    fn long_wait(&self) -> Duration {
        self.fixed_wait.unwrap_or(USUAL_WAIT + self.start_up.unwrap_or_default() * 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn load(items: u64, bits: u32) -> Load {
        Load { items, bits }
    }

    #[test]
    fn a_timeout_rules_out_only_inputs_as_large_in_every_way() {
        let mut reach = Reach::new(None);
        reach.note_answer(load(3, 2), MILLISECOND);
        reach.note_failure(load(3, 40), USUAL_WAIT, Some(USUAL_WAIT));
        assert_eq!(reach.wait_for(load(3, 41), Patience::Long), None);
        assert_eq!(reach.wait_for(load(3, 41), Patience::Full), Some(FULL_WAIT));
        assert_eq!(
            reach.wait_for(load(900, 5), Patience::Long),
            Some(USUAL_WAIT + 3 * MILLISECOND)
        );
    }

    #[test]
    fn with_the_allowance_spent_new_sizes_still_get_a_short_try() {
        let mut reach = Reach::new(None);
        reach.note_answer(load(3, 2), MILLISECOND);
        reach.note_answer(load(50, 2), 100 * USUAL_WAIT);
        assert_eq!(reach.wait_for(load(20, 2), Patience::Brief), Some(32 * MILLISECOND));
        assert_eq!(reach.wait_for(load(60, 2), Patience::Brief), None);
    }
}
