//! What is found in a statement: facts, and the sentences that claim them.

use std::collections::HashSet;

use crate::statement::math::{Math, PartId};
use crate::statement::phrases::{Edges, Meaning};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::statement) enum Fact {
    Holds(Math),
    /// It follows from others, but may serve as a bound.
    Implied(Math),
    /// The field is text over this alphabet.
    Letters(PartId, String),
    /// The field, or each of its letters, is one of these.
    Among(PartId, Vec<String>),
    /// The statement says what happens if the field has this value.
    Case(PartId, i128),
    Is(PartId, Trait),
    /// Each cell on the diagonal of a matrix or a grid is this.
    Diagonal(PartId, String),
    /// Each cell of one row or column of a grid or a matrix is this value, or none is.
    Line {
        grid: PartId,
        is_row: bool,
        number: Math,
        is_equal: bool,
        value: Math,
    },
    /// This kind of query puts so many members into the collection, or takes them out.
    Resizes {
        branch: PartId,
        is_adding: bool,
        amount: Math,
    },
    /// It does so with the value of this field.
    Moves {
        branch: PartId,
        is_adding: bool,
        member: PartId,
    },
    Graph(Edges),
    Polygon {
        is_clockwise: bool,
    },
    /// No value occurs twice among all those of these fields of one repeat.
    Apart(Vec<PartId>),
    /// No two places of these rows, which are equally long, agree in all of the formulas.
    DistinctPlaces(Vec<PartId>, Vec<Math>),
    /// The condition holds at some place of this row.
    Somewhere(PartId, Math),
    /// The field takes each value from the first of these to the second.
    Covers(PartId, Math, Math),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Trait {
    /// Of a row's values or a string's letters.
    Distinct,
    Ascending,
    Descending,
    /// No two neighbours are equal.
    Varied,
    /// No two neighbours are both this letter.
    Isolates(char),
    /// Of this base.
    Power(i128),
    /// No value occurs more often than this.
    Repeats(i128),
    /// Only this value, the least of its range, may occur more than once.
    DistinctAboveLeast(i128),
    Balanced,
    Symmetric,
    Palindrome,
    /// None of its digits is 0.
    NoZeros,
    /// It uses only as many of its alphabet's letters as this field says.
    FirstLetters(PartId),
    /// It holds the values of this earlier row, in some order.
    Rearranges(PartId),
    /// Of all the cells of a matrix.
    DistinctCells,
    /// It is at least `gap` more than this field was in the pass before.
    After {
        earlier: PartId,
        gap: i128,
    },
    /// A number too large for the language, of up to so many digits, or the power of ten after them.
    Digits {
        count: i128,
        has_power: bool,
        least: Option<i128>,
    },
    /// With so many decimals, if that is said.
    Real(Option<u32>),
}

/// How sure a claim is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::statement) enum Origin {
    Stated,
    /// It may be about something else, and the samples may show so.
    Story,
    /// It is the widest of the subtasks' limits, and is listed as a guess.
    Subtask,
    /// It is one way to take a key word of an unread sentence. At most one way is kept.
    KeyWord(Meaning),
}

/// Facts that stand or fall together.
#[derive(Clone, Debug)]
pub(in crate::statement) struct Claim {
    pub facts: Vec<Fact>,
    pub sentence: String,
    pub origin: Origin,
    /// The number of its sentence, if that is in the input's section.
    pub number: Option<usize>,
}

impl Claim {
    pub fn is_guess(&self) -> bool {
        matches!(self.origin, Origin::KeyWord(_))
    }
}

#[derive(Default)]
pub(in crate::statement) struct Findings {
    pub claims: Vec<Claim>,
    /// Sentences that may state a condition, and were not wholly understood.
    pub unread: Vec<String>,
    pub texts: HashSet<PartId>,
    /// The fields that are said to be a length.
    pub lengths: HashSet<PartId>,
    /// The fields whose bounds are those of a subtask.
    pub from_subtasks: HashSet<PartId>,
    pub is_directed: bool,
    /// Whether the statement speaks of the parents of vertices.
    pub has_parents: bool,
    pub has_two_graphs: bool,
    /// Whether the input is said to hold test cases.
    pub has_tests: bool,
    /// The first and the last number that vertices go by.
    pub(super) numbering: Option<[Math; 2]>,
}

impl Findings {
    /// Those that were read, and not guessed from a key word.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.claims.iter().filter(|claim| !claim.is_guess()).flat_map(|claim| &claim.facts)
    }
}
