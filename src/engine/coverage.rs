//! What a search covered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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

impl Coverage {
    /// Counts one case. `landmark` is `None` if a case known to come earlier outdoes it.
    pub fn add(&mut self, items: u64, compared: bool, shapes: &[&str], landmark: Option<Landmark>) {
        self.compared += u64::from(compared);
        self.add_sizes(items.max(1).ilog10() as usize, 1);
        for &shape in shapes {
            self.add_shape(shape, 1);
        }
        if let Some(landmark) = landmark {
            self.add_landmarks(Some(&landmark), compared.then_some(&landmark), Some(&landmark));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.compared += other.compared;
        self.skipped += other.skipped;
        for (bucket, &count) in other.sizes.iter().enumerate() {
            self.add_sizes(bucket, count);
        }
        for (shape, &count) in &other.shapes {
            self.add_shape(shape, count);
        }
        self.add_landmarks(
            other.largest.as_ref(),
            other.largest_compared.as_ref(),
            other.slowest.as_ref(),
        );
    }

    fn add_sizes(&mut self, bucket: usize, count: u64) {
        if self.sizes.len() <= bucket {
            self.sizes.resize(bucket + 1, 0);
        }
        self.sizes[bucket] += count;
    }

    fn add_shape(&mut self, shape: &str, count: u64) {
        match self.shapes.get_mut(shape) {
            Some(total) => *total += count,
            None => drop(self.shapes.insert(shape.to_owned(), count)),
        }
    }

    fn add_landmarks(
        &mut self,
        large: Option<&Landmark>,
        compared: Option<&Landmark>,
        slow: Option<&Landmark>,
    ) {
        fn keep<K: PartialOrd>(
            held: &mut Option<Landmark>,
            new: Option<&Landmark>,
            key: fn(&Landmark) -> K,
        ) {
            if new.map(key) > held.as_ref().map(key) {
                *held = new.cloned();
            }
        }
        let by_size = |case: &Landmark| (case.items, std::cmp::Reverse(case.case));
        keep(&mut self.largest, large, by_size);
        keep(&mut self.largest_compared, compared, by_size);
        keep(&mut self.slowest, slow.filter(|case| case.seconds.is_some()), |case| case.seconds);
    }
}
