//! Which input a case is: a function of the seed, the size setting and the index alone.

use arbitrary::Unstructured;
use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Error, Problem, Scale};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Size {
    /// Within about 5 of each minimum size
    Small,
    /// Smallest first, growing, up to the limits
    #[default]
    Mixed,
    /// At the limits
    Max,
}

const SMALL_REACH: u64 = 5;
/// Far enough to cross two word boundaries.
const MEDIUM_REACH: u64 = 140;
const FIRST_LARGE_CASE: u64 = 50;
/// Large cases thin out, since each costs as much as hundreds of small ones. The gaps are prime
/// so that every shard gets its share.
const GAPS: [u64; 24] =
    [7, 7, 11, 11, 13, 13, 17, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 67, 71, 79, 89, 97, 101];

pub(crate) fn case<P: Problem + ?Sized>(
    problem: &P,
    size: Size,
    seed: u64,
    index: u64,
) -> Result<P::Input, Error> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(index);
    let scale = scale_of(size, index, &mut rng);
    generate(problem, scale, &mut rng)
}

/// Feeds the generator fresh bytes, more of them for a larger input.
pub(crate) fn generate<P: Problem + ?Sized>(
    problem: &P,
    scale: Scale,
    rng: &mut ChaCha8Rng,
) -> Result<P::Input, Error> {
    let mut bytes = vec![0; 384 + 16 * scale.reach().min(4096) as usize];
    rng.fill_bytes(&mut bytes);
    problem.generate(&mut Unstructured::new(&bytes), scale)
}

fn scale_of(size: Size, index: u64, rng: &mut ChaCha8Rng) -> Scale {
    // Case 0 is the minimum, and the reach grows with the square root of the index.
    let opening = index.isqrt();
    match size {
        Size::Max => Scale::LIMIT,
        Size::Small if opening <= SMALL_REACH => Scale::within(opening),
        Size::Small => Scale::within(rng.random_range(2..=SMALL_REACH + 1).min(SMALL_REACH)),
        Size::Mixed if index < FIRST_LARGE_CASE => Scale::within(opening),
        Size::Mixed => match large_ordinal(index) {
            Some(ordinal) if ordinal % 2 == 0 => Scale::LIMIT,
            Some(_) => Scale::within(1 << rng.random_range(8..=14)),
            None => Scale::within(match rng.random_range(0..16) {
                0 => MEDIUM_REACH,
                1 => rng.random_range(20..=80),
                2..=5 => rng.random_range(7..=20),
                _ => rng.random_range(2..=7),
            }),
        },
    }
}

/// How many large cases come before this one, if it is large.
fn large_ordinal(index: u64) -> Option<u64> {
    let mut rest = index - FIRST_LARGE_CASE;
    for (ordinal, gap) in (0..).zip(GAPS) {
        if rest < gap {
            return (rest == 0).then_some(ordinal);
        }
        rest -= gap;
    }
    let gap = GAPS[GAPS.len() - 1];
    // One case in three is at the limits from here on: an odd period, again for the shards.
    rest.is_multiple_of(gap).then(|| u64::from(!(rest / gap).is_multiple_of(3)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(size: Size, cases: u64) -> Vec<u64> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        (0..cases).map(|index| scale_of(size, index, &mut rng).reach()).collect()
    }

    #[test]
    fn small_cases_come_first_and_stay_the_most() {
        let mixed = reaches(Size::Mixed, 2000);
        assert_eq!(mixed[0], 0);
        assert!(mixed[..50].iter().all(|&reach| reach <= 7));
        assert_eq!(mixed[50], u64::MAX);
        assert!(mixed.iter().filter(|&&reach| reach <= 20).count() > 1600);
        assert!(reaches(Size::Small, 2000).iter().all(|&reach| reach <= 5));
    }

    #[test]
    fn every_shard_meets_the_limits() {
        let mixed = reaches(Size::Mixed, 10_000);
        for shards in [2, 4, 8, 10, 16] {
            for shard in 0..shards {
                assert!(mixed.iter().skip(shard).step_by(shards).any(|&reach| reach == u64::MAX));
            }
        }
    }
}
