//! What an instrumented build reports of one run.

/// A site names one place in a program, the same in every run of one build.
pub type Site = u64;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each branch that was taken, and how often.
    pub branches: Vec<(Site, u32)>,
    /// A few for each site: the first, and those whose sides came closest.
    pub comparisons: Vec<(Site, Operands)>,
    /// The branches taken in all: a cost that no other process disturbs.
    pub steps: u64,
    /// Peak resident memory, and about how much of it the deepest call took, in bytes.
    pub memory: u64,
    pub stack: u64,
    /// The height of what it printed.
    pub answer: f64,
    pub has_crashed: bool,
    /// The run was stopped at a limit, so its steps are only a lower bound.
    pub was_stopped: bool,
}

/// The two sides of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operands {
    /// Signed. A constant side, where one is known, comes second. A character is its code.
    Numbers(i128, i128),
    Texts(String, String),
}

impl Operands {
    /// The first side less the second. For texts, how many of their characters differ.
    pub fn gap(&self) -> i128 {
        match self {
            Self::Numbers(left, right) => left.saturating_sub(*right),
            Self::Texts(left, right) => {
                let alike = left.bytes().zip(right.bytes()).filter(|(a, b)| a == b).count();
                (left.len().max(right.len()) - alike) as i128
            }
        }
    }
}

impl Trace {
    /// The comparison at a site whose sides came closest.
    pub fn closest(&self, site: Site) -> Option<&Operands> {
        let here = self.comparisons.iter().filter(|(own, _)| *own == site);
        here.map(|(_, operands)| operands).min_by_key(|operands| operands.gap().unsigned_abs())
    }
}
