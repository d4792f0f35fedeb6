//! Which lines of the user's own file each branch stands for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::program) struct Map {
    pub branches: Vec<Branch>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::program) struct Branch {
    /// The first branch of its function.
    pub entry: usize,
    pub lines: Vec<u32>,
}

/// A line that several branches share has the greatest of their fates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Uncalled,
    Missed,
    Ran,
}

impl Map {
    pub fn forget_lines(&mut self) {
        self.branches.iter_mut().for_each(|branch| branch.lines.clear());
    }

    /// A range may span lines that hold no code.
    pub(super) fn lines_never_run(
        &self,
        is_taken: impl Fn(usize) -> bool,
    ) -> Vec<RangeInclusive<u32>> {
        let mut fates = BTreeMap::new();
        for (index, branch) in self.branches.iter().enumerate() {
            let fate = match (is_taken(index), is_taken(branch.entry)) {
                (true, _) => Fate::Ran,
                (false, true) => Fate::Missed,
                (false, false) => Fate::Uncalled,
            };
            for &line in &branch.lines {
                let known = fates.entry(line).or_insert(fate);
                *known = fate.max(*known);
            }
        }
        let fates: Vec<_> = fates.into_iter().collect();
        let stretches =
            fates.chunk_by(|(line, fate), (next, same)| fate == same && next - line <= 3);
        let missed = stretches.filter(|stretch| stretch[0].1 == Fate::Missed);
        missed.map(|stretch| stretch[0].0..=stretch[stretch.len() - 1].0).collect()
    }
}
