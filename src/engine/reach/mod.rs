//! Learns which inputs a brute force can answer, so that waiting for it never takes over a search.

mod parity;

use std::time::{Duration, Instant};

use self::parity::Parity;
use crate::engine::judge::ReferenceTimeout;
use crate::engine::search::cost::{self, CostModel};

/// Until the reference has answered once, its start-up time is unknown.
const FIRST_WAIT: Duration = Duration::from_secs(4);
const FIRST_TRIES: u32 = 2;
/// No runtime takes longer to start; the rest of a first answer's time is work.
const LONGEST_START: Duration = Duration::from_millis(400);
/// A quick answer takes so long, plus twice the start, plus so long for each item and test.
const QUICK: Duration = Duration::from_millis(25);
const QUICK_PER_ITEM: Duration = Duration::from_micros(8);
const QUICK_PER_TEST: Duration = Duration::from_micros(300);
/// The most that items and tests add to that, in long waits.
const LONGEST_QUICK: f64 = 2.5;
/// A long wait, in a search of ten seconds.
pub const LONG_WAIT: Duration = Duration::from_secs(1);
pub const FULL_WAIT: Duration = Duration::from_secs(20);
/// Slow runs may take this part of a long wait in all, plus a share of the search.
const SLOW_ALLOWANCE: f64 = 0.3;
const SLOW_SHARE: f64 = 0.2;

/// How large an input is, as far as its description tells.
#[derive(Clone, Copy, Default)]
pub struct Extent<'a> {
    pub items: u64,
    pub tests: u64,
    /// The greatest value of each size and each number.
    pub measures: &'a [u64],
}

impl From<u64> for Extent<'_> {
    fn from(items: u64) -> Self {
        Self { items, ..Self::default() }
    }
}

/// What may make a brute force slow: many items, a long list, or one large number.
pub struct Load {
    pub items: u64,
    /// The length in bits of the largest integer.
    pub bits: u32,
    tests: u64,
    sizes: cost::Load,
}

impl Load {
    pub fn of(input: &str, Extent { items, tests, measures }: Extent) -> Self {
        // A longer run of digits is a string, and its length is among the items.
        let integers = input
            .split_ascii_whitespace()
            .filter_map(|token| token.trim_start_matches('-').parse().ok());
        let largest: u64 = measures.iter().copied().max().or_else(|| integers.max()).unwrap_or(0);
        let own = if measures.is_empty() { std::slice::from_ref(&largest) } else { measures };
        let (bits, sizes) = (u64::BITS - largest.leading_zeros(), cost::Load::new(items, own));
        Self { items, bits, tests, sizes }
    }

    /// No brute force is overloaded by an input this small.
    pub fn is_tiny(&self) -> bool {
        self.items <= 10 && self.bits <= 3
    }

    /// Any table could have been made large enough for an input this small.
    pub fn is_small(&self) -> bool {
        self.items <= 10 && self.bits <= 10
    }
}

pub struct Reach {
    /// The user's choice: every case gets this long, until the reference has failed on one no larger.
    fixed_wait: Option<Duration>,
    long: Duration,
    started: Option<Instant>,
    /// The CPU time of its first answer, which is from a cold start, and the least of any.
    start_up: Option<(Duration, Duration)>,
    first_tries: u32,
    spent_on_slow: Duration,
    pub parity: Parity,
    /// It is remembered with the reference's build.
    pub model: CostModel,
}

impl Reach {
    /// `long` is the longest wait that a search can often afford.
    pub fn new(fixed_wait: Option<Duration>, long: Duration, model: CostModel) -> Self {
        Self {
            fixed_wait,
            long,
            started: None,
            start_up: None,
            first_tries: 0,
            spent_on_slow: Duration::ZERO,
            parity: Parity::default(),
            model,
        }
    }

    /// For a reference that is known to need little time to start.
    pub fn starting_promptly(self) -> Self {
        Self { first_tries: FIRST_TRIES, ..self }
    }

    /// Whether it has been quick on an input as large as this in every way.
    pub fn is_proven(&self, load: &Load) -> bool {
        self.model.is_proven(&load.sizes)
    }

    /// How long to give the reference; `None` to do without it.
    pub fn wait_for(
        &mut self,
        load: &Load,
        reference_timeout: ReferenceTimeout,
    ) -> Option<Duration> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        let can_afford =
            self.spent_on_slow < self.long.mul_f64(SLOW_ALLOWANCE) + elapsed.mul_f64(SLOW_SHARE);
        let (is_proven, long) = (self.is_proven(load), self.long_wait(load));
        let warnings = || self.model.warnings(&load.sizes);
        match reference_timeout {
            ReferenceTimeout::None => None,
            ReferenceTimeout::Full => Some(FULL_WAIT.max(long)),
            ReferenceTimeout::Matching(_) if self.fixed_wait.is_some() => None,
            ReferenceTimeout::Foretold(time) if self.start_up.is_some() => {
                Some(self.fixed_wait.unwrap_or(time + self.glance().max(self.quick_wait(load) / 4)))
            }
            // It has had as long already.
            ReferenceTimeout::Matching(cpu)
                if !self.parity.is_even() && 2 * cpu <= self.glance() =>
            {
                self.parity.note_lag();
                None
            }
            ReferenceTimeout::Matching(cpu)
                if warnings().any(|it| it.is_hopeless && it.took >= 2 * cpu) =>
            {
                None
            }
            ReferenceTimeout::Matching(cpu) => Some(self.parity.wait_for(cpu)? + self.glance()),
            // The solution goes first, and its time tells how long to wait.
            ReferenceTimeout::Brief if self.parity.is_even() && !is_proven => None,
            _ if warnings().any(|it| it.is_hopeless && it.load.is_within(&load.sizes)) => None,
            _ if self.fixed_wait.is_some() => self.fixed_wait,
            _ if self.start_up.is_none() => {
                self.first_tries += 1;
                Some(if self.first_tries <= FIRST_TRIES { FIRST_WAIT } else { long })
            }
            ReferenceTimeout::Long | ReferenceTimeout::Foretold(_) => Some(long),
            ReferenceTimeout::Brief => match warnings().map(|it| it.forecast(&load.sizes)).max() {
                None => Some(self.quick_wait(load)),
                Some(_) if !can_afford => None,
                Some(least) if least < long / 2 => Some(long),
                // The blame may be wrong, and a glance costs little.
                Some(_) => Some(self.glance()),
            },
        }
    }

    pub fn note_answer(&mut self, load: &Load, took: Duration) {
        let (_, least) = self.start_up.get_or_insert((took, took));
        *least = took.min(*least);
        if took > self.quick_wait(load) {
            self.spent_on_slow += took;
            return self.model.note_slow(&load.sizes, took, false);
        }
        self.model.note_quick(&load.sizes);
    }

    /// It gave no answer after `took`. `waited` is the wait if that ran out. A crash says nothing
    /// of other inputs unless it was slow in coming.
    pub fn note_failure(&mut self, load: &Load, took: Duration, waited: Option<Duration>) {
        let is_slow = waited.is_some() || took > self.quick_wait(load);
        self.spent_on_slow += if is_slow { took } else { Duration::ZERO };
        let least = waited.unwrap_or(took);
        if is_slow && least >= self.quick_wait(load).min(self.long_wait(load)) {
            self.model.note_slow(&load.sizes, least, least >= self.fixed_wait.unwrap_or(self.long));
        }
    }

    /// Enough to start, warm or cold, and do next to nothing.
    fn glance(&self) -> Duration {
        let (first, least) = self.start_up.unwrap_or_default();
        QUICK + 2 * least.max(first.min(LONGEST_START))
    }

    fn quick_wait(&self, load: &Load) -> Duration {
        let count = |count: u64| count.min(1 << 24) as u32;
        self.glance()
            + (QUICK_PER_ITEM * count(load.items) + QUICK_PER_TEST * count(load.tests))
                .min(self.long.mul_f64(LONGEST_QUICK))
    }

    fn long_wait(&self, load: &Load) -> Duration {
        self.fixed_wait.unwrap_or((self.long + self.glance()).max(self.quick_wait(load)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// Of two lists, with their lengths and their largest value.
    fn load(n: u64, m: u64, value: u64) -> Load {
        Load::of("", Extent { items: n + m, tests: 0, measures: &[n, m, value] })
    }

    fn started() -> Reach {
        let mut reach = Reach::new(None, LONG_WAIT, CostModel::default());
        reach.note_answer(&load(5, 500, 1000), MILLISECOND);
        reach
    }

    #[test]
    fn a_long_wait_in_vain_rules_out_only_inputs_as_large_in_every_way() {
        let mut reach = started();
        reach.note_failure(&load(30, 9, 9), LONG_WAIT, Some(LONG_WAIT));
        assert_eq!(reach.wait_for(&load(31, 9, 9), ReferenceTimeout::Long), None);
        assert_eq!(reach.wait_for(&load(31, 9, 9), ReferenceTimeout::Full), Some(FULL_WAIT));
        assert_eq!(
            reach.wait_for(&load(31, 8, 9), ReferenceTimeout::Long),
            Some(LONG_WAIT + 27 * MILLISECOND)
        );
    }

    #[test]
    fn each_size_has_a_reach_of_its_own() {
        let mut reach = started();
        reach.note_failure(&load(30, 400, 1000), 100 * LONG_WAIT, Some(LONG_WAIT));
        assert_eq!(reach.wait_for(&load(40, 1, 1), ReferenceTimeout::Brief), None);
        assert_eq!(
            reach.wait_for(&load(5, 9995, 1 << 40), ReferenceTimeout::Brief),
            Some(107 * MILLISECOND)
        );
    }

    #[test]
    fn the_solution_goes_first_while_the_reference_keeps_up_with_it() {
        let (mut reach, large) = (started(), load(1, 1, 1 << 40));
        assert!(reach.wait_for(&large, ReferenceTimeout::Brief).is_some());
        assert!(reach.wait_for(&large, ReferenceTimeout::Matching(LONG_WAIT)) > Some(LONG_WAIT));
        reach.parity.note(LONG_WAIT, Some(LONG_WAIT));
        assert_eq!(reach.wait_for(&large, ReferenceTimeout::Brief), None);
        assert!(reach.wait_for(&load(1, 1, 1), ReferenceTimeout::Brief).is_some());
        assert!(reach.wait_for(&large, ReferenceTimeout::Matching(MILLISECOND)) > Some(QUICK));
    }

    #[test]
    fn a_reference_that_lags_behind_quick_runs_is_not_waited_for_after_a_slow_one() {
        let (mut reach, large) = (started(), load(99, 1, 1));
        for _ in 0..2 {
            assert_eq!(reach.wait_for(&large, ReferenceTimeout::Matching(MILLISECOND)), None);
        }
        assert_eq!(reach.wait_for(&large, ReferenceTimeout::Matching(LONG_WAIT)), None);
    }

    #[test]
    fn a_quick_crash_rules_out_nothing() {
        let mut reach = started();
        reach.note_failure(&load(6, 1, 9), MILLISECOND, None);
        assert!(reach.wait_for(&load(7, 1, 9), ReferenceTimeout::Brief).is_some());
    }

    #[test]
    fn the_wait_allows_for_a_cold_start_after_warm_ones() {
        let mut reach = Reach::new(None, LONG_WAIT, CostModel::default());
        reach.note_answer(&load(1, 1, 1), 80 * MILLISECOND);
        reach.note_answer(&load(2, 2, 2), MILLISECOND);
        assert!(reach.wait_for(&load(3, 3, 3), ReferenceTimeout::Brief) > Some(160 * MILLISECOND));
    }
}
