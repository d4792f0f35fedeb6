//! What a search covered.

use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// Cases whose answer was checked; the rest ran for crashes, time and memory alone.
    pub compared: u64,
    /// Cases that tested nothing. They are not among the run's `cases`.
    pub skipped: u64,
    /// Different inputs among the cases, where they are told apart.
    pub distinct: Option<u64>,
    /// Inputs that had been run before, and were passed over.
    pub repeated: u64,
    /// The tests in the cases that were compared, where an input holds many.
    pub tests: u64,
    /// Cases whose sizes were drawn up to the problem's limits.
    pub at_limits: u64,
    /// The longest that a case had run when the end of the search cut it off.
    pub cut_off: Option<Duration>,
    /// For each dimension, the most in any case and in any that was compared.
    pub extents: Vec<(u64, u64)>,
    pub answers: Answers,
    pub largest: Option<Landmark>,
    pub largest_compared: Option<Landmark>,
    pub slowest: Option<Landmark>,
    /// Cases by size: entry `i` counts those with `i + 1` digits in their number of items.
    pub sizes: Vec<u64>,
    pub shapes: BTreeMap<&'static str, u64>,
}

/// How many different right answers there were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    Unknown,
    /// With this hash.
    One(u64),
    Several,
}

/// A case worth naming.
#[derive(Clone, Debug)]
pub struct Landmark {
    /// `None` for a case that has no number.
    pub case: Option<u64>,
    pub items: u64,
    pub size: String,
    pub seconds: Option<f64>,
}

impl Census {
    pub fn add_answer(&mut self, hash: u64) {
        let is_alike = [Answers::Unknown, Answers::One(hash)].contains(&self.answers);
        self.answers = if is_alike { Answers::One(hash) } else { Answers::Several };
    }

    pub fn add_measures(&mut self, measures: &[u64], compared: bool) {
        self.extents.resize(self.extents.len().max(measures.len()), (0, 0));
        for ((any, checked), &measure) in self.extents.iter_mut().zip(measures) {
            *any = measure.max(*any);
            *checked = if compared { measure.max(*checked) } else { *checked };
        }
    }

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

pub fn keep_greater<T: Clone, K: PartialOrd>(
    held: &mut Option<T>,
    new: Option<&T>,
    key: fn(&T) -> K,
) {
    if new.map(key) > held.as_ref().map(key) {
        *held = new.cloned();
    }
}
