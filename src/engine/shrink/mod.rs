//! The shrink loop: keeps the simplest input that still fails, within a budget.

mod candidates;
pub mod confirm;
mod ledger;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_128;

use self::candidates::Candidate;
use self::ledger::{Ledger, Tally};
use super::judge::{Failure, Judge, Leeway};
use super::monitor::Monitor;
use super::search::schedule;
use crate::{Complexity, Problem, Scale};

#[derive(Clone, Copy, Debug)]
pub struct ShrinkPlan {
    pub runs: u64,
    pub wall: Duration,
    pub jobs: usize,
    pub cold: bool,
    pub leeway: Leeway,
    /// Hold candidates to the first failure's site as well as its verdict.
    pub keep_site: bool,
}

impl Default for ShrinkPlan {
    fn default() -> Self {
        Self {
            runs: 20_000,
            wall: Duration::from_secs(60),
            jobs: 1,
            cold: false,
            leeway: Leeway::Exact,
            keep_site: false,
        }
    }
}

/// Why shrinking stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkEnd {
    FixedPoint,
    OutOfRuns,
    OutOfTime,
    Interrupted,
}

pub struct Shrunk<I> {
    pub input: Arc<I>,
    pub failure: Failure,
    pub runs: u64,
    pub end: ShrinkEnd,
    /// Earlier failing inputs, the smallest last.
    pub checkpoints: Vec<Arc<I>>,
    #[cfg(test)]
    pub(crate) ledger: Ledger,
}

/// Holds the simplest failing input so far, and judges the candidates offered to replace it.
///
/// Every candidate must be a valid input. One that is no simpler than the best, or that was
/// tried before, is turned down without a run, so a pass need not check for either.
pub struct Shrinker<'a, I> {
    problem: &'a dyn Problem<Input = I>,
    judge: &'a dyn Judge<I>,
    monitor: &'a dyn Monitor,
    plan: ShrinkPlan,
    deadline: Instant,
    best: Best<I>,
    /// During a detour, the size of the best that it left.
    size_shown_while_away: Option<String>,
    /// Hashes of the inputs that were run and did not fail alike.
    passed: HashSet<u128>,
    checkpoints: VecDeque<(u64, Arc<I>)>,
    runs: u64,
    ledger: Ledger,
    rng: ChaCha8Rng,
}

#[derive(Clone)]
struct Best<I> {
    input: Arc<I>,
    complexity: Complexity,
    size: String,
    failure: Failure,
}

/// Shrinks a failing input to a fixed point of the problem's passes.
pub fn shrink<I: Clone + Send + Sync>(
    problem: &dyn Problem<Input = I>,
    judge: &dyn Judge<I>,
    (input, failure): (Arc<I>, Failure),
    plan: ShrinkPlan,
    monitor: &dyn Monitor,
) -> Shrunk<I> {
    let mut shrinker = Shrinker {
        problem,
        judge,
        monitor,
        plan,
        deadline: Instant::now() + plan.wall,
        // Seeded by the input, so that a pasted file shrinks the same way every time.
        rng: ChaCha8Rng::seed_from_u64(xxh3_128(problem.print(&input).as_bytes()) as u64),
        best: Best {
            complexity: problem.complexity(&input),
            size: problem.describe_size(&input),
            input,
            failure,
        },
        size_shown_while_away: None,
        passed: HashSet::new(),
        checkpoints: VecDeque::new(),
        runs: 0,
        ledger: Ledger::default(),
    };
    while !shrinker.is_spent() {
        let before = shrinker.best.complexity.clone();
        problem.shrink(&mut shrinker);
        if shrinker.best.complexity == before && !shrinker.is_spent() {
            problem.look_again(&mut shrinker);
        }
        if shrinker.best.complexity == before {
            break;
        }
    }
    Shrunk {
        end: shrinker.early_end().unwrap_or(ShrinkEnd::FixedPoint),
        input: shrinker.best.input,
        failure: shrinker.best.failure,
        runs: shrinker.runs,
        checkpoints: shrinker.checkpoints.into_iter().map(|(_, input)| input).collect(),
        #[cfg(test)]
        ledger: shrinker.ledger,
    }
}

impl<I: Clone + Send + Sync> Shrinker<'_, I> {
    /// The simplest input known to fail.
    pub fn best(&self) -> Arc<I> {
        Arc::clone(&self.best.input)
    }

    /// Whether the budget is used up. Every offer is turned down from then on.
    pub fn is_spent(&self) -> bool {
        self.early_end().is_some()
    }

    /// Offers one candidate, and says whether it became the best.
    pub fn attempt(&mut self, candidate: I) -> bool {
        self.attempt_first([candidate]).is_some()
    }

    /// Offers candidates in order until one becomes the best, and gives its index.
    ///
    /// Several may be drawn from the iterator and judged at once; the result is that of trying
    /// them one by one.
    pub fn attempt_first(&mut self, candidates: impl IntoIterator<Item = I>) -> Option<usize> {
        let width = if self.judge.is_costly() { self.plan.jobs } else { 1 };
        let mut candidates = candidates.into_iter().enumerate().fuse();
        loop {
            let mut batch: Vec<(usize, Candidate<I>)> = Vec::new();
            while batch.len() < width
                && self.runs + (batch.len() as u64) < self.plan.runs
                && !self.is_spent()
            {
                let Some((index, input)) = candidates.next() else { break };
                let fresh = self
                    .admit(input)
                    .filter(|new| batch.iter().all(|(_, held)| held.hash != new.hash));
                batch.extend(fresh.map(|candidate| (index, candidate)));
            }
            if batch.is_empty() {
                return None;
            }
            let failures = self.judge_batch(&batch);
            for ((index, candidate), failure) in batch.into_iter().zip(failures) {
                if self.settle(candidate, failure) {
                    return Some(index);
                }
            }
        }
    }

    /// Bisects for the least value in `low..current` whose candidate fails, and returns it, or
    /// `current` if there is none. `make` gives `None` for a value with no valid input.
    pub fn lower(&mut self, low: u64, current: u64, mut make: impl FnMut(u64) -> Option<I>) -> u64 {
        let mut fails = |shrinker: &mut Self, value| {
            !shrinker.is_spent() && make(value).is_some_and(|input| shrinker.attempt(input))
        };
        if current <= low {
            return current;
        }
        if fails(self, low) {
            return low;
        }
        // A value that is least already, the usual state near the end, then costs two runs.
        let (mut passing, mut failing) = (low, current - 1);
        if failing == low || !fails(self, failing) {
            return current;
        }
        while failing - passing > 1 {
            // Across many magnitudes the small values are the likely ones.
            let geometric =
                (u128::from(passing - low + 1) * u128::from(failing - low)).isqrt() as u64;
            let middle = if (failing - low) / 16 > passing - low + 1 {
                low + geometric
            } else {
                passing + (failing - passing) / 2
            };
            if fails(self, middle) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        failing
    }

    /// Generates inputs smaller than the best, and runs up to `runs` of them until one fails.
    pub fn look_below(&mut self, runs: u64) -> bool {
        let (problem, items) = (self.problem, self.best.complexity.items());
        let mut rng = self.fork_rng();
        let mut reach = items.min(8);
        let smaller = (0..runs.saturating_mul(8)).filter_map(|_| {
            let scale = Scale::within(rng.random_range(reach / 2..=reach));
            let input = schedule::generate(problem, scale, &mut rng).ok()?;
            let fits = problem.complexity(&input).items() < items;
            // The reach settles where the inputs are about as large as they may be.
            reach =
                if fits { (reach + reach / 4 + 1).min(items) } else { reach - reach.div_ceil(5) };
            fits.then_some(input)
        });
        self.within(runs, |shrinker| shrinker.attempt_first(smaller).is_some())
    }

    /// Leaves the best for the first of `starts` that fails, however large, and lets `descend`
    /// shrink that. Comes back unless it ends with fewer items, and says whether it did.
    pub(crate) fn detour(
        &mut self,
        starts: impl IntoIterator<Item = I>,
        descend: impl FnOnce(&mut Self),
    ) -> bool {
        let home = self.best.clone();
        self.best.complexity = Complexity::new(u64::MAX);
        self.size_shown_while_away = Some(home.size.clone());
        if self.attempt_first(starts).is_some() {
            descend(self);
        }
        let end = std::mem::replace(&mut self.best, home);
        self.size_shown_while_away = None;
        let is_shorter = end.complexity.items() < self.best.complexity.items();
        if is_shorter {
            self.advance(end);
        }
        is_shorter
    }

    /// The right answer to the best input, where that is known.
    pub(crate) fn expected(&self) -> &str {
        &self.best.failure.expected
    }

    /// The first line on which the answers to the best input differ, from 0, and how many lines
    /// the right one has.
    pub(crate) fn first_wrong_line(&self) -> Option<(usize, usize)> {
        let before = self.expected().bytes().take(self.best.failure.parting?.expected);
        Some((before.filter(|&byte| byte == b'\n').count(), self.expected().lines().count()))
    }

    /// Names the pass that the runs from now on are booked to.
    pub(crate) fn begin(&mut self, pass: &'static str) {
        self.ledger.begin(pass);
    }

    pub(crate) fn tally(&self, pass: &str) -> Tally {
        self.ledger.tally(pass)
    }

    /// Lets `pass` spend at most `runs` runs; past that it finds the shrinker spent.
    pub(crate) fn within<T>(&mut self, runs: u64, pass: impl FnOnce(&mut Self) -> T) -> T {
        let budget = self.plan.runs;
        self.plan.runs = budget.min(self.runs.saturating_add(runs));
        let result = pass(self);
        self.plan.runs = budget;
        result
    }

    /// A stream for one pass. It repeats whatever the number of jobs, provided that the pass does
    /// not draw from it again after lending it to `attempt_first`, which may read ahead.
    pub(crate) fn fork_rng(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::from_rng(&mut self.rng)
    }

    fn early_end(&self) -> Option<ShrinkEnd> {
        if self.monitor.interrupted() {
            Some(ShrinkEnd::Interrupted)
        } else if self.runs >= self.plan.runs {
            Some(ShrinkEnd::OutOfRuns)
        } else {
            (Instant::now() >= self.deadline).then_some(ShrinkEnd::OutOfTime)
        }
    }
}
