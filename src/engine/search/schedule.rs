//! Which input a case is: a function of the seed, the size setting and the index alone.

use arbitrary::Unstructured;
use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

use super::recipe::SizeBound;
use super::source::{CaseSpec, Planner, Source};
use crate::{Error, Problem, Scale};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Size {
    /// Within about 5 of each minimum size
    Small,
    /// Smallest first, growing, up to the limits
    #[default]
    Mixed,
    /// At the limits
    Max,
}

pub(crate) const BOUNDARY_CASES: u64 = 11;
pub(super) const SMALL_REACH: u64 = 5;
/// Far enough to cross two word boundaries.
const MEDIUM_REACH: u64 = 140;
/// The most that a small case of a recipe counts to, as a power of two.
const SHAPED_BITS: f64 = 8.0;
/// The cases that grow from the minimum. They run in order, before any other.
pub(super) const OPENING: u64 = 50;
/// Each tier of small cases has its first before this. A very slow program gets no further.
const FIRST_ROUND: u64 = OPENING + TURNS.len() as u64;
/// Where there is a sweep, it has one case in so many of the opening, and of the rest.
const SWEEP_PERIODS: [u64; 2] = [3, 7];
/// Large cases thin out, since each costs as much as hundreds of small ones. The gaps are prime
/// so that every shard gets its share.
const GAPS: [u64; 24] =
    [7, 7, 11, 11, 13, 13, 17, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 67, 71, 79, 89, 97, 101];

/// A kind of numbered case. Cases of one kind cost about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    Opening,
    Sweep,
    Tiny,
    /// Of some dozens of items.
    Medium,
    /// Small, and made from a recipe.
    Shaped,
    /// Many tiny tests in one input.
    Packed,
    Large,
    Limit,
}

/// The turns of small cases. The lengths are prime, again for the shards.
const TURNS: [Tier; 11] = {
    use Tier::*;
    [Tiny, Medium, Tiny, Shaped, Tiny, Tiny, Medium, Tiny, Medium, Tiny, Tiny]
};
const TURNS_WITH_TESTS: [Tier; 11] = {
    use Tier::*;
    [Packed, Medium, Packed, Tiny, Packed, Packed, Shaped, Packed, Tiny, Packed, Packed]
};
/// How many tests a packed case has: from, and to.
const PACKS: [(u64, u64); 5] = [(8, 60), (100, 600), (100, 600), (100, 600), (1000, 10_000)];

/// Which tier each index belongs to.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    size: Size,
    /// `None` for a problem that has no planner.
    turns: Option<&'static [Tier; 11]>,
}

impl Numbering {
    pub fn new<I>(source: Source<I>, size: Size) -> Self {
        let turns = |planner: &dyn Planner<I>| {
            if planner.holds_tests() { &TURNS_WITH_TESTS } else { &TURNS }
        };
        Self { size, turns: source.planner.map(turns) }
    }

    pub fn tier(self, index: u64) -> Tier {
        match self.size {
            Size::Max => return Tier::Limit,
            _ if self.sweep_ordinal(index).is_some() => return Tier::Sweep,
            _ if index < OPENING => return Tier::Opening,
            _ => {}
        }
        let small = self.turns.unwrap_or(&TURNS)[index as usize % TURNS.len()];
        match (self.size, self.large_ordinal(index), small) {
            (Size::Mixed, Some(ordinal), _) if ordinal % 2 == 0 => Tier::Limit,
            (Size::Mixed, Some(_), _) => Tier::Large,
            (Size::Small, _, Tier::Medium | Tier::Shaped) => Tier::Tiny,
            (_, _, Tier::Shaped) if self.turns.is_none() => Tier::Tiny,
            _ => small,
        }
    }

    /// How many cases of the sweep come before this one, if it is one of them.
    pub fn sweep_ordinal(self, index: u64) -> Option<u64> {
        self.turns.filter(|_| self.size != Size::Max)?;
        let [early, late] = SWEEP_PERIODS;
        match index.checked_sub(OPENING + 1) {
            None => index.is_multiple_of(early).then_some(index / early),
            Some(past) => past.is_multiple_of(late).then(|| OPENING.div_ceil(early) + past / late),
        }
    }

    /// A large case whose index the sweep has takes the next.
    fn large_ordinal(self, index: u64) -> Option<u64> {
        let taken = index.checked_sub(1).filter(|&before| self.sweep_ordinal(before).is_some());
        large_ordinal(index).or_else(|| large_ordinal(taken?))
    }

    /// Which boundary case a case at the limits is: the first few all are, and then every other one.
    pub fn boundary_case(self, index: u64) -> Option<u64> {
        let ordinal = if self.size == Size::Max { index } else { self.large_ordinal(index)? / 2 };
        match ordinal {
            ..4 => Some(ordinal),
            _ => Some(2 + ordinal / 2).filter(|&it| ordinal % 2 == 0 && it < BOUNDARY_CASES),
        }
    }
}

/// A case as it is first drawn.
pub(super) fn drawn<I: Clone + Send + Sync>(
    source: Source<I>,
    size: Size,
    index: u64,
    rng: &mut ChaCha8Rng,
) -> Result<I, Error> {
    let numbering = Numbering::new(source, size);
    let tier = numbering.tier(index);
    if let Some(planner) = source.planner {
        if let Some(input) = numbering.sweep_ordinal(index).and_then(|at| planner.swept(at)) {
            return Ok(input);
        }
        let (catalogue, is_mixed) = (planner.catalogue(), size == Size::Mixed);
        let recipe =
            |recipe, bound, rng: &mut _| planner.make(CaseSpec::Recipe(recipe, bound), rng);
        let planned = match (tier, numbering.boundary_case(index)) {
            (Tier::Opening, _) if is_mixed && index == 1 => {
                recipe(&catalogue.lopsided, SizeBound::Count(1), rng)
            }
            (Tier::Tiny, _) if is_mixed && rng.random() => planner.make(CaseSpec::Narrow, rng),
            (Tier::Packed, _) => {
                let (fewest, most) = PACKS[index as usize % PACKS.len()];
                planner.make(CaseSpec::Tests(fewest, most), rng)
            }
            (Tier::Medium, _) if index < FIRST_ROUND || rng.random_ratio(1, 8) => {
                let reach = scale_of(tier, size, index, rng).reach();
                recipe(&catalogue.blend, SizeBound::Reach(reach), rng)
            }
            (Tier::Shaped, _) => {
                let cap = rng.random_range(1.0..=SHAPED_BITS).exp2();
                shaped(planner, SizeBound::Count(cap as u64), rng)
            }
            (Tier::Large, _) if rng.random() => {
                shaped(planner, SizeBound::Count(1 << rng.random_range(9..=14)), rng)
            }
            (Tier::Limit, Some(number)) => {
                recipe(&catalogue.boundary[number as usize], SizeBound::LIMITS, rng)
            }
            (Tier::Limit, None) if rng.random_ratio(2, 3) => {
                shaped(planner, SizeBound::LIMITS, rng)
            }
            _ => None,
        };
        if let Some(input) = planned {
            return Ok(input);
        }
    }
    generate(source.problem, scale_of(tier, size, index, rng), rng)
}

/// The input of a recipe that is drawn at random.
pub(super) fn shaped<I>(
    planner: &dyn Planner<I>,
    bound: SizeBound,
    rng: &mut ChaCha8Rng,
) -> Option<I> {
    planner.make(CaseSpec::Recipe(&planner.catalogue().draw_any(rng), bound), rng)
}

/// Feeds the generator fresh bytes, more of them for a larger input.
pub fn generate<P: Problem + ?Sized>(
    problem: &P,
    scale: Scale,
    rng: &mut ChaCha8Rng,
) -> Result<P::Input, Error> {
    let mut bytes = vec![0; 384 + 16 * scale.reach().min(4096) as usize];
    rng.fill_bytes(&mut bytes);
    problem.generate(&mut Unstructured::new(&bytes), scale)
}

fn scale_of(tier: Tier, size: Size, index: u64, rng: &mut ChaCha8Rng) -> Scale {
    Scale::within(match (tier, size) {
        (Tier::Limit, _) => return Scale::LIMIT,
        // Case 0 is the minimum, and the reach grows with the square root of the index.
        (_, Size::Small) if index.isqrt() <= SMALL_REACH => index.isqrt(),
        (_, Size::Small) => rng.random_range(2..=SMALL_REACH + 1).min(SMALL_REACH),
        _ if index < OPENING => index.isqrt(),
        (Tier::Large, _) => 1 << rng.random_range(8..=14),
        (Tier::Medium, _) if rng.random_ratio(3, 5) => rng.random_range(7..=20),
        (Tier::Medium, _) => rng.random_range(20..=MEDIUM_REACH + 60).min(MEDIUM_REACH),
        _ => rng.random_range(2..=7),
    })
}

/// For a large case, twice the number of those at the limits before it, plus one unless it is too.
fn large_ordinal(index: u64) -> Option<u64> {
    let mut rest = index.checked_sub(OPENING)?;
    for (ordinal, gap) in (0..).zip(GAPS) {
        if rest < gap {
            return (rest == 0).then_some(ordinal);
        }
        rest -= gap;
    }
    let gap = GAPS[GAPS.len() - 1];
    // One case in three is at the limits from here on: an odd period, again for the shards.
    let (turn, before) = (rest / gap, GAPS.len() as u64);
    rest.is_multiple_of(gap).then(|| before + 2 * (turn / 3) + u64::from(!turn.is_multiple_of(3)))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn reaches(size: Size, cases: u64) -> Vec<u64> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let numbering = Numbering { size, turns: None };
        (0..cases)
            .map(|index| scale_of(numbering.tier(index), size, index, &mut rng).reach())
            .collect()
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
    fn the_sweep_is_numbered_without_a_gap() {
        let numbering = Numbering { size: Size::Mixed, turns: Some(&TURNS) };
        let ordinals: Vec<_> =
            (0..1000).filter_map(|index| numbering.sweep_ordinal(index)).collect();
        assert_eq!(ordinals, (0..153).collect::<Vec<_>>());
        assert_eq!(numbering.tier(OPENING), Tier::Limit);
    }

    #[test]
    fn the_sweep_crowds_out_no_boundary_case() {
        let numbering = Numbering { size: Size::Mixed, turns: Some(&TURNS) };
        let at_limits = (0..3000).filter(|&index| numbering.tier(index) == Tier::Limit);
        let shown: Vec<_> = at_limits.filter_map(|index| numbering.boundary_case(index)).collect();
        assert_eq!(shown, (0..BOUNDARY_CASES).collect::<Vec<_>>());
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
