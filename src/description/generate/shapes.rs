//! The shapes of sizes and of values, as plain data. The catalogue weighs them.

/// Where in its range a size lies, in a case of extremes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    Most,
    NearlyMost,
    Half,
    Root,
    Anywhere,
    NearlyLeast,
    Least,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueShape {
    Random,
    /// As a random case may have them, but over the whole range.
    Drawn(Distribution),
    Arranged(Arrangement),
    Top,
    Bottom,
    Middle,
    Constant(i128),
    /// Consecutive values, from so far above the first.
    Rising(i128),
    Falling(i128),
    /// The powers of two in order, as far as the range goes.
    Doubling,
    Shuffled,
    NearTop,
    TwoValues,
    OrganPipe,
    Zigzag,
    AgainstMiddlePivot,
    AgainstMedianOfThree,
    GnuBuckets,
    LlvmBuckets,
    PythonDict,
    PythonSet,
    /// For tables that go by the low bits, after Java's mixing or with none.
    Multiples(i128),
    Prime,
    /// A few primes near the top of the range, or their negatives near its bottom, so that fields
    /// have no factor in common.
    Coprime {
        is_negative: bool,
    },
    ManyDivisors,
    /// The first value throughout, but for the second at this many halves of the way.
    OneOdd(usize),
    Halves,
    Alternating,
    /// It and its complement have one polynomial hash modulo any power of two.
    ThueMorse,
    Fibonacci,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Distribution {
    Uniform,
    /// As many values of each number of digits.
    Spread,
    /// Near either end, and now and then near zero.
    Ends,
    /// Near either end and nowhere else, so that differences are at their largest.
    BothEnds,
    Top,
    Bottom,
    Middle,
    Equal,
    Few,
    /// One value most of the time.
    Skewed,
    Cluster,
    Rising,
    Falling,
    Powers,
    Arithmetic,
    Multiples,
    /// Products of the same few primes, so that any two share some.
    Smooth,
    /// A digit or two, and then zeros or nines.
    Round,
    Squares,
    Digits,
    /// Such as 1, 11 and 12, which are confused when they are written side by side.
    Glued,
    Related,
    /// Within a few of an earlier value.
    Near,
    /// Only what the palette starts with.
    Subset,
    /// The pool's values themselves, and a few near them.
    Echo,
    /// Both ends, repeats and values from anywhere, all in one list.
    Blend,
    /// Another distribution for every value.
    Medley,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrangement {
    AsDrawn,
    Sorted,
    Reversed,
    Rotated,
    Peak,
    Valley,
    Zigzag,
    // Those from here on copy values, which a distinct row cannot.
    Periodic,
    Palindrome,
    Runs,
    /// A Fibonacci or Thue-Morse word, which is full of borders and squares.
    Morphic,
    Steps,
    Copied,
    /// Earlier strings one after another, as a text is made of words.
    Joined,
    /// The simplest value throughout, but for one item.
    OneSet,
    /// One value for a long stretch at the start or the end.
    Padded,
    /// They add up to an earlier number.
    Parts,
    /// No value comes twice, but for one or two.
    FewTwins,
    /// Each value plus or minus its index lies in a narrow range, or makes a permutation.
    Tilted,
    /// Each value is about twice the last, or the sum of the last two or of all before it.
    Growing,
}
