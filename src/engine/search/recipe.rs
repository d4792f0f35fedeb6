//! Recipes: inputs said as plain data, a shape for each field, which can be made at any size.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::pattern::Pattern;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// For each field, the place of its shape in that field's part of the catalogue. A field with
    /// `None` is drawn as in any random case.
    pub shapes: Vec<Option<usize>>,
    /// By field. A pattern goes before the field's shape.
    pub patterns: BTreeMap<usize, Pattern>,
}

impl From<Vec<Option<usize>>> for Recipe {
    fn from(shapes: Vec<Option<usize>>) -> Self {
        Self { shapes, patterns: BTreeMap::new() }
    }
}

impl Recipe {
    /// It with some fields as another recipe has them.
    pub fn crossed(&self, mate: &Self, rng: &mut ChaCha8Rng) -> Self {
        let mut child = self.clone();
        for field in (0..self.shapes.len()).filter(|_| rng.random_ratio(1, 3)) {
            child.shapes[field] = mate.shapes[field];
            child.patterns.remove(&field);
            child.patterns.extend(mate.patterns.get(&field).map(|it| (field, it.clone())));
        }
        child
    }

    /// Gives some fields new patterns of one form, or adds one part to all of theirs.
    fn change_together(&mut self, fields: &[usize], rng: &mut ChaCha8Rng) {
        let held = |field| self.patterns.remove(field).unwrap_or(Pattern::Shape);
        let held: Vec<_> = fields.iter().map(held).collect();
        let patterns = match held.iter().all(Pattern::has_room) && rng.random() {
            true => Pattern::joined(held, rng),
            false => Pattern::draw(fields.len(), rng),
        };
        let each = fields.iter().copied().zip(patterns);
        self.patterns.extend(each.filter(|(_, pattern)| *pattern != Pattern::Shape));
    }
}

/// What shapes are chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    LargeAnswer,
    LongRun,
    /// That of a random case: to be unlike the others.
    Variety,
}

/// A shape's weight for each purpose.
pub(crate) type Weights = [u32; 3];

/// How large a recipe's input is.
#[derive(Clone, Copy, Debug)]
pub enum SizeBound {
    /// Sizes are drawn as in a random case of this reach.
    Reach(u64),
    /// No count is above this.
    Count(u64),
    /// Every count, and every number that may be the length of a loop, is at its limit to this power.
    Power(f64),
}

impl SizeBound {
    pub const LIMITS: Self = Self::Count(u64::MAX);

    /// The power that brings a limit of `largest` down to `cap`.
    pub fn scaled(cap: u64, largest: u64) -> Self {
        if cap < largest {
            Self::Power((cap.max(1) as f64).log(largest as f64))
        } else {
            Self::LIMITS
        }
    }
}

/// The recipes that a problem has.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// The weights of each field's shapes.
    pub fields: Vec<Vec<Weights>>,
    /// The fields that may have a pattern, each with how much it is worth one.
    pub patterned: Vec<(usize, u32)>,
    /// Those of them that share a list's passes, such as the parts of a query.
    pub lists: Vec<Vec<usize>>,
    /// The shapes that are patterns themselves.
    pub starts: Vec<Pattern>,
    /// Inputs with every size at its most, in which the fields are at extremes of several kinds.
    pub extremes: Vec<Recipe>,
    /// The first inputs that an expert would try at the limits.
    pub boundary: Vec<Recipe>,
    /// Every list mixes both ends of its range, repeats and values from anywhere, so that one case
    /// tries much of a program.
    pub blend: Recipe,
    /// The greatest values, with any number that may be a size at its least.
    pub lopsided: Recipe,
}

impl Catalogue {
    /// Counts through the shapes of every field at once, each for as many turns as its weight.
    /// Shapes that come at the same turn go together.
    pub fn in_turn(&self, purpose: Purpose, turn: u32) -> Recipe {
        self.by_tickets(purpose, |total| turn % total)
    }

    pub fn draw(&self, purpose: Purpose, rng: &mut ChaCha8Rng) -> Recipe {
        self.by_tickets(purpose, |total| rng.random_range(0..total))
    }

    /// A recipe of any kind, in which some fields may be left to chance.
    pub fn draw_any(&self, rng: &mut ChaCha8Rng) -> Recipe {
        let mut recipe = match (rng.random_range(0..6), self.boundary.choose(rng)) {
            (0, Some(boundary)) => boundary.clone(),
            (1 | 2, _) => self.draw(Purpose::LongRun, rng),
            _ => self.draw(Purpose::LargeAnswer, rng),
        };
        let freedom = [0.0, 0.0, 0.0, 0.5, 0.5, 1.0][rng.random_range(0..6)];
        recipe
            .shapes
            .iter_mut()
            .filter(|_| rng.random_bool(freedom))
            .for_each(|shape| *shape = None);
        if rng.random_ratio(1, 3) { self.mutated(&recipe, rng) } else { recipe }
    }

    /// A recipe with one pattern changed, or a few.
    pub fn mutated(&self, recipe: &Recipe, rng: &mut ChaCha8Rng) -> Recipe {
        let mut recipe = recipe.clone();
        let field =
            |rng: &mut _| self.patterned.choose_weighted(rng, |it| it.1).ok().map(|it| it.0);
        while let Some((own, other)) = field(rng).zip(field(rng)) {
            let list = self.lists.iter().find(|fields| fields.contains(&own));
            if let Some(fields) = list.filter(|_| rng.random_ratio(2, 5)) {
                recipe.change_together(fields, rng);
                break;
            }
            let [held, others] = [own, other].map(|field| recipe.patterns.get(&field));
            let pattern = match (rng.random_range(0..10), held, others) {
                // The ends of a range, or of an edge, mostly move together.
                (0, _, Some(others)) if own != other => others.mutated(rng),
                (1, ..) => self.starts.choose(rng).unwrap_or(&Pattern::Shape).mutated(rng),
                (2, ..) | (0..=7, None, _) => Pattern::draw(1, rng).remove(0),
                _ => held.unwrap_or(&Pattern::Shape).mutated(rng),
            };
            // A query may have to ask for just what a list holds.
            if rng.random_ratio(1, 7) {
                recipe.patterns.insert(other, pattern.clone());
            }
            recipe.patterns.insert(own, pattern);
            if rng.random_ratio(3, 5) {
                break;
            }
        }
        recipe
    }

    /// Every change of one field's shape that serves a purpose, the likeliest last.
    pub fn changes(&self, purpose: Purpose, rng: &mut ChaCha8Rng) -> Vec<(usize, usize)> {
        let weight = |&(field, shape): &(usize, usize)| self.fields[field][shape][purpose as usize];
        let all = self.fields.iter().enumerate();
        let all = all.flat_map(|(field, shapes)| (0..shapes.len()).map(move |it| (field, it)));
        let mut changes: Vec<_> = all.filter(|change| weight(change) > 0).collect();
        changes.shuffle(rng);
        changes.sort_by_key(weight);
        changes
    }

    fn by_tickets(&self, purpose: Purpose, mut ticket: impl FnMut(u32) -> u32) -> Recipe {
        let shape = |shapes: &Vec<Weights>| {
            let mut weights = shapes.iter().map(|weights| weights[purpose as usize]);
            let mut left =
                Some(weights.clone().sum()).filter(|&total| total > 0).map(&mut ticket)?;
            weights.position(|weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
        };
        self.fields.iter().map(shape).collect::<Vec<_>>().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_has_as_many_turns_as_its_weight() {
        let fields = vec![vec![[0, 2, 0], [5, 0, 0], [0, 1, 3]], vec![[1, 0, 1]]];
        let catalogue = Catalogue { fields, ..Catalogue::default() };
        let turns = [0, 1, 2, 3].map(|turn| catalogue.in_turn(Purpose::LongRun, turn).shapes);
        assert_eq!(turns, [0, 0, 2, 0].map(|shape| [Some(shape), None]));
    }
}
