//! The distribution of one case. Each case picks a few styles and keeps to them, because bugs hide behind
//! coincidences (equal values, a path, one kind of query) that uniform draws all but never make.

mod arrange;
mod catalogue;
mod columns;
mod copies;
mod graph_shapes;
mod graphs;
mod letters;
mod menus;
mod numbers;
mod planted;
mod recipe;
mod script;
mod shaped;
mod shapes;
mod sizes;
mod values;

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) use self::arrange::Row;
use self::graph_shapes::GraphShape;
pub(super) use self::menus::Menus;
pub(super) use self::planted::Column;
pub(super) use self::script::{Bounds, Script};
use self::shaped::Track;
use self::shapes::{Distribution, Stretch, ValueShape};
pub(super) use self::sizes::Sizing;
use self::values::{Magnitude, Style};
use super::ir::gauge::{self, Tests};
use super::ir::model::{Kind, Layout, Model, Slot, Var};
use super::ir::pattern::Pattern;
use crate::Scale;
use crate::engine::search::recipe::Weights;

const POOL: usize = 48;
/// Up to this reach every size stays within it.
const STRICT_REACH: u64 = 5;
/// The most tests or queries that a small case is padded to.
const MANY_CHANCES: u64 = 100;

/// What a size assumes of the sizes after it, when they all draw on one budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    Least,
    /// As large as itself.
    Even,
    Most,
}

/// How a repeat's passes divide what is to spare.
#[derive(Clone, Copy, Debug)]
pub(super) enum Share {
    Equal,
    First,
    Last,
    Uneven,
}

pub(super) struct Mix {
    rng: ChaCha8Rng,
    scale: Scale,
    pub sizing: Sizing,
    tests: Option<Tests>,
    edge_counts: Vec<Slot>,
    repeated_rows: Vec<Slot>,
    /// Takes the place of every draw that it has a choice for.
    script: Option<Script>,
    /// A recipe gives every field a shape.
    is_specified: bool,
    /// Draw from whole ranges, whatever the styles say.
    pub wild: bool,
    /// Draw the simplest value everywhere.
    plain: bool,
    common: Common,
    fields: Vec<FieldState>,
    recent: Recent,
    /// The most that any count of this case may be.
    largest_count: u64,
    /// The last value that was drawn for a field.
    neighbour: i128,
    /// What the noise of patterns is made from.
    salt: u64,
    complements: bool,
    pub shapes: Vec<&'static str>,
}

/// What the fields of a case share. Each picks its own where this has none.
struct Common {
    /// Every size is at its most, in a case of extremes.
    is_full: bool,
    magnitude: Option<Magnitude>,
    distribution: Option<Distribution>,
    equal_sizes: bool,
    /// If the case is many tests or queries on something small, the reach of that something.
    subject_reach: Option<u64>,
    /// How far from its simplest value any number strays, if not as its magnitude says.
    radius: Option<i128>,
}

/// A field's shape, as the recipe gives it or as it was drawn on first use.
#[derive(Default)]
struct FieldState {
    stretch: Option<Stretch>,
    lean: Option<Lean>,
    values: Option<ValueShape>,
    graph: Option<GraphShape>,
    style: Option<Style>,
    /// For a choice, the weights of its branches in the first half of a repeat and the second.
    weights: Option<[Vec<u32>; 2]>,
    track: Track,
    /// The values that its passes are to have.
    planted: Vec<i128>,
}

/// What has been drawn of one test, for the rest of it to relate to.
#[derive(Default)]
struct Recent {
    pool: Vec<i128>,
    pooled: usize,
    last_size: Option<i128>,
    /// Where rows lie on the tape, with their fields.
    rows: Vec<(Slot, bool, Range<usize>)>,
    /// The few letters that strings keep to.
    letters: Vec<char>,
    /// The value that fields in a band lie around.
    centre: Option<i128>,
}

impl Mix {
    pub fn new(model: &Model, scale: Scale, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let repetitive = (STRICT_REACH + 1..=MANY_CHANCES).contains(&scale.reach())
            && model.vars.iter().any(|var| var.counts_chances)
            && rng.random_ratio(2, 3);
        let graphs = model.sequences.iter().filter(|it| matches!(it.layout, Layout::Edges { .. }));
        let tests = gauge::tests(model);
        Self {
            scale,
            sizing: Sizing::ByScale,
            tests,
            repeated_rows: gauge::repeated_rows(model),
            edge_counts: graphs.filter_map(|sequence| sequence.lever).collect(),
            script: None,
            is_specified: false,
            wild: false,
            plain: scale.reach() == 0,
            common: Common {
                is_full: rng.random_ratio(1, 4),
                magnitude: rng.random_ratio(3, 4).then(|| Magnitude::pick(&mut rng, scale)),
                distribution: rng.random_ratio(1, 3).then(|| Distribution::pick(&mut rng)),
                equal_sizes: rng.random_ratio(1, 6),
                subject_reach: repetitive.then(|| rng.random_range(2..=scale.reach())),
                radius: None,
            },
            fields: model.vars.iter().map(|_| FieldState::default()).collect(),
            recent: Recent::default(),
            largest_count: 1,
            neighbour: 0,
            salt: seed,
            complements: false,
            shapes: Vec::new(),
            rng,
        }
    }

    /// A mix that draws the simplest values, for repairs.
    pub fn plain(model: &Model) -> Self {
        Self::new(model, Scale::within(0), 0)
    }

    pub fn scripted(model: &Model, script: Script) -> Self {
        Self { script: Some(script), ..Self::plain(model) }
    }

    pub fn is_lone(&self, var: &Var) -> bool {
        gauge::is_lone(var, self.tests)
    }

    /// Makes numbers relate to these, or else be tiny.
    pub fn echo(&mut self, numbers: &[i128]) {
        self.recent.pool = numbers.to_vec();
        (self.plain, self.common.distribution, self.common.magnitude) =
            (false, Some(Distribution::Echo), Some(Magnitude::Tiny));
    }

    /// Makes numbers range up to `radius` from their simplest.
    pub fn confine(&mut self, radius: i128) {
        self.common.radius = Some(radius);
    }

    fn note(&mut self, shape: &'static str) {
        if !self.shapes.contains(&shape) {
            self.shapes.push(shape);
        }
    }

    pub fn between(&mut self, (low, high): (i128, i128)) -> i128 {
        match (u32::try_from(high - low), u64::try_from(high - low)) {
            (Ok(width), _) => low + i128::from(self.rng.random_range(0..=width)),
            (_, Ok(width)) => low + i128::from(self.rng.random_range(0..=width)),
            _ => self.rng.random_range(low..=high),
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.random_range(0..count)
    }

    fn draw<T: Copy>(&mut self, shapes: &[(T, Weights)]) -> T {
        catalogue::draw(shapes, &mut self.rng)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn remember(&mut self, var: &Var, value: i128) {
        self.neighbour = value;
        if matches!(var.kind, Kind::Integer) && !var.role.is_index() {
            self.pool_value(value);
        }
    }

    fn pool_value(&mut self, value: i128) {
        if self.common.distribution == Some(Distribution::Echo) {
            return;
        }
        match self.recent.pool.get_mut(self.recent.pooled % POOL) {
            Some(oldest) => *oldest = value,
            None => self.recent.pool.push(value),
        }
        self.recent.pooled += 1;
    }

    pub fn lean(&mut self, slot: Slot) -> Lean {
        let leans: &[Lean] = match self.scale.is_limit() {
            _ if self.is_scripted() => &[Lean::Least],
            true => &[Lean::Least, Lean::Even, Lean::Most, Lean::Most],
            false => &[Lean::Least, Lean::Even],
        };
        *self.fields[slot]
            .lean
            .get_or_insert_with(|| *leans.choose(&mut self.rng).unwrap_or(&Lean::Least))
    }

    pub fn share(&mut self) -> Share {
        if self.is_specified {
            return Share::Equal;
        }
        self.any(&[
            Share::Equal,
            Share::Equal,
            Share::Equal,
            Share::First,
            Share::Last,
            Share::Uneven,
        ])
    }

    /// The part of what is to spare that goes to the next of `remaining` passes.
    pub fn part(&mut self, share: Share, remaining: usize) -> f64 {
        match share {
            _ if remaining == 1 || self.is_scripted() => 1.0,
            // The first passes of a recipe are to be as large as they can.
            _ if self.is_specified && self.tests.is_some() => 1.0,
            Share::First => 1.0,
            Share::Last if self.scale.is_limit() => 0.0,
            Share::Equal | Share::Last => 1.0 / remaining as f64,
            Share::Uneven => 2.0 * self.rng.random::<f64>() / remaining as f64,
        }
    }

    /// Starts a pass of a repeat. In a pack of tests, each is as a case of its own would be, but
    /// for its magnitudes: one huge value could put the whole pack out of the reference's reach.
    pub fn begin_pass(
        &mut self,
        head: Slot,
        slots: Range<Slot>,
        has_sizes: bool,
        progress: (usize, usize),
    ) {
        let is_test = self.tests.is_some_and(|tests| tests.head == head);
        for &slot in self.repeated_rows.iter().filter(|it| slots.contains(it) && !is_test) {
            self.fields[slot].track.row = Some(progress);
        }
        if is_test && matches!(self.sizing, Sizing::Tests(..)) {
            self.common.distribution = self.one_in(3).then(|| Distribution::pick(&mut self.rng));
            (self.common.equal_sizes, self.recent) = (self.one_in(6), Recent::default());
        }
        if is_test || has_sizes {
            self.restyle(slots, is_test);
        }
    }

    /// Lets the fields of a new test case pick new styles, some of the time.
    fn restyle(&mut self, slots: Range<Slot>, is_test: bool) {
        let is_packed = is_test && matches!(self.sizing, Sizing::Tests(..));
        if !self.is_specified && (is_packed || self.one_in(2)) {
            for field in &mut self.fields[slots] {
                (field.style, field.weights) = (None, None);
            }
        }
    }

    pub fn branch(&mut self, slot: Slot, count: usize, (pass, passes): (usize, usize)) -> usize {
        if let Some(branch) = self.scripted_branch(count) {
            return branch;
        }
        if self.wild || self.plain {
            return if self.wild { self.below(count) } else { 0 };
        }
        if let Some(branch) = self.number_by_pattern(slot, (0, count as i128 - 1), (pass, passes)) {
            return branch as usize;
        }
        let halves = self.fields[slot].weights.take().unwrap_or_else(|| {
            let first = self.branch_weights(count);
            let second = if self.one_in(3) { self.branch_weights(count) } else { first.clone() };
            [first, second]
        });
        let weights = &halves[usize::from(2 * pass >= passes)];
        let mut ticket = self.rng.random_range(0..weights.iter().sum::<u32>());
        let drawn = weights
            .iter()
            .position(|&weight| ticket.checked_sub(weight).map(|left| ticket = left).is_none());
        self.fields[slot].weights = Some(halves);
        drawn.unwrap_or(0)
    }

    fn branch_weights(&mut self, count: usize) -> Vec<u32> {
        // With two kinds of query, one alone seldom shows anything.
        let odds: &[u32] = match self.below(8) {
            0..=2 => &[1],
            3..=4 => &[1, 3, 9],
            5 => &[1, 20],
            _ if count == 2 => &[0, 1, 2, 4],
            _ => &[0, 1, 1],
        };
        let mut weights: Vec<u32> = (0..count).map(|_| self.any(odds)).collect();
        let kept = self.below(count);
        weights[kept] = weights[kept].max(1);
        if weights.contains(&0) {
            self.note("some kinds of line only");
        }
        weights
    }

    /// Text that matches a pattern, of about this length.
    pub fn text(&mut self, slot: Slot, pattern: &Pattern, length: usize) -> Vec<i128> {
        self.stray();
        let habit = match self.fields[slot].weights.as_ref().map(|halves| halves[0][0]) {
            _ if self.wild => 0,
            _ if self.plain => 1,
            Some(habit) => habit,
            None => self.any(&[0, 0, 0, 2, 2, 3, 4, 5]),
        };
        self.fields[slot].weights = Some([vec![habit], Vec::new()]);
        let mut choose = |rng: &mut ChaCha8Rng, count: usize| match habit {
            1 => 0,
            2 | 3 => rng.random_range(0..count.min(habit as usize)),
            4 => rng.random_range(0..2) * (count - 1),
            5 if rng.random_ratio(7, 8) => count - 1,
            _ => rng.random_range(0..count),
        };
        // A short pattern's longer alternatives should not have to wait for a larger scale.
        let (shortest, longest) = pattern.lengths();
        let any_length = longest <= 24
            && self.scale.reach() > STRICT_REACH
            && !self.scale.is_limit()
            && self.one_in(2);
        let length =
            if any_length { self.rng.random_range(shortest..=longest) } else { length as u64 };
        let mut text = Vec::new();
        for _ in 0..8 {
            text = pattern.generate(length, &mut self.rng, &mut choose);
            if pattern.is_tidy(&text) {
                break;
            }
        }
        text
    }
}
