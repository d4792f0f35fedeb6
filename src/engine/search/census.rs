//! What a search covered.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    /// Cases whose answer was checked; the rest ran for crashes, time and memory alone.
    pub compared: u64,
    /// Cases that tested nothing. They are not among the run's `cases`.
    pub skipped: u64,
    pub largest: Option<Landmark>,
    pub largest_compared: Option<Landmark>,
    pub slowest: Option<Landmark>,
    /// Cases by size: entry `i` counts those with `i + 1` digits in their number of items.
    pub sizes: Vec<u64>,
    pub shapes: BTreeMap<&'static str, u64>,
}

/// A case worth naming.
#[derive(Clone, Debug)]
pub(crate) struct Landmark {
    pub case: u64,
    pub items: u64,
    pub size: String,
    pub seconds: Option<f64>,
}

impl Census {
    /// Counts one case. `landmark` is `None` if a case known to come earlier outdoes it.
    pub fn add(
        &mut self,
        items: u64,
        compared: bool,
        shapes: &[&'static str],
        landmark: Option<Landmark>,
    ) {
        self.compared += u64::from(compared);
        let bucket = items.max(1).ilog10() as usize;
        self.sizes.resize(self.sizes.len().max(bucket + 1), 0);
        self.sizes[bucket] += 1;
        for &shape in shapes {
            *self.shapes.entry(shape).or_default() += 1;
        }
        let landmark = landmark.as_ref();
        let by_size = |case: &Landmark| (case.items, std::cmp::Reverse(case.case));
        keep_greater(&mut self.largest, landmark, by_size);
        keep_greater(&mut self.largest_compared, landmark.filter(|_| compared), by_size);
        let timed = landmark.filter(|case| case.seconds.is_some());
        keep_greater(&mut self.slowest, timed, |case| case.seconds);
    }
}

pub(crate) fn keep_greater<T: Clone, K: PartialOrd>(
    held: &mut Option<T>,
    new: Option<&T>,
    key: fn(&T) -> K,
) {
    if new.map(key) > held.as_ref().map(key) {
        *held = new.cloned();
    }
}
