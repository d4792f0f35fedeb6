//! The catalogue: every shape that a field may have, with its weights for a large answer, for a long
//! run and in a random case. Shapes at the same place in their lists go together.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Lean;
use super::graph_shapes::GraphShape;
use super::shapes::Stretch::{self, *};
use super::shapes::ValueShape::{self, *};
use super::shapes::{Arrangement, Distribution};
use crate::description::ir::Slot;
use crate::engine::search::recipe::{Purpose, Weights};
use crate::engine::search::schedule::BOUNDARY_CASES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Size(Stretch, Lean),
    Values(ValueShape),
    /// A third of the largest count: a target that so many items reach can be met in very many ways.
    Target,
    /// For an index, and for the next of its line if there is one.
    Indices([ValueShape; 2], Option<Slot>),
    Graph(GraphShape),
    /// Out of so many kinds.
    Lines(Lines, usize),
}

/// Which kinds of line a choice takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    All,
    Mostly(usize),
    /// One kind in the first half, and one in the second.
    Then(usize, usize),
}

/// One of a list's shapes, for a random case.
pub(super) fn draw<T: Copy>(shapes: &[(T, Weights)], rng: &mut ChaCha8Rng) -> T {
    let drawn = shapes.choose_weighted(rng, |(_, weights)| weights[Purpose::Variety as usize]);
    drawn.unwrap_or(&shapes[0]).0
}

/// The first size is most often what the others are measured against.
pub(super) const FIRST_SIZE: &[(Stretch, Weights)] =
    &[(Most, [12, 28, 0]), (Half, [1, 1, 0]), (Least, [2, 0, 0])];
pub(super) const SIZES: &[(Stretch, Weights)] = &[
    (Most, [8, 5, 44]),
    (NearlyMost, [0, 0, 6]),
    (Half, [1, 1, 8]),
    (Root, [0, 1, 10]),
    (Anywhere, [0, 0, 10]),
    (NearlyLeast, [0, 0, 10]),
    (Least, [2, 0, 12]),
];
/// A pattern as long as its text has only one place to be tried at.
pub(super) const LATER_LENGTH: &[(Stretch, Weights)] =
    &[(Half, [1, 8, 0]), (Most, [8, 1, 0]), (Root, [0, 1, 0]), (Least, [2, 0, 0])];
/// How a list divides a bounded total: into a few long items, many short ones, or evenly.
pub(super) const DIVISIONS: [(Lean, Weights); 3] =
    [(Lean::Most, [0, 1, 0]), (Lean::Least, [4, 1, 0]), (Lean::Even, [2, 1, 0])];

pub(super) const NUMBERS: &[(ValueShape, Weights)] = &[
    (Random, [0, 1, 0]),
    (Rising(0), [0, 1, 0]),
    (Falling(0), [0, 1, 0]),
    (Top, [6, 1, 0]),
    (GnuBuckets, [0, 1, 0]),
    (PythonDict, [0, 1, 0]),
    (PythonSet, [0, 1, 0]),
    (Bottom, [4, 1, 0]),
    (Prime, [0, 1, 0]),
    (AgainstMiddlePivot, [0, 1, 0]),
    (AgainstMedianOfThree, [0, 1, 0]),
    (OrganPipe, [0, 1, 0]),
    (TwoValues, [1, 1, 0]),
    (Shuffled, [0, 1, 0]),
    (Multiples(1 << 16), [0, 1, 0]),
    (ManyDivisors, [0, 1, 0]),
    (NearTop, [2, 1, 0]),
    (LlvmBuckets, [0, 1, 0]),
    (Multiples(65_537), [0, 1, 0]),
    (Zigzag, [0, 1, 0]),
    (Rising(0), [1, 0, 0]),
    (Falling(0), [1, 0, 0]),
    (Constant(1), [1, 0, 0]),
    (Constant(0), [1, 0, 0]),
    (Constant(-1), [1, 0, 0]),
    (Doubling, [1, 0, 0]),
];
/// Differences are largest between the two ends of a range with both signs.
pub(super) const SIGNED_NUMBERS: &[(ValueShape, Weights)] =
    &[(Drawn(Distribution::BothEnds), [14, 0, 0])];
pub(super) const LONE_NUMBERS: &[(Shape, Weights)] = &[
    (Shape::Target, [2, 0, 0]),
    (Shape::Values(Top), [4, 2, 0]),
    (Shape::Values(Prime), [0, 1, 0]),
    (Shape::Values(Top), [0, 2, 0]),
    (Shape::Values(Middle), [0, 1, 0]),
    (Shape::Values(ManyDivisors), [0, 1, 0]),
    (Shape::Values(Bottom), [2, 1, 0]),
    (Shape::Values(Random), [1, 0, 0]),
];
pub(super) const LETTERS: &[(ValueShape, Weights)] = &[
    (Random, [2, 1, 0]),
    (Bottom, [2, 1, 0]),
    (OneOdd(2), [0, 1, 0]),
    (Alternating, [1, 1, 0]),
    (ThueMorse, [0, 1, 0]),
    (Top, [2, 1, 0]),
    (OneOdd(1), [0, 1, 0]),
    (OneOdd(0), [0, 1, 0]),
    (Fibonacci, [0, 1, 0]),
    (Halves, [1, 1, 0]),
    (TwoValues, [0, 1, 0]),
    (Rising(0), [0, 1, 0]),
];
/// The first and the second index of a line: whole ranges, chains, and one place hit always.
pub(super) const INDICES: &[([ValueShape; 2], Weights)] = &[
    ([Random, Random], [4, 1, 0]),
    ([Bottom, Top], [2, 1, 0]),
    ([Rising(0), Rising(1)], [1, 1, 0]),
    ([Rising(1), Rising(0)], [1, 1, 0]),
    ([Top, Top], [1, 1, 0]),
    ([Bottom, Rising(1)], [1, 1, 0]),
    ([Rising(1), Bottom], [1, 1, 0]),
    ([Bottom, Bottom], [1, 1, 0]),
    ([Falling(-1), Falling(0)], [0, 1, 0]),
    ([Top, Bottom], [1, 1, 0]),
    ([Middle, Middle], [0, 1, 0]),
];
/// Later kinds of line mostly ask about the whole of what the first has built.
pub(super) const ASKING_INDICES: &[([ValueShape; 2], Weights)] =
    &[([Bottom, Top], [0, 8, 0]), ([Top, Bottom], [0, 8, 0])];

pub(super) const NUMBER_DISTRIBUTIONS: &[(Distribution, Weights)] = {
    use Distribution::*;
    &[
        (Uniform, [0, 0, 26]),
        (Spread, [0, 1, 6]),
        (Ends, [0, 0, 8]),
        (BothEnds, [2, 0, 0]),
        (Top, [0, 0, 7]),
        (Bottom, [0, 0, 2]),
        (Equal, [1, 1, 3]),
        (Few, [0, 1, 8]),
        (Skewed, [0, 0, 4]),
        (Cluster, [0, 0, 5]),
        (Rising, [0, 0, 2]),
        (Falling, [0, 0, 2]),
        (Powers, [0, 1, 4]),
        (Arithmetic, [0, 1, 4]),
        (Multiples, [0, 1, 3]),
        (Smooth, [0, 1, 3]),
        (Round, [0, 0, 3]),
        (Related, [0, 0, 8]),
        (Medley, [0, 0, 8]),
        (Squares, [0, 0, 2]),
        (Digits, [0, 0, 2]),
        (Near, [0, 0, 4]),
        (Glued, [0, 0, 5]),
    ]
};
/// For a number that stands alone, and so has no column to make a shape of.
pub(super) const LONE_DISTRIBUTIONS: &[(Distribution, Weights)] = {
    use Distribution::*;
    &[
        (Uniform, [0, 0, 22]),
        (Spread, [0, 0, 14]),
        (Ends, [0, 0, 8]),
        (Top, [0, 0, 7]),
        (Powers, [0, 1, 9]),
        (Squares, [0, 1, 9]),
        (Arithmetic, [0, 1, 6]),
        (Smooth, [0, 0, 2]),
        (Round, [0, 0, 5]),
        (Digits, [0, 0, 5]),
        (Related, [0, 0, 12]),
        (Near, [0, 0, 6]),
    ]
};
pub(super) const INDEX_DISTRIBUTIONS: &[(Distribution, Weights)] = {
    use Distribution::*;
    &[
        (Uniform, [0, 0, 44]),
        (Spread, [0, 0, 4]),
        (Ends, [0, 0, 8]),
        (Top, [0, 0, 10]),
        (Bottom, [0, 0, 10]),
        (Middle, [0, 0, 3]),
        (Few, [0, 1, 6]),
        (Skewed, [0, 0, 4]),
        (Rising, [0, 0, 4]),
        (Falling, [0, 0, 3]),
    ]
};
pub(super) const LETTER_DISTRIBUTIONS: &[(Distribution, Weights)] = {
    use Distribution::*;
    &[
        (Uniform, [0, 0, 50]),
        (Skewed, [0, 1, 22]),
        (Few, [0, 0, 16]),
        (Ends, [0, 0, 6]),
        (Equal, [0, 0, 6]),
    ]
};

pub(super) const NUMBER_ARRANGEMENTS: &[(Arrangement, Weights)] = {
    use Arrangement::*;
    &[
        (AsDrawn, [0, 0, 58]),
        (Sorted, [0, 1, 7]),
        (Reversed, [0, 1, 7]),
        (Rotated, [0, 0, 2]),
        (Peak, [0, 0, 3]),
        (Valley, [0, 0, 3]),
        (Zigzag, [0, 0, 2]),
        (Periodic, [0, 1, 4]),
        (Palindrome, [0, 1, 2]),
        (Runs, [0, 0, 4]),
        (Steps, [0, 1, 4]),
        (Copied, [0, 1, 4]),
        (OneSet, [1, 0, 6]),
        (Padded, [0, 0, 4]),
        (Parts, [0, 0, 5]),
        (FewTwins, [0, 0, 3]),
        (Tilted, [0, 0, 7]),
        (Growing, [0, 0, 4]),
    ]
};
pub(super) const LETTER_ARRANGEMENTS: &[(Arrangement, Weights)] = {
    use Arrangement::*;
    &[
        (AsDrawn, [0, 0, 46]),
        (Sorted, [0, 0, 4]),
        (Reversed, [0, 0, 3]),
        (Periodic, [0, 1, 18]),
        (Palindrome, [0, 1, 8]),
        (Runs, [0, 1, 8]),
        (Morphic, [0, 0, 5]),
        (Copied, [0, 1, 8]),
        (Joined, [0, 1, 8]),
        (OneSet, [0, 0, 4]),
        (Padded, [0, 0, 12]),
        (FewTwins, [0, 0, 10]),
    ]
};

pub(super) const GRAPHS: &[(GraphShape, Weights)] = {
    use GraphShape::*;
    &[
        (Any, [0, 1, 0]),
        (Path, [3, 1, 18]),
        (Hub, [0, 1, 0]),
        (Shortcuts, [0, 1, 0]),
        (Star, [2, 1, 9]),
        (BackwardShortcuts, [0, 1, 0]),
        (Grid, [0, 1, 0]),
        (BackwardPath, [0, 1, 0]),
        (Diamonds, [1, 1, 0]),
        (Caterpillar, [0, 1, 8]),
        (Binary, [1, 1, 8]),
        (TwoStars, [1, 1, 0]),
        (Any, [3, 0, 0]),
        (RandomTree, [0, 0, 26]),
        (Deep, [0, 0, 18]),
        (Broom, [0, 0, 6]),
        (Spider, [0, 0, 7]),
    ]
};

/// The first kind of line most often builds what the others use up or ask about.
pub(super) fn lines(kinds: usize) -> Vec<(Lines, Weights)> {
    let mostly = (0..kinds).map(|it| (Lines::Mostly(it), [if it == 0 { 3 } else { 1 }, 0, 0]));
    let after_first =
        (1..kinds).map(|it| (Lines::Then(0, it), [0, 8u32.div_ceil(kinds as u32 - 1), 0]));
    let alone = (0..kinds).map(|it| (Lines::Then(it, it), [0, 1, 0]));
    let in_turn = (1..kinds).map(|it| (Lines::Then(it, (it + 1) % kinds), [0, 1, 0]));
    mostly.chain([(Lines::All, [1, 2, 0])]).chain(after_first).chain(alone).chain(in_turn).collect()
}

/// Which sizes of a boundary case are at their least; the others are at their most.
#[derive(Clone, Copy)]
pub(super) enum AtLeast {
    None,
    /// Those whose least depends on another, such as the edges of a connected graph.
    Dependent,
    First,
    Later,
}

/// The sizes, the values and the graphs of each boundary case.
pub(super) const BOUNDARIES: [(AtLeast, ValueShape, GraphShape); BOUNDARY_CASES as usize] = {
    use GraphShape::*;
    [
        (AtLeast::None, Drawn(Distribution::Blend), Any),
        (AtLeast::None, Top, Path),
        // Round limits cancel out, as in a sum modulo N.
        (AtLeast::Dependent, Prime, Path),
        (AtLeast::None, Constant(-1), Star),
        (AtLeast::None, Bottom, Star),
        (AtLeast::None, Rising(0), Caterpillar),
        (AtLeast::None, Constant(0), Star),
        (AtLeast::None, Constant(1), Star),
        (AtLeast::Later, Top, Path),
        (AtLeast::None, Falling(0), Binary),
        (AtLeast::First, Top, Any),
    ]
};

/// The values of the cases that the reaching strategy starts with. All their sizes are at their most.
pub(super) const EXTREMES: [(ValueShape, GraphShape); 8] = {
    use GraphShape::*;
    [
        (Top, Path),
        (Coprime { is_negative: true }, Any),
        (Drawn(Distribution::Equal), Star),
        (Rising(0), Caterpillar),
        (Drawn(Distribution::Equal), Path),
        (Coprime { is_negative: false }, Binary),
        (Drawn(Distribution::Equal), Any),
        (Bottom, Star),
    ]
};
