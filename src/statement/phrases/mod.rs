//! How statements word things, as tables of patterns over a sentence's shape: one for each language.
//!
//! Besides the kinds of formula, a pattern may use `{VALUE}`, `{WHO}` (a list of names), `{RANGE}`
//! (one or more of the language's limits) and the language's own abbreviations.

mod english;
mod korean;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern;
use super::words::{self, Sentence};

/// What a phrase tells of the layout, or of the sentence that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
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
pub(super) enum Edges {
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
}

/// What a kind of query needs of the collection that the queries keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Some member.
    Any,
    /// At least `who` members.
    AsMany,
    Present,
    Absent,
}

/// What a phrase says of `who`, or else of what its sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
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

struct Table {
    omits_nouns: bool,
    /// Wordings, each with the one that stands for it in the other patterns.
    paraphrases: &'static [(&'static str, &'static str)],
    abbreviations: &'static [(&'static str, &'static str)],
    /// Each limit, with how its subject compares to each of its values.
    limits: &'static [(&'static str, &'static str)],
    /// The words for each alphabet.
    alphabets: &'static [(&'static str, &'static str)],
    /// The words for each single letter.
    letters: &'static [(&'static str, &'static str)],
    cues: &'static [(Cue, &'static str)],
    rules: &'static [(Meaning, &'static str)],
    key_words: &'static [(Meaning, &'static str)],
}

pub(super) struct Phrases {
    /// Whether a line may be said to hold "the heights" with no word such as "integers".
    pub omits_nouns: bool,
    paraphrases: Vec<(Regex, &'static str)>,
    pub limits: Vec<(Regex, &'static str)>,
    pub alphabets: Vec<(Regex, &'static str)>,
    pub letters: Vec<(Regex, &'static str)>,
    cues: Vec<(Cue, Regex)>,
    /// In order: what one matches, later ones do not see.
    pub rules: Vec<(Meaning, Regex)>,
    /// What a clause that no rule reads may mean. A graph's properties are alternatives here.
    pub key_words: Vec<(Meaning, Regex)>,
}

impl Phrases {
    pub fn of(text: &str) -> &'static Self {
        static ENGLISH: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&english::TABLE));
        static KOREAN: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&korean::TABLE));
        if text.contains(|letter| ('가'..='힣').contains(&letter)) { &KOREAN } else { &ENGLISH }
    }

    fn new(table: &Table) -> Self {
        let limits: Vec<_> = table.limits.iter().map(|(limit, _)| *limit).collect();
        let range = format!("(?:{0})(?: (?:{{AND}} )?(?:{0}))*", limits.join("|"));
        let value = format!("{{NAME}}|{{NUMBER}}|{}", words::number_words());
        let shared = [
            ("{RANGE}", range.as_str()),
            ("{WHO}", "{ONE}(?: (?:{AND} ){ONE})*"),
            ("{ONE}", "{NAME}|{RUN}|{TUPLE}"),
        ];
        let compile = |source: &str| {
            let mut source = source.to_owned();
            // The two sets of abbreviations use each other.
            let all = shared.iter().chain(table.abbreviations).copied();
            let all = all.clone().chain(all);
            for (short, long) in all.chain([("{VALUE}", value.as_str())]) {
                source = source.replace(short, &format!("(?:{long})"));
            }
            for (kind, short) in words::KINDS.into_iter().enumerate() {
                source = source.replace(short, &words::class(kind));
            }
            pattern::compile(&format!("(?m){source}"))
        };
        let with_text = |rows: &[(&str, &'static str)]| {
            rows.iter().map(|(source, text)| (compile(source), *text)).collect()
        };
        let with_meaning = |rows: &[(Meaning, &str)]| {
            rows.iter().map(|(meaning, source)| (*meaning, compile(source))).collect()
        };
        Self {
            omits_nouns: table.omits_nouns,
            paraphrases: with_text(table.paraphrases),
            limits: with_text(table.limits),
            alphabets: with_text(table.alphabets),
            letters: with_text(table.letters),
            cues: table.cues.iter().map(|(cue, source)| (*cue, compile(source))).collect(),
            rules: with_meaning(table.rules),
            key_words: with_meaning(table.key_words),
        }
    }

    pub fn in_one_wording(&self, mut sentences: Vec<Sentence>) -> Vec<Sentence> {
        for sentence in &mut sentences {
            for (wording, usual) in &self.paraphrases {
                sentence.shape = wording.replace_all(&sentence.shape, *usual).into_owned();
            }
        }
        sentences
    }

    pub fn cue(&self, cue: Cue) -> &Regex {
        let found = self.cues.iter().find(|(own, _)| *own == cue);
        &found.expect("each language has every cue").1
    }

    pub fn has(&self, cue: Cue, shape: &str) -> bool {
        self.cue(cue).is_match(shape)
    }
}
