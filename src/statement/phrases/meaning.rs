//! The conditions that a phrase can state.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Measure {
    Value,
    Length,
    /// Of `who`, or of the value that counts the `noun`.
    Total,
    TotalLength,
    /// How often the letter `what` occurs, or the one that the `gloss` speaks of.
    Count,
    /// How many queries are of the `kind`, or at how many positions a comparison holds.
    Occurrences,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Edges {
    Tree,
    Connected,
    /// Each vertex can be reached from each.
    Mutual,
    Acyclic,
    NoLoops,
    NoRepeats,
    /// No edge is the reverse of another.
    NoReverses,
    /// The last vertex can be reached from the first.
    ReachesLast,
    ReachesAll,
    Bipartite,
    /// Of a class that the language has no flag for, such as a binary tree or a cactus.
    Special,
}

/// What a kind of query needs of the collection that the queries keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Need {
    /// Some member.
    Any,
    /// At least `who` members.
    AsMany,
    Present,
    Absent,
}

/// What a phrase says of `who`, or else of what its sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Meaning {
    Nothing,
    /// It allows something, unless it denies that.
    Permits,
    /// The measure lies in `range`.
    Within(Measure),
    AtLeast(Measure, i128),
    /// It is no longer than `what`.
    NoLonger,
    /// They are equally long.
    AsLong,
    /// The last sum's limit holds of these too.
    Likewise,
    /// It is made of the letters `what`.
    Letters,
    /// It is made of the first `what` letters of the alphabet.
    FirstLetters,
    NoLeadingZero,
    /// The number does not have the digit `what`.
    LacksDigit,
    Palindrome,
    /// It is one of `what`.
    Among,
    Text,
    Real,
    Distinct,
    /// The values of one pass, taken together, are distinct.
    DistinctTuples,
    /// The values that the `noun` stands for are distinct.
    DistinctNouns,
    DistinctTests,
    /// Its values are distinct, but for the one that marks an empty place.
    DistinctBut,
    /// No two passes meet all the equations `what`.
    NoTwins,
    /// No value occurs more than `what` times, or each occurs `exactly` so often.
    Repeats,
    /// No two neighbours are equal, or none are both `what`.
    Varied,
    /// It has so many of each letter of the list `what`.
    Tally,
    /// It is a power of `what`.
    Power,
    /// The equation gives a name to a formula.
    Defines,
    Needs(Need),
    /// The values of one line differ from each other.
    Differ,
    /// It is a permutation, of `what` if that is given.
    Permutation,
    /// The comparison `what` holds of some value.
    Exists,
    /// Not all its values are equal.
    Uneven,
    /// It is `what`, or lies in `range`.
    WithinOr,
    /// The lines are the corners of a convex polygon.
    Convex,
    /// It holds each of `what` at least once.
    Covers,
    /// It holds the values of `what` in some order.
    Rearranges,
    /// No line begins with one of the cells `what`.
    Avoids,
    Ascending,
    Increasing,
    Descending,
    Decreasing,
    Remainder(i128),
    /// It is a multiple of `what`, or with `not` is none.
    Multiple,
    Prime,
    Coprime,
    NotZero,
    /// It has `what`, or the letter that the `gloss` speaks of, `first`, `last`, or at both ends.
    Ends,
    /// These cells of a grid are `what`, or with `not` are not what the `gloss` speaks of.
    Cell,
    Symmetric,
    /// Vertices go by the numbers `what`.
    Numbered,
    /// These are such numbers.
    Vertices,
    Balanced,
    Graph(&'static [Edges]),
    /// The vertex `what`, or else every vertex, can be reached from `start`.
    Reaches,
    /// If the comparisons in `when` hold, so do those in `what`, or with `or` one of them.
    Implies,
    /// One of the comparisons holds.
    Either,
}
