//! The recipes that wait for a run at the limits, and the best that has had one.

use super::objective::Scores;
use crate::engine::search::cost::Trend;
use crate::engine::search::recipe::Recipe;

const MOST_WAITING: usize = 48;
/// Only so many times as much is more.
const MARGIN: f64 = 1.3;
/// What is done for fewer than one item in so many hardly tells inputs apart.
const SELDOM: f64 = 8.0;

#[derive(Clone)]
pub(super) struct Candidate {
    /// The number of the climb that it comes from.
    pub climb: u64,
    pub recipe: Recipe,
    pub goal: usize,
    /// Of the goal's score above the floor.
    pub trend: Trend,
    pub growth: Option<f64>,
    /// That score at the limits, if it goes on growing as it has.
    pub promise: f64,
}

impl Candidate {
    /// Faster than sorting does.
    pub fn grows_fast(&self) -> bool {
        self.growth > Some(1.4)
    }
}

pub(super) struct Candidates<I> {
    /// The most promising last.
    waiting: Vec<Candidate>,
    /// The most that any which was taken had promised.
    greatest_promise: Option<f64>,
    /// A counter or a table may overflow long before time runs out. So a recipe also has a run if it
    /// does more of something than each one that has had one. The most novel is last.
    novel: Vec<Novel>,
    /// The counts of an ordinary input, and of the novel ones that were taken.
    met: Vec<Counts>,
    pub best: Option<(I, Candidate)>,
}

struct Novel {
    candidate: Candidate,
    counts: Counts,
    /// Its least excess over those that were met.
    novelty: f64,
}

/// How often an input makes a program do each thing, by the number of the score.
pub(super) struct Counts {
    each: Scores,
    /// So few are as good as none.
    few: f64,
}

impl Counts {
    /// `linear` is the count of something that is done once for each item.
    pub fn new(counts: &[(u64, f64)], linear: f64) -> Self {
        Self { each: counts.to_vec(), few: linear / SELDOM }
    }

    /// How many times another's its count is, where that is most.
    fn excess(&self, Self { each: others, .. }: &Self) -> f64 {
        let Self { each: counts, few } = self;
        let ratio = |&(number, count): &(u64, f64)| {
            let place = others.binary_search_by_key(&number, |it| it.0);
            (count + few) / (place.map_or(0.0, |place| others[place].1) + few)
        };
        counts.iter().map(ratio).fold(0.0, f64::max)
    }
}

impl<I> Candidates<I> {
    pub fn new() -> Self {
        let (waiting, novel, met) = Default::default();
        Self { waiting, greatest_promise: None, novel, met, best: None }
    }

    pub fn add(&mut self, candidate: Candidate) {
        let place = self.waiting.partition_point(|other| other.promise < candidate.promise);
        self.waiting.insert(place, candidate);
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
    }

    /// `counts` are all from inputs of one size, of which the first is an ordinary one.
    pub fn note_counts(&mut self, (climb, recipe): (u64, &Recipe), counts: Counts) {
        let excesses = self.met.iter().map(|met| counts.excess(met));
        let Some(novelty) = excesses.reduce(f64::min) else { return self.met.push(counts) };
        if novelty < MARGIN || self.novel.iter().any(|it| counts.excess(&it.counts) < MARGIN) {
            return;
        }
        let (recipe, trend) = (recipe.clone(), Trend::default());
        let candidate = Candidate { climb, recipe, goal: 0, trend, growth: None, promise: 0.0 };
        self.novel.retain(|it| it.counts.excess(&counts) >= MARGIN);
        let place = self.novel.partition_point(|other| other.novelty < novelty);
        self.novel.insert(place, Novel { candidate, counts, novelty });
        self.novel.drain(..self.novel.len().saturating_sub(MOST_WAITING));
    }

    /// Whether the most promising would only do again what an earlier one did.
    fn is_novelty_next(&self) -> bool {
        let is_due = |it: &Candidate| {
            it.grows_fast() || self.greatest_promise.is_none_or(|most| it.promise > MARGIN * most)
        };
        !self.novel.is_empty() && !self.waiting.last().is_some_and(is_due)
    }

    pub fn next(&self) -> Option<&Candidate> {
        if self.is_novelty_next() {
            Some(&self.novel.last()?.candidate)
        } else {
            self.waiting.last()
        }
    }

    /// Whether the next is the first and grows fast, or promises a far higher cost than any before it.
    pub fn next_stands_out(&self, is_cost: bool) -> bool {
        self.waiting.last().is_some_and(|next| match self.greatest_promise {
            Some(greatest) => is_cost && next.promise > 2.0 * greatest,
            None => next.grows_fast(),
        })
    }

    pub fn take(&mut self) -> Option<Candidate> {
        if !self.is_novelty_next() {
            let next = self.waiting.pop()?;
            // If the search goes on, a wilder promise was false, and must not put later ones in the shade.
            let promise = next.promise.min(1.0);
            self.greatest_promise =
                Some(self.greatest_promise.map_or(promise, |it| it.max(promise)));
            return Some(next);
        }
        let Novel { candidate, counts, .. } = self.novel.pop()?;
        for other in &mut self.novel {
            other.novelty = other.novelty.min(other.counts.excess(&counts));
        }
        self.novel.retain(|it| it.novelty >= MARGIN);
        self.novel.sort_by(|a, b| a.novelty.total_cmp(&b.novelty));
        self.met.push(counts);
        Some(candidate)
    }

    /// For one that has passed at the limits, where its promise is its score.
    pub fn note_at_limits(&mut self, input: I, candidate: Candidate) {
        if self.best.as_ref().is_none_or(|(_, held)| candidate.promise > held.promise) {
            self.best = Some((input, candidate));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The places of the inputs that are taken, given each one's two counts.
    fn taken(inputs: &[[f64; 2]]) -> Vec<u64> {
        let mut candidates = Candidates::<()>::new();
        for (place, &[first, second]) in (0..).zip(inputs) {
            let counts = Counts::new(&[(0, first), (1, second)], 100.0);
            candidates.note_counts((place, &Recipe::default()), counts);
        }
        std::iter::from_fn(|| candidates.take()).map(|it| it.climb).collect()
    }

    #[test]
    fn of_answers_that_grow_fast_only_the_first_stands_out() {
        let mut candidates = Candidates::<()>::new();
        for promise in [1e10, 1e11] {
            let (recipe, trend, growth) = (Recipe::default(), Trend::default(), Some(2.0));
            candidates.add(Candidate { climb: 0, recipe, goal: 0, trend, growth, promise });
        }
        assert!(candidates.next_stands_out(false));
        candidates.take();
        assert!(!candidates.next_stands_out(false));
    }

    #[test]
    fn an_input_has_a_run_only_if_it_does_more_of_something_than_each_before_it() {
        assert_eq!(taken(&[[100.0, 0.0], [50.0, 0.0], [110.0, 2.0]]), [0; 0]);
        assert_eq!(taken(&[[10.0, 10.0], [50.0, 0.0], [0.0, 100.0], [0.0, 99.0]]), [2, 1]);
        assert_eq!(taken(&[[0.0, 0.0], [100.0, 0.0], [0.0, 90.0], [50.0, 50.0]]), [1, 2, 3]);
    }
}
