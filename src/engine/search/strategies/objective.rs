//! What the optimiser may seek, and at which sizes: the peak, slow and steps strategies, as data.

use super::table::Family;
use crate::engine::guide::Trace;
use crate::engine::judge::Pass;
use crate::engine::search::cost::RATIO;
use crate::engine::search::recipe::{Purpose, SizeBound};

/// Counts up to this are timed as they are, since a cost may be exponential in them.
const MODEST: u64 = 300;
/// About what a program may use of each: steps, and bytes of memory or of stack.
const AMPLE_STEPS: f64 = 5e8;
const AMPLE_BYTES: f64 = (1 << 28) as f64;

/// Scores by their numbers. Those of the goals come first, numbered from 0.
pub(super) type Scores = Vec<(u64, f64)>;

pub struct Objective {
    pub(super) family: Family,
    pub(super) purpose: Purpose,
    /// How a finding says that it was reached.
    pub(super) route: &'static str,
    /// For each goal, the difference in its score that may be noise.
    pub(super) noise: &'static [f64],
    /// A rise counts if it is to so many times the score, beyond the noise.
    pub(super) margin: f64,
    /// How many patterns a climb tries in vain at its first size.
    pub(super) patience: u32,
    /// The caps on counts at which recipes are climbed, one after another.
    pub(super) climbing_caps: Vec<u64>,
    /// The further caps at which a recipe is scored, to see how its score grows.
    pub(super) checking_caps: Vec<u64>,
    /// The largest count that an input may hold.
    pub(super) largest: u64,
}

/// A size near `size` that short periods divide as they do `limit`, so that what a pattern owes to
/// its remainders holds there too.
fn congruent(size: u64, limit: u64) -> u64 {
    let period = [120, 24, 12, 4, 2].into_iter().find(|&it| it <= size).unwrap_or(1);
    let below = size - (size + period - limit % period) % period;
    if below == 0 || (2 * (size - below) > period && below + period < limit) {
        below + period
    } else {
        below
    }
}

impl Objective {
    /// Overflows, missing remainders and infinities that are too small all show where the answer is
    /// large. An answer tells much on a small input.
    pub fn large_answer(largest: u64) -> Self {
        let below_limits =
            |caps: &[u64]| Vec::from_iter(caps.iter().copied().filter(|&it| it < largest));
        Self {
            family: Family::Peak,
            purpose: Purpose::LargeAnswer,
            route: "a shape that makes the answer large",
            noise: &[0.0],
            margin: 1.0,
            patience: 12,
            climbing_caps: [vec![12], below_limits(&[48])].concat(),
            checking_caps: below_limits(&[192, 768]),
            largest,
        }
    }

    /// Time tells little on a small input, and misses nothing that a runtime does for a program.
    pub fn long_run(largest: u64) -> Self {
        let modest = (largest / RATIO).max(MODEST);
        Self {
            family: Family::Slow,
            purpose: Purpose::LongRun,
            route: "a shape that makes programs slow",
            noise: &[0.002],
            margin: 1.25,
            patience: 200,
            climbing_caps: vec![modest],
            checking_caps: Vec::from_iter((modest < largest).then_some(modest / RATIO)),
            largest,
        }
    }

    /// What an instrumented build counts is exact on a small input, however busy the machine is. The
    /// goals are all steps, those of the busiest branch, memory and the depth of calls.
    pub fn many_steps(largest: u64) -> Self {
        let cap = |power: f64| congruent((largest as f64).powf(power) as u64, largest).max(2);
        Self {
            family: Family::Steps,
            route: "a pattern that makes the cost grow fast",
            noise: &[0.0, 0.0, 5e5 / AMPLE_BYTES, 1e4 / AMPLE_BYTES],
            patience: 500,
            climbing_caps: vec![cap(0.45), cap(0.6), cap(0.75)],
            checking_caps: vec![cap(0.5)],
            ..Self::long_run(largest)
        }
    }

    /// Whether the score is a cost: a part of it does not grow, and few cases with a high one fit.
    pub(super) fn is_cost(&self) -> bool {
        self.purpose == Purpose::LongRun
    }

    pub(super) fn caps(&self) -> impl Iterator<Item = u64> {
        self.climbing_caps.iter().chain(&self.checking_caps).copied()
    }

    pub(super) fn bound(&self, cap: u64) -> SizeBound {
        if self.is_cost() { SizeBound::scaled(cap, self.largest) } else { SizeBound::Count(cap) }
    }

    /// Of two inputs with one answer, the shorter scores more: it has room to grow within a bounded total.
    pub(super) fn of_pass(&self, pass: Pass, items: impl FnOnce() -> u64) -> Option<Scores> {
        let score = match self.is_cost() {
            true => pass.time?.as_secs_f64(),
            false => pass.answer?.height * (1.0 - items() as f64 * f64::EPSILON),
        };
        Some(vec![(0, score)])
    }

    /// As a part of what a program may use, so that it is like a time in seconds.
    pub(super) fn of_steps(steps: u64) -> f64 {
        steps as f64 / AMPLE_STEPS
    }

    /// The goals, each branch's count, and the size of the answer as if it were one more count.
    pub(super) fn of_trace(trace: &Trace) -> Scores {
        let counts = trace.branches.iter().map(|&(site, it)| (site, Self::of_steps(it.into())));
        let goals = [
            Self::of_steps(trace.steps),
            counts.clone().map(|(_, count)| count).fold(0.0, f64::max),
            trace.memory as f64 / AMPLE_BYTES,
            trace.stack as f64 / AMPLE_BYTES,
        ];
        (0..)
            .zip(goals)
            .chain(counts.map(|(site, count)| (site + goals.len() as u64, count)))
            .chain([(u64::MAX, trace.answer / AMPLE_STEPS)])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Objective, Pass, congruent};
    use crate::engine::guide::OutputSignature;

    #[test]
    fn a_larger_answer_scores_more_and_then_a_shorter_input() {
        let score = |answer: &str, items| {
            let answer = Some(OutputSignature::of(answer.as_bytes()));
            let pass = Pass { answer, ..Pass::UNCHECKED };
            Objective::large_answer(1000).of_pass(pass, || items).unwrap()[0].1
        };
        assert!(score("144", 14) > score("144", 22));
        assert!(score("1000000001", 5000) > score("1000000000", 14));
    }

    #[test]
    fn a_climbing_size_is_near_and_has_the_remainders_of_the_limit() {
        for limit in [100, 1000, 99_999, 200_000, 1 << 19] {
            for size in 24..limit.min(3000) {
                let near = congruent(size, limit);
                assert_eq!(near % 24, limit % 24);
                assert!(0 < near && near < limit && near.abs_diff(size) < 120, "{size} of {limit}");
            }
        }
    }
}
