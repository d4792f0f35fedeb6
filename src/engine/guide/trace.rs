//! What an instrumented build reports of one run.

/// A site names one place in a program, the same in every run of one build.
pub(crate) type Site = u64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Each branch that was taken, and how often.
    pub branches: Vec<(Site, u32)>,
    /// A few for each site: the first, and those whose sides came closest.
    pub comparisons: Vec<(Site, Operands)>,
    /// The branches taken in all: a cost that no other process disturbs.
    pub steps: u64,
    /// The run was stopped at a limit, so its steps are only a lower bound.
    pub was_stopped: bool,
}

/// The two sides of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operands {
    /// Signed. A constant side, where one is known, comes second. A character is its code.
    Numbers(i128, i128),
    Texts(String, String),
}
