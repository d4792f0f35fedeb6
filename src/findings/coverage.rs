//! What a run covered, as its record holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::search::census::{self, Census};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Coverage {
    /// Cases whose answer was checked; the rest ran for crashes, time and memory alone.
    pub compared: u64,
    /// Cases that tested nothing. They are not among the run's `cases`.
    pub skipped: u64,
    pub largest: Option<Landmark>,
    pub largest_compared: Option<Landmark>,
    pub slowest: Option<Landmark>,
    /// Cases by size: entry `i` counts those with `i + 1` digits in their number of items.
    pub sizes: Vec<u64>,
    pub shapes: BTreeMap<String, u64>,
}

/// A case worth naming.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Landmark {
    pub case: u64,
    pub items: u64,
    pub size: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl From<&Census> for Coverage {
    fn from(census: &Census) -> Self {
        let stored = |landmark: &Option<census::Landmark>| {
            let census::Landmark { case, items, size, seconds } = landmark.clone()?;
            Some(Landmark { case, items, size, seconds })
        };
        Self {
            compared: census.compared,
            skipped: census.skipped,
            largest: stored(&census.largest),
            largest_compared: stored(&census.largest_compared),
            slowest: stored(&census.slowest),
            sizes: census.sizes.clone(),
            shapes: census.shapes.iter().map(|(&name, &count)| (name.to_owned(), count)).collect(),
        }
    }
}

impl Coverage {
    /// Adds another shard's.
    pub fn merge(&mut self, other: &Self) {
        self.compared += other.compared;
        self.skipped += other.skipped;
        self.sizes.resize(self.sizes.len().max(other.sizes.len()), 0);
        self.sizes.iter_mut().zip(&other.sizes).for_each(|(total, count)| *total += count);
        for (shape, count) in &other.shapes {
            *self.shapes.entry(shape.clone()).or_default() += count;
        }
        let by_size = |case: &Landmark| (case.items, std::cmp::Reverse(case.case));
        census::keep_greater(&mut self.largest, other.largest.as_ref(), by_size);
        census::keep_greater(&mut self.largest_compared, other.largest_compared.as_ref(), by_size);
        census::keep_greater(&mut self.slowest, other.slowest.as_ref(), |case| case.seconds);
    }
}
