//! The numbered cases of one seed. The first are redrawn where they would repeat one another.

use std::collections::HashSet;
use std::sync::Mutex;

use rand_chacha::ChaCha8Rng;

use super::recipe::{Purpose, SizeBound};
use super::schedule::{Numbering, OPENING, SMALL_REACH, Size, drawn, generate};
use super::source::{CaseSpec, Source};
use crate::base::draw;
use crate::base::threads::locked;
use crate::{Error, Scale};

/// A larger case is unlikely to repeat another, and expensive to check.
const MOST_REPEATABLE_ITEMS: u64 = 100;
const REDRAWS: u64 = 16;

pub(super) struct Cases<'a, I> {
    source: Source<'a, I>,
    size: Size,
    seed: u64,
    opening: Mutex<Opening<I>>,
}

/// The first cases, which are made in order so that none repeats another.
struct Opening<I> {
    /// `None` for one that is as it was first drawn.
    redrawn: Vec<Option<I>>,
    fingerprints: HashSet<u64>,
}

impl<'a, I> Cases<'a, I> {
    pub fn new(source: Source<'a, I>, size: Size, seed: u64) -> Self {
        let opening = Opening { redrawn: Vec::new(), fingerprints: HashSet::new() };
        Self { source, size, seed, opening: Mutex::new(opening) }
    }
}

impl<I: Clone + Send + Sync> Cases<'_, I> {
    pub fn numbered(&self, index: u64) -> Result<I, Error> {
        let input = drawn(self.source, self.size, index, &mut self.rng(index))?;
        let may_repeat = index < OPENING
            && self.size != Size::Max
            && self.source.problem.complexity(&input).items() <= MOST_REPEATABLE_ITEMS;
        let Some(gauge) = self.source.gauge.filter(|_| may_repeat && self.source.heeds_scale)
        else {
            return Ok(input);
        };
        let numbering = Numbering::new(self.source, self.size);
        let swept = |index| self.source.planner?.swept(numbering.sweep_ordinal(index)?);
        let Opening { redrawn, fingerprints } = &mut *locked(&self.opening);
        if redrawn.is_empty() {
            fingerprints
                .extend((0..2 * OPENING).filter_map(swept).map(|it| gauge.fingerprint(&it)));
        }
        for earlier in redrawn.len() as u64..=index {
            let mut rng = self.rng(earlier);
            let first = drawn(self.source, self.size, earlier, &mut rng)?;
            let mut other = None;
            let mut is_new =
                swept(earlier).is_some() || fingerprints.insert(gauge.fingerprint(&first));
            for attempt in 1..=REDRAWS {
                if is_new {
                    break;
                }
                let most = if self.size == Size::Small { SMALL_REACH } else { OPENING.isqrt() };
                let scale = Scale::within((earlier.isqrt() + attempt / 2).min(most));
                let input = generate(self.source.problem, scale, &mut rng)?;
                is_new = fingerprints.insert(gauge.fingerprint(&input));
                other = Some(input);
            }
            redrawn.push(other);
        }
        Ok(redrawn[index as usize].clone().unwrap_or(input))
    }

    /// What stands in for a case at the limits that would not end in time.
    pub fn cut_down(&self, index: u64, part: f64) -> Option<I> {
        let planner = self.source.planner.filter(|it| it.largest_count() > OPENING)?;
        let recipe = planner.catalogue().in_turn(Purpose::LongRun, (index - OPENING) as u32);
        let largest = planner.largest_count();
        let bound = SizeBound::scaled((largest as f64 * part) as u64, largest);
        planner.make(CaseSpec::Recipe(&recipe, bound), &mut self.rng(index))
    }

    fn rng(&self, index: u64) -> ChaCha8Rng {
        draw::stream(self.seed, index)
    }
}

pub fn case<I: Clone + Send + Sync>(
    source: Source<I>,
    size: Size,
    seed: u64,
    index: u64,
) -> Result<I, Error> {
    Cases::new(source, size, seed).numbered(index)
}
