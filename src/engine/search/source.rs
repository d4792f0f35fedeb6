//! Where a search gets its cases: a problem, and whatever else is known of its inputs.

use rand_chacha::ChaCha8Rng;

use super::recipe::{Catalogue, Recipe, SizeBound};
use crate::Problem;
use crate::engine::guide::Editor;

pub struct Source<'a, I> {
    pub problem: &'a dyn Problem<Input = I>,
    pub gauge: Option<&'a dyn Gauge<I>>,
    /// Without one, every numbered case comes from [`Problem::generate`].
    pub planner: Option<&'a dyn Planner<I>>,
    pub editor: Option<&'a dyn Editor<I>>,
    /// Whether generated inputs grow with their scale, as those of a user's program do not.
    pub heeds_scale: bool,
}

impl<'a, I> Source<'a, I> {
    pub fn plain(problem: &'a dyn Problem<Input = I>) -> Self {
        Self { problem, gauge: None, planner: None, editor: None, heeds_scale: true }
    }
}

impl<I> Clone for Source<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Source<'_, I> {}

/// One way in which inputs are larger or smaller.
#[derive(Clone, Debug)]
pub struct Dimension {
    /// `None` for one that people would not call a size, such as the items of an array.
    pub name: Option<String>,
    pub limit: u64,
    /// Whether something in the input is counted by it.
    pub is_count: bool,
    pub counts_tests: bool,
}

/// A long input in short.
pub struct Summary {
    pub pattern: String,
    /// A Python script that prints the input, unless a part of it has no pattern.
    pub generator: Option<String>,
}

/// Measures inputs.
pub trait Gauge<I>: Sync {
    fn dimensions(&self) -> &[Dimension];

    /// The greatest magnitude that the input has in each dimension.
    fn measure<'i>(&self, input: &'i I) -> &'i [u64];

    /// `None` for an input that is short, or has no pattern.
    fn summarise(&self, input: &I) -> Option<Summary>;

    /// A hash that is cheaper than that of the printed text.
    fn fingerprint(&self, input: &I) -> u64;
}

/// Makes inputs to order.
pub trait Planner<I>: Sync {
    /// Whether an input is so many tests, each with an answer of its own.
    fn holds_tests(&self) -> bool;

    /// `None` if it finds no valid input.
    fn make(&self, spec: CaseSpec, rng: &mut ChaCha8Rng) -> Option<I>;

    /// The smallest inputs in order, none twice; `None` past the last that is worth listing.
    fn swept(&self, ordinal: u64) -> Option<I>;

    /// What the first `count` swept inputs cover whole, if anything.
    fn whole(&self, count: u64) -> Option<Whole>;

    fn catalogue(&self) -> &Catalogue;

    /// The largest count that any input may hold.
    fn largest_count(&self) -> u64;

    /// Why inputs at the limits are smaller than the problem allows, if they are.
    fn shortfall(&self) -> Option<String>;
}

#[derive(Clone, Copy, Debug)]
pub enum CaseSpec<'a> {
    /// From so many to so many small tests, as far as the problem allows.
    Tests(u64, u64),
    /// Small in its numbers as in its counts, since a number may drive the running time.
    Narrow,
    /// The same recipe gives the same shapes under any bound.
    Recipe(&'a Recipe, SizeBound),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Whole {
    Everything,
    /// Such as "every input with N <= 4 and values <= 3".
    Part(String),
}
