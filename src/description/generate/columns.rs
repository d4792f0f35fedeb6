//! Whole columns of values that are known to make programs slow or wrong.

use rand::seq::SliceRandom;

use super::Mix;
use super::shapes::ValueShape;
use crate::description::ir::prime;
use crate::engine::search::pattern::{Amount, Anchor, Pattern, Rule, Run, Term, Unit};

/// The numbers of buckets that a hash table goes through as it grows, in libstdc++ and in libc++.
const GNU_BUCKETS: [i128; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];
const LLVM_BUCKETS: [i128; 15] = [
    23, 47, 97, 197, 397, 797, 1597, 3203, 6421, 12_853, 25_717, 51_437, 102_877, 205_759, 411_527,
];

impl ValueShape {
    pub fn is_style(self) -> bool {
        matches!(self, Self::Drawn(_) | Self::Arranged(_))
    }

    /// The shape as a pattern, if it is one.
    pub fn pattern(self) -> Option<Pattern> {
        use Anchor::{FirstRank, High, LastRank, Low, Zero};
        use Unit::{Length, Rank, Span};
        let of = |number: i128| Amount::of(number as i32);
        let flat = |anchor, offset| Pattern::Rule(Rule::at(anchor, of(offset)));
        let ramp = |anchor, offset, slope| Rule { slope, ..Rule::at(anchor, of(offset)) };
        let ranks =
            |anchor, offset, step| Pattern::Rule(ramp(anchor, offset, Amount(step, Rank, 1)));
        let noise = |anchor, sign, modulus| {
            Pattern::Rule(Rule {
                term: Term::Noise,
                modulus: Some(modulus),
                ..ramp(anchor, 0, of(sign))
            })
        };
        let half = Amount(1, Length, 2);
        Some(match self {
            Self::Top => flat(High, 0),
            Self::Bottom => flat(Low, 0),
            Self::Middle => flat(Anchor::Middle, 0),
            Self::Constant(value) => flat(Zero, value),
            Self::Rising(offset) => ranks(FirstRank, offset, 1),
            Self::Falling(offset) => ranks(LastRank, offset, -1),
            Self::Doubling => {
                Pattern::Rule(Rule { term: Term::Power, ..ramp(Zero, 0, Amount::ONE) })
            }
            Self::NearTop => noise(High, -1, Amount(1, Length, 1)),
            Self::TwoValues => noise(FirstRank, 1, of(2)),
            Self::OrganPipe => Pattern::split(half, ranks(FirstRank, 0, 2), ranks(LastRank, 0, -2)),
            Self::Zigzag => {
                Pattern::Cycle(Run::Single, vec![ranks(FirstRank, 0, 1), ranks(LastRank, 0, -1)])
            }
            Self::Multiples(step) => Pattern::Rule(Rule {
                modulus: Some(Amount(1, Span, step as u32)),
                ..ramp(FirstRank, 0, of(step))
            }),
            Self::OneOdd(halves) => {
                let before = [Amount::ZERO, half, of(-1)][halves];
                Pattern::split(
                    before,
                    flat(Low, 0),
                    Pattern::split(Amount::ONE, flat(Low, 1), flat(Low, 0)),
                )
            }
            Self::Halves => Pattern::split(half, flat(Low, 0), flat(Low, 1)),
            Self::Alternating => Pattern::Cycle(Run::Single, vec![flat(Low, 0), flat(Low, 1)]),
            _ => return None,
        })
    }
}

impl Mix {
    /// So many values, each to be clamped to its range. Empty for uniform ones, and for a shape
    /// that is a pattern.
    pub(super) fn column(
        &mut self,
        shape: ValueShape,
        (low, high): (i128, i128),
        count: usize,
    ) -> Vec<i128> {
        let first = if low < 0 { 1.min(high) } else { low };
        let (length, width) = (count as i128, high - first + 1);
        let each = |value: &dyn Fn(i128) -> i128| (0..length).map(value).collect();
        // Ranks keep their order in a range that is narrower than the column is long.
        let ranked = |rank: i128| first + if width < length { rank * width / length } else { rank };
        match shape {
            ValueShape::Shuffled => {
                let mut values: Vec<i128> = each(&ranked);
                values.shuffle(&mut self.rng);
                values
            }
            ValueShape::AgainstMiddlePivot => {
                let mut values: Vec<i128> = each(&ranked);
                (2..count).for_each(|index| values.swap(index, index / 2));
                values
            }
            ValueShape::AgainstMedianOfThree => {
                let half = length / 4 * 2;
                each(&|index| {
                    ranked(match index {
                        _ if index >= 2 * half => index,
                        _ if index >= half => 2 * (index - half) + 1,
                        _ => index + (index % 2) * (half - 1),
                    })
                })
            }
            ValueShape::GnuBuckets => in_one_bucket(&GNU_BUCKETS, (first, high), length),
            ValueShape::LlvmBuckets => in_one_bucket(&LLVM_BUCKETS, (first, high), length),
            ValueShape::PythonDict => on_one_probe_path(false, high, count),
            ValueShape::PythonSet => on_one_probe_path(true, high, count),
            ValueShape::Prime => vec![prime::up_to(high); count],
            ValueShape::ManyDivisors => vec![many_divisors(high); count],
            ValueShape::ThueMorse => {
                self.complements = !self.complements;
                each(&|index| low + i128::from((index.count_ones() % 2 == 1) == self.complements))
            }
            ValueShape::Fibonacci => each(&|index| low + fibonacci_letter(index as usize) as i128),
            ValueShape::Coprime { is_negative } => {
                let (sign, end) = if is_negative && low < 0 { (-1, -low) } else { (1, high) };
                let primes = [(); 5]
                    .map(|()| sign * prime::up_to(end - self.between((0, end.max(0) / 200))));
                primes.into_iter().cycle().take(count).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn fibonacci_letter(index: usize) -> usize {
    let golden = |index: usize| (index as f64 * 0.381_966_011_250_105) as usize;
    golden(index + 2) - golden(index + 1)
}

/// Enough different keys to grow a table to some size, all equal modulo that size, over and over.
fn in_one_bucket(sizes: &[i128], (first, high): (i128, i128), length: i128) -> Vec<i128> {
    let keys = |buckets: i128| buckets.min((high - first) / buckets + 1).min(length * 3 / 4);
    let reachable = sizes.windows(2).rfind(|pair| keys(pair[1]) > pair[0] + 1);
    let buckets = reachable.map_or(sizes[0], |pair| pair[1]);
    (0..length).map(|index| first + index % keys(buckets).max(1) * buckets).collect()
}

/// Fills every slot that CPython probes in looking for 1, and then asks for 1 over and over.
fn on_one_probe_path(is_set: bool, high: i128, count: usize) -> Vec<i128> {
    // A dict doubles when two thirds full. A set grows fourfold when three fifths full, and tries
    // nine neighbours of each slot.
    let (growth, run) = if is_set { (4, 10) } else { (2, 1) };
    let capacity = |size: usize| if is_set { size * 3 / 5 - 2 } else { size * 2 / 3 - 2 };
    let sizes = std::iter::successors(Some(32usize), |size| size.checked_mul(growth));
    let fits =
        |&size: &usize| (size as i128) < high && capacity(size / growth) + 8 <= count * 3 / 5;
    let Some(size) = sizes.take_while(fits).last() else { return Vec::new() };
    let wanted = capacity(size).min(count * 3 / 5);
    let (mut keys, mut taken, mut slot) = (Vec::new(), vec![false; size], 1);
    while keys.len() < wanted {
        let end = if slot + run <= size { slot + run } else { slot + 1 };
        for (at, is_taken) in (slot..).zip(&mut taken[slot..end]) {
            if keys.len() < wanted && !std::mem::replace(is_taken, true) {
                keys.push(if at <= 1 { at + size } else { at } as i128);
            }
        }
        slot = (5 * slot + 1) % size;
    }
    keys.resize(count, 1);
    keys
}

/// A number up to `limit` with nearly the most divisors.
fn many_divisors(limit: i128) -> i128 {
    const FACTORS: [i128; 26] =
        [2, 3, 2, 5, 2, 3, 7, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43, 47, 5];
    let grown = |product: i128, factor| {
        Some(product.saturating_mul(factor)).filter(|&it| it <= limit).unwrap_or(product)
    };
    FACTORS.into_iter().fold(1, grown)
}
