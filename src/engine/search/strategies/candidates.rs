//! The recipes that wait for a run at the limits, and the best that has had one.

use std::collections::BTreeMap;

use crate::engine::search::cost::Trend;
use crate::engine::search::recipe::Recipe;

const MOST_WAITING: usize = 16;
/// A branch is unusually busy at so many times its count in the inputs that have run at the limits.
const UNUSUAL: f64 = 1.5;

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
    /// By the number of a branch's score. A counter or a table may overflow long before time runs out,
    /// so these have a run too, when none waits.
    branches: BTreeMap<u64, Branch>,
    pub best: Option<(I, Candidate)>,
}

struct Branch {
    /// Its count, for each item, in an input that has met the limits or is an ordinary one.
    usual: f64,
    /// The input that takes it most often, if that is unusual.
    busiest: Option<Candidate>,
}

impl<I> Candidates<I> {
    pub fn new() -> Self {
        Self { waiting: Vec::new(), greatest_promise: None, branches: BTreeMap::new(), best: None }
    }

    pub fn add(&mut self, candidate: Candidate) {
        let place = self.waiting.partition_point(|other| other.promise < candidate.promise);
        self.waiting.insert(place, candidate);
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
    }

    /// `counts` are for each item of the input. The first recipe's are the usual ones.
    pub fn note_counts(
        &mut self,
        (climb, recipe): (u64, &Recipe),
        counts: impl Iterator<Item = (u64, f64)>,
    ) {
        let is_first = self.branches.is_empty();
        for (number, count) in counts {
            let usual = if is_first { count } else { 0.0 };
            let branch = self.branches.entry(number).or_insert(Branch { usual, busiest: None });
            if count > branch.busiest.as_ref().map_or(UNUSUAL * branch.usual, |it| it.promise) {
                let (recipe, trend) = (recipe.clone(), Trend::default());
                branch.busiest =
                    Some(Candidate { climb, recipe, goal: 0, trend, growth: None, promise: count });
            }
        }
    }

    pub fn next(&self) -> Option<&Candidate> {
        let unusual =
            self.branches.values().filter_map(|it| Some((it.busiest.as_ref()?, it.usual)));
        // A branch that ordinary inputs never take is the more telling the more often it is taken.
        let excess = |&(it, usual): &(&Candidate, f64)| {
            it.promise / (usual + it.promise / 100.0) + it.promise
        };
        self.waiting
            .last()
            .or_else(|| Some(unusual.max_by(|a, b| excess(a).total_cmp(&excess(b)))?.0))
    }

    /// Whether the next promises far more than any before it, or as the first grows fast.
    pub fn next_stands_out(&self) -> bool {
        self.waiting.last().is_some_and(|next| match self.greatest_promise {
            Some(greatest) => next.promise > 2.0 * greatest,
            None => next.grows_fast(),
        })
    }

    pub fn take(&mut self) -> Option<Candidate> {
        let next = self.next()?.clone();
        for branch in self.branches.values_mut() {
            if let Some(busiest) = branch.busiest.take_if(|it| it.recipe == next.recipe) {
                branch.usual = busiest.promise;
            }
        }
        if self.waiting.pop().is_none() {
            return Some(next);
        }
        self.greatest_promise =
            Some(self.greatest_promise.map_or(next.promise, |it| it.max(next.promise)));
        Some(next)
    }

    /// For one that has passed at the limits, where its promise is its score.
    pub fn note_at_limits(&mut self, input: I, candidate: Candidate) {
        if self.best.as_ref().is_none_or(|(_, held)| candidate.promise > held.promise) {
            self.best = Some((input, candidate));
        }
    }
}
