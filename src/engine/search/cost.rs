//! The cost model: what a program takes on an input, from the inputs on which it was quick and slow.
//! The search keeps one for its cases, and a reference has one of its own. The inputs of one recipe
//! differ only in size, so for them a trend says more.

use std::time::Duration;

/// How many runs of each kind are kept.
const MOST_RUNS: usize = 48;
/// A cost may be exponential in a size up to this, so each such size is a level.
const EXACT_LEVELS: u32 = 32;
const LEVELS_TO_A_DOUBLING: f64 = 4.0;
/// A run says nothing exact of an input more than so many times as large.
const FURTHEST: f64 = 16.0;
/// Each size that a recipe is timed at is so many times smaller than the next.
pub(super) const RATIO: u64 = 8;

/// How large an input is in each of its dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Load {
    pub items: u64,
    /// The items, and then each measure, on a scale that grows coarser.
    levels: Vec<u32>,
}

impl Load {
    pub fn new(items: u64, measures: &[u64]) -> Self {
        let level = |&value: &u64| match value as f64 / f64::from(EXACT_LEVELS) {
            ..=1.0 => value as u32,
            ratio => EXACT_LEVELS + (LEVELS_TO_A_DOUBLING * ratio.log2()) as u32,
        };
        Self { items, levels: [items].iter().chain(measures).map(level).collect() }
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.levels.len() == other.levels.len() && self.excesses(other).next().is_none()
    }

    /// The dimensions in which it is larger than another.
    fn excesses(&self, other: &Self) -> impl Iterator<Item = usize> {
        let pairs = self.levels.iter().zip(&other.levels).enumerate();
        pairs.filter_map(|(dimension, (own, other))| (own > other).then_some(dimension))
    }

    /// How often a cost may have doubled on the way up to its size in a dimension.
    fn doublings(&self, dimension: usize) -> f64 {
        let level = self.levels.get(dimension).copied().unwrap_or(0);
        let coarse = f64::from(level.saturating_sub(EXACT_LEVELS)) / LEVELS_TO_A_DOUBLING;
        f64::from(level.min(EXACT_LEVELS)) + coarse
    }
}

pub struct SlowRun {
    pub load: Load,
    /// It took this long, or was stopped then.
    pub took: Duration,
    /// It gave no answer in a long wait.
    pub is_hopeless: bool,
    /// The dimensions in which the load is past the nearest quick one, which are the likely cause.
    causes: Vec<usize>,
}

impl SlowRun {
    fn blame(&mut self, quick: &[Load]) {
        let nearest = quick.iter().min_by_key(|quick| self.load.excesses(quick).count());
        self.causes = match nearest {
            Some(quick) => self.load.excesses(quick).collect(),
            None => (0..self.load.levels.len()).collect(),
        };
    }

    /// How many times a load falls short of this one by half, in the cause where it does so most.
    fn shortfall(&self, load: &Load) -> f64 {
        let each = self.causes.iter().map(|&it| self.load.doublings(it) - load.doublings(it));
        each.reduce(f64::max).unwrap_or(f64::INFINITY)
    }

    /// What it says of another load, if the program is no better than linear.
    pub fn forecast(&self, load: &Load) -> Duration {
        let factor = match self.shortfall(load) {
            shortfall if shortfall > 0.0 => (-shortfall).exp2(),
            _ if self.causes.contains(&0) => load.items as f64 / self.load.items.max(1) as f64,
            _ => 1.0,
        };
        self.took.mul_f64(factor.min(1e6))
    }
}

#[derive(Default)]
pub struct CostModel {
    /// The greatest loads on which the program was quick.
    quick: Vec<Load>,
    slow: Vec<SlowRun>,
}

/// A model in a form that can be saved: each load, and for a slow one its time and hopelessness.
pub(crate) type Runs = Vec<(u64, Vec<u32>, Option<(Duration, bool)>)>;

impl CostModel {
    /// Whether the program has been quick on an input as large as this in every way.
    pub fn is_proven(&self, load: &Load) -> bool {
        self.quick.iter().any(|greatest| load.is_within(greatest))
    }

    /// The slow runs that a load is as large as, in every dimension that is to blame.
    pub fn warnings(&self, load: &Load) -> impl Iterator<Item = &SlowRun> {
        self.unless_proven(load).iter().filter(|run| run.shortfall(load) <= 0.0)
    }

    /// Zero where nothing says that the load is slow.
    pub fn forecast(&self, load: &Load) -> Duration {
        self.unless_proven(load).iter().map(|run| run.forecast(load)).max().unwrap_or_default()
    }

    /// The time on so many items, in proportion to the largest slow run, if that is not far smaller.
    /// `start_up` is the part that does not grow.
    pub fn extrapolate(&self, items: u64, start_up: Duration) -> Option<Duration> {
        let largest = self.slow.iter().max_by_key(|run| run.load.items)?;
        let ratio = items as f64 / largest.load.items.max(1) as f64;
        (ratio <= FURTHEST).then(|| largest.took.saturating_sub(start_up).mul_f64(ratio) + start_up)
    }

    fn unless_proven(&self, load: &Load) -> &[SlowRun] {
        if self.slow.is_empty() || self.is_proven(load) { &[] } else { &self.slow }
    }

    pub fn note_quick(&mut self, load: &Load) {
        if self.is_proven(load) {
            return;
        }
        let Self { quick, slow } = self;
        quick.retain(|greatest| !greatest.is_within(load));
        if quick.len() == MOST_RUNS {
            quick.swap_remove((0..MOST_RUNS).min_by_key(|&at| quick[at].items).unwrap_or(0));
        }
        quick.push(load.clone());
        slow.retain(|run| !run.load.is_within(load));
        for run in slow.iter_mut().filter(|it| it.load.excesses(load).count() < it.causes.len()) {
            run.causes = run.load.excesses(load).collect();
        }
    }

    pub fn note_slow(&mut self, load: &Load, took: Duration, is_hopeless: bool) {
        let mut run = SlowRun { load: load.clone(), took, is_hopeless, causes: Vec::new() };
        let Self { quick, slow } = self;
        run.blame(quick);
        let tells_as_much = |a: &SlowRun, b: &SlowRun| {
            a.load.is_within(&b.load) && a.took >= b.took && a.is_hopeless >= b.is_hopeless
        };
        if run.causes.is_empty() || slow.iter().any(|known| tells_as_much(known, &run)) {
            return;
        }
        slow.retain(|known| !tells_as_much(&run, known));
        if slow.len() == MOST_RUNS {
            slow.remove((0..MOST_RUNS).min_by_key(|&at| slow[at].took).unwrap_or(0));
        }
        slow.push(run);
    }

    pub fn runs(&self) -> Runs {
        let quick = self.quick.iter().map(|load| (load, None));
        let slow = self.slow.iter().map(|run| (&run.load, Some((run.took, run.is_hopeless))));
        quick.chain(slow).map(|(load, time)| (load.items, load.levels.clone(), time)).collect()
    }

    pub fn from_runs(runs: Runs) -> Self {
        let mut model = Self::default();
        for (items, levels, time) in runs {
            match (Load { items, levels }, time) {
                (load, None) => model.note_quick(&load),
                (load, Some((took, is_hopeless))) => model.note_slow(&load, took, is_hopeless),
            }
        }
        model
    }
}

/// What one recipe's inputs cost, or score, at some sizes.
#[derive(Clone, Debug, Default)]
pub(super) struct Trend {
    /// A cost below this says nothing.
    noise: f64,
    /// The least size first.
    points: Vec<(u64, f64)>,
}

impl Trend {
    pub fn new(noise: f64) -> Self {
        Self { noise, points: Vec::new() }
    }

    pub fn with(mut self, size: u64, cost: f64) -> Self {
        self.points.insert(self.points.partition_point(|other| other.0 < size), (size, cost));
        self
    }

    /// The power of the size that the cost grows with between the two largest, if noise does not hide it.
    pub fn power(&self) -> Option<f64> {
        let [.., (low_size, low), (high_size, high)] = *self.points else { return None };
        let (ratio, low) = (high_size as f64 / low_size as f64, low.max(self.noise));
        (ratio > 1.5 && high > self.noise * ratio && low > 0.0).then(|| (high / low).log(ratio))
    }

    /// The cost at a larger size, if it goes on growing as it has, and at least in proportion.
    pub fn forecast(&self, size: u64) -> f64 {
        let Some(&(largest, cost)) = self.points.last() else { return self.noise };
        let ratio = (size as f64 / largest as f64).max(1.0);
        cost * ratio.powf(self.power().unwrap_or(1.0).max(1.0))
    }
}

/// What an input so many times as large as one that `took` this long will take.
pub(super) fn scaled_up(took: Duration, times: u64) -> Duration {
    seconds(Trend::default().with(1, took.as_secs_f64()).forecast(times))
}

/// A forecast as a time, however wild it is.
pub(super) fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, u16::MAX.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_goes_by_its_two_largest_sizes_unless_noise_hides_them() {
        let quadratic = Trend::new(0.5).with(100, 100.0).with(1, 9.0).with(10, 1.0);
        assert_eq!(quadratic.forecast(1000).round(), 10_000.0);
        assert_eq!(quadratic.forecast(10), 100.0);
        let noisy = Trend::new(0.5).with(10, 0.01).with(100, 4.0);
        assert_eq!((noisy.power(), noisy.forecast(1000)), (None, 40.0));
    }

    #[test]
    fn a_saved_model_foretells_the_same() {
        let mut model = CostModel::default();
        model.note_quick(&Load::new(9, &[64, 1 << 30]));
        model.note_slow(&Load::new(9, &[4096, 1 << 20]), Duration::from_secs(1), true);
        for model in [&CostModel::from_runs(model.runs()), &model] {
            let millis = |count| model.forecast(&Load::new(9, &[count, 1])).as_millis();
            assert_eq!([64, 1024, 4096, 9000].map(millis), [0, 250, 1000, 1000]);
        }
    }
}
