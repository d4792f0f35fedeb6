//! The things that a language has cue words for.

/// What a phrase tells of the layout, or of the sentence that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Cue {
    /// A new clause starts where this ends.
    Break,
    /// The clause tells what the input holds next.
    Declares,
    /// It does not, after all.
    Remarks,
    /// The clause is about one line.
    Line,
    /// `n` lines follow.
    Lines,
    /// The clause is about each of those lines.
    EachLine,
    /// One of the things that a clause lists. See `layout::items` for its groups.
    Item,
    /// The noun after these words is a further item; of `one` value, if it has no count. A `bare`
    /// joint may also be within what values mean.
    Joins,
    /// The clause is about the first of several lines.
    FirstLine,
    /// The lines are laid out as the last ones were.
    SameFormat,
    /// The `format` of a kind of query, within a sentence.
    Format,
    /// Values without a name or a count are many.
    Several,
    /// The value counts test cases.
    Tests,
    /// The input is said to hold several.
    ManyTests,
    /// A sum is taken over all test cases.
    AllTests,
    /// Test cases go on to the end, uncounted.
    EndlessTests,
    /// A line of each test case is told of, whatever those are called.
    EachTest,
    /// The sentence is about the query of this `kind`.
    QueryKind,
    /// It tells the format of the query that its group names, or of the `other` that comes next.
    OpensKind,
    /// The sentence tells the format of the query that the last one named.
    ContinuesKind,
    /// That format has ended, and what the query does follows.
    EndsKind,
    /// The line opens with the kind of query that its group names.
    HeadsKind,
    /// The query `adds` to a collection, or else removes from it.
    Changes,
    /// It does that to `count` members.
    HowMany,
    /// The collection has no members at first.
    StartsEmpty,
    /// The sentence gives a name to a formula.
    Lets,
    /// Of its two names, the one that is in no group is the length of the other.
    NamesLength,
    /// What is said of graphs is said of two.
    BothGraphs,
    /// The value is some string's length.
    Length,
    /// The sentence, and a list that it heads, hold of some tests only.
    Subtask,
    /// One or more limits in words.
    Limit,
    /// Words that only open a sentence or a clause.
    LeadIn,
    /// The clause that starts at `next` could stand as a sentence.
    NextClause,
    /// The words say more than which values are meant, or are of something worked out from them.
    Derived,
    /// The words are of values of any kind, or of `coordinates`.
    Generic,
    /// They are of all such values, and not of the last that were told of.
    Universal,
    /// What a value counts, in words that set no condition.
    Gloss,
    /// A word that may state a condition, unless it is in such a gloss.
    Caution,
    /// The comparison that starts here is one of the cases that a value can be.
    Means,
    /// The comparison that starts here is followed by a value that it may apply to as well.
    ListGoesOn,
    /// The rest of the sentence says the same in other words.
    Restates,
    /// A number that counts, numbers or names something, and so sets no condition.
    PlainNumber,
    /// A comparison that is supposed, not promised.
    Supposes,
    /// The sentence supposes a case, so its limits are not those of the input.
    Hypothesis,
    /// What follows the names that a sentence is about.
    Verb,
    /// A word that may state a condition.
    Alarm,
    /// The sentence only says what a value means.
    Explains,
    /// A bound is followed by what its value means.
    ExplainsBound,
    /// Words that state nothing.
    Filler,
    /// A sentence of the story that promises something of the input.
    Promises,
    /// A sentence on the output that promises something of the answer.
    PromisesAnswer,
    /// What it promises follows from the constraints, or is no promise after all.
    Follows,
    /// A sentence of the story that introduces the input.
    Introduces,
    /// There, what is given ends, and what is to be done with it begins. A `modal` verb may be of either.
    Task,
    /// There, a clause begins that may be about either.
    Clause,
    /// A sentence of the story says that `who` are special, or that there are `count` of something.
    Restricts,
    /// It says that all things of some kind differ.
    AllDiffer,
    /// It says that some, no two or all things of a kind have a property.
    Asserts,
    /// It defines a word or tells of a move, so that is not said of the input. A `modal` verb may be either.
    Defines,
    /// A property that such a sentence may give it.
    Property,
    /// Where one letter's gloss ends and the next begins.
    NextGloss,
    /// The clause denies something.
    Denies,
    /// The `nouns` are what a line's values count, in order.
    Counted,
    /// The `vertex` goes by this `word`.
    Alias,
    /// The word for the vertex above another in a tree.
    Parent,
    /// What is said of an edge is said of its two ends in either order.
    EitherWay,
    /// The sentence is about a table as a whole, unless it speaks of its `rows`.
    WholeTable,
    /// One quotation has all the letters that may occur.
    ListsLetters,
    Capitals,
    Positive,
    /// What comes after it holds only at times.
    Condition,
    Clockwise,
    /// The clause is about the answer, or allows or supposes something, so no key word in it counts.
    Unguessable,
    /// A word that may say which values are meant.
    Noun,
    /// What a line's values mean comes after it.
    Meanings,
    /// Where one value's meaning ends and the next begins.
    NextMeaning,
    /// Whose values they are.
    Owner,
    /// The clause is about all things of some kind, or none.
    Quantifies,
    /// It is about each row on its own.
    Each,
    /// It leaves out one value.
    Excepts,
    /// It is about each line's `edge`, `place` or `name`, or about the `ends` of all lines.
    LinePart,
    /// Edges are `directed`, or else are not.
    Direction,
}
