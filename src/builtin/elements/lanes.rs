//! 256 cells of a row as one value, which the compiler keeps in vector registers.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::plane::LANES;

/// The cells in one value.
pub const WIDTH: usize = 64 * LANES;

#[derive(Clone, Copy)]
pub struct Lanes([u64; LANES]);

/// Entry `n` has its first `n` cells set.
static FIRST: [Lanes; WIDTH + 1] = {
    let mut table = [Lanes::NONE; WIDTH + 1];
    let mut cell = 0;
    while cell < WIDTH {
        table[cell + 1] = table[cell];
        table[cell + 1].0[cell / 64] += 1 << (cell % 64);
        cell += 1;
    }
    table
};

impl Lanes {
    pub const NONE: Lanes = Lanes([0; LANES]);

    /// The first `count` cells, or all of them.
    #[inline(always)]
    pub fn first(count: usize) -> Lanes {
        FIRST[count.min(WIDTH)]
    }

    #[inline(always)]
    pub fn load(words: &[u64], at: usize) -> Lanes {
        let mut lanes = Lanes::NONE;
        lanes.0.copy_from_slice(&words[at..at + LANES]);
        lanes
    }

    /// Like `load`, but each cell takes the value of the one to its right.
    #[inline(always)]
    pub fn load_next(words: &[u64], at: usize) -> Lanes {
        Lanes::load(words, at)
            .zip(Lanes::load(words, at + 1), |low, high| (low >> 1) + (high << 63))
    }

    #[inline(always)]
    pub fn store(self, words: &mut [u64], at: usize) {
        words[at..at + LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    pub fn count(self) -> i64 {
        self.0.iter().map(|word| i64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    fn zip(self, other: Lanes, combine: impl Fn(u64, u64) -> u64) -> Lanes {
        let (Lanes([a, b, c, d]), Lanes([e, f, g, h])) = (self, other);
        Lanes([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                self.zip(other, u64::$method)
            }
        }
    };
}

lane_by_lane!(BitAnd, bitand);
lane_by_lane!(BitOr, bitor);
lane_by_lane!(BitXor, bitxor);

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        self ^ Lanes([u64::MAX; LANES])
    }
}
