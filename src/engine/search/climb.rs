//! Hill climbing over recipes, for any scores: change a shape or a pattern, and keep what scores more.
//!
//! A recipe may have many scores, such as a count for each branch. The best for each is kept, since a
//! rise in one may lead to a rise in the first, which is the one that shapes are changed for. The
//! others also take a recipe that only equals theirs, so that a climb can cross a plateau.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::recipe::{Catalogue, Purpose, Recipe};

/// The first climb starts from the best of so many recipes in turn.
const FIRST_STARTS: u32 = 24;

pub(super) struct Climb {
    purpose: Purpose,
    rng: ChaCha8Rng,
    /// The recipes to try before any change, the first last.
    starts: Vec<Recipe>,
    /// The fields and shapes that are left to try on the best recipe, the first last.
    changes: Vec<(usize, usize)>,
    /// The field that the recipe now being scored has changed.
    changed: Option<usize>,
    pinned: Vec<usize>,
    tried: HashSet<Recipe>,
    /// How many patterns are tried in vain before the climb ends, and how many have been.
    patience: u32,
    in_vain: u32,
    /// By the number of the score.
    records: BTreeMap<u64, (Arc<Recipe>, f64)>,
}

impl Climb {
    /// A later climb starts anywhere, and keeps one field as it was drawn, or all would end alike.
    pub fn new(
        catalogue: &Catalogue,
        (purpose, patience): (Purpose, u32),
        is_first: bool,
        mut rng: ChaCha8Rng,
    ) -> Self {
        let changes = catalogue.changes(purpose, &mut rng);
        let (starts, pinned) = match is_first {
            true => {
                ((0..FIRST_STARTS).rev().map(|it| catalogue.in_turn(purpose, it)).collect(), None)
            }
            false => (vec![catalogue.draw(purpose, &mut rng)], changes.choose(&mut rng)),
        };
        let pinned = pinned.map(|&(field, _)| field).into_iter().collect();
        let (changed, tried, in_vain, records) = Default::default();
        Self { purpose, rng, starts, changes, changed, pinned, tried, patience, in_vain, records }
    }

    pub fn best(&self) -> Option<&Recipe> {
        self.records.get(&0).map(|(recipe, _)| &**recipe)
    }

    /// The next recipe to score; `None` once changes no longer help.
    pub fn propose(&mut self, catalogue: &Catalogue) -> Option<Recipe> {
        loop {
            // Shapes and patterns run out together.
            let left = self.patience.saturating_sub(self.in_vain) as usize;
            let recipe = if let Some(start) = self.starts.pop() {
                start
            } else if self.rng.random_range(0..(left + self.changes.len()).max(1)) < left {
                (self.in_vain, self.changed) = (self.in_vain + 1, None);
                self.child(catalogue)?
            } else {
                let (mut recipe, (field, shape)) = (self.best()?.clone(), self.changes.pop()?);
                if self.pinned.contains(&field) {
                    continue;
                }
                (recipe.shapes[field], self.changed) = (Some(shape), Some(field));
                recipe.patterns.remove(&field);
                recipe
            };
            if self.tried.insert(recipe.clone()) {
                return Some(recipe);
            }
        }
    }

    fn child(&mut self, catalogue: &Catalogue) -> Option<Recipe> {
        let parent = self.parent()?;
        let mate = match self.rng.random_range(0..8) {
            0 => self.parent()?,
            1 => Arc::new(catalogue.draw(self.purpose, &mut self.rng)),
            _ => return Some(catalogue.mutated(&parent, &mut self.rng)),
        };
        Some(parent.crossed(&mate, &mut self.rng))
    }

    /// The best recipe, or that of another score. A high count is nearer to mattering than a low one.
    fn parent(&mut self) -> Option<Arc<Recipe>> {
        let records: Vec<_> = self.records.values().collect();
        let most = records.get(1).or(records.first())?.1;
        // No count is above the first score, so what is must be weighed like the busiest one.
        let weight = |it: &&(_, f64)| if it.1 > records[0].1 { most } else { it.1 }.sqrt();
        let other = records.choose_weighted(&mut self.rng, weight).ok();
        let record = other.filter(|_| self.rng.random_ratio(2, 3)).or(records.first())?;
        Some(Arc::clone(&record.0))
    }

    /// Keeps a recipe for each score that `beats` the record, given its number, the new and the old.
    /// Says whether the first did.
    pub fn note(
        &mut self,
        recipe: &Recipe,
        scores: &[(u64, f64)],
        beats: impl Fn(u64, f64, f64) -> bool,
    ) -> bool {
        let (recipe, mut is_best) = (Arc::new(recipe.clone()), false);
        for &(number, score) in scores {
            let takes = |record| beats(number, score, record) || (number > 0 && score == record);
            if self.records.get(&number).is_none_or(|&(_, record)| takes(record)) {
                self.records.insert(number, (Arc::clone(&recipe), score));
                is_best |= number == 0;
            }
        }
        is_best
    }

    /// After a rise, a change that was in vain may pay, so each comes again.
    pub fn renew(&mut self, catalogue: &Catalogue) {
        let mut again = catalogue.changes(self.purpose, &mut self.rng);
        again.retain(|change| !self.changes.contains(change));
        self.changes.splice(..0, again);
        self.in_vain = 0;
    }

    /// Avoids the like of the last recipe, which was slow in vain. Only a change of one field shows
    /// which is to blame, so a climb that seeks no long run goes on with those alone.
    pub fn pin(&mut self) {
        self.pinned.extend(self.changed);
        if self.purpose != Purpose::LongRun {
            (self.starts, self.patience) = (Vec::new(), 0);
        }
    }

    /// Goes on from the recipes that it holds under a new scoring, which costs so many times as much.
    pub fn rescore(&mut self, cost: f64) {
        self.patience = (f64::from(self.patience) / cost) as u32;
        let records = std::mem::take(&mut self.records).into_values().rev();
        self.starts.extend(records.map(|(recipe, _)| Arc::unwrap_or_clone(recipe)));
        self.changed = None;
        self.tried.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::draw;
    use crate::engine::search::pattern::Pattern;

    #[test]
    fn two_fields_that_must_fit_one_another_are_found() {
        let patterned = vec![(0, 1), (1, 1), (2, 1)];
        let catalogue = Catalogue { fields: vec![vec![]; 3], patterned, ..Catalogue::default() };
        let fits = |recipe: &Recipe| {
            let [first, last] = [0, 2].map(|field| recipe.patterns.get(&field));
            matches!(first, Some(Pattern::Split(..))) && first == last
        };
        for seed in 0..20 {
            let mut climb =
                Climb::new(&catalogue, (Purpose::LongRun, 500), true, draw::stream(seed, 0));
            while let Some(recipe) = climb.propose(&catalogue) {
                climb.note(&recipe, &[(0, f64::from(fits(&recipe)))], |_, new, old| new > old);
            }
            assert!(fits(climb.best().unwrap()), "seed {seed}");
        }
    }

    #[test]
    fn a_field_that_only_slows_a_climb_to_a_large_answer_is_soon_left_alone() {
        let (fields, patterned) = (vec![vec![[1, 0, 0]; 9]; 2], vec![(0, 1), (1, 1)]);
        let catalogue = Catalogue { fields, patterned, ..Catalogue::default() };
        for seed in 0..20 {
            let mut climb =
                Climb::new(&catalogue, (Purpose::LargeAnswer, 12), true, draw::stream(seed, 0));
            let mut slow = 0;
            while let Some(recipe) = climb.propose(&catalogue) {
                if recipe.shapes[0] != Some(0) || recipe.patterns.contains_key(&0) {
                    slow += 1;
                    climb.pin();
                } else {
                    let score = recipe.shapes[1].unwrap() as f64;
                    climb.note(&recipe, &[(0, score)], |_, new, old| new > old);
                }
            }
            assert_eq!((slow, &climb.best().unwrap().shapes[..]), (2, &[Some(0), Some(8)][..]));
        }
    }

    #[test]
    fn a_change_that_pays_only_after_another_is_found() {
        let catalogue = Catalogue { fields: vec![vec![[1, 0, 0]; 9]; 3], ..Catalogue::default() };
        let wanted = Recipe::from(vec![Some(7), Some(2), Some(5)]);
        for seed in 0..20 {
            let mut climb =
                Climb::new(&catalogue, (Purpose::LargeAnswer, 0), true, draw::stream(seed, 0));
            while let Some(recipe) = climb.propose(&catalogue) {
                let alike = recipe.shapes.iter().zip(&wanted.shapes).take_while(|(a, b)| a == b);
                if climb.note(&recipe, &[(0, alike.count() as f64)], |_, new, old| new > old) {
                    climb.renew(&catalogue);
                }
            }
            assert_eq!(climb.best(), Some(&wanted));
        }
    }
}
