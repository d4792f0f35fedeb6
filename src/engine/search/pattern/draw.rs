//! Draws patterns at random, and changes them.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Unit::{Length, One, Rank, Side, Span, Stride};
use super::{Amount, Anchor, Pattern, Rule, Run, Term};

const MOST_NODES: usize = 12;

const PERIODS: [(u32, usize); 4] = [(9, 1), (6, 2), (2, 3), (1, 4)];
const ANCHORS: [(u32, Anchor); 9] = {
    use Anchor::*;
    [
        (10, Low),
        (8, High),
        (2, Middle),
        (1, Zero),
        (3, FirstRank),
        (2, LastRank),
        (2, Start),
        (1, Previous),
        (3, Neighbour),
    ]
};
const TERMS: [(u32, Term); 8] = {
    use Term::*;
    [
        (12, Index),
        (4, Position),
        (3, RunNumber),
        (1, Triangular),
        (1, Power),
        (1, Truncated),
        (1, Ruler),
        (4, Noise),
    ]
};
const SLOPES: [(u32, Amount); 6] = [
    (8, Amount::ONE),
    (3, Amount(1, Rank, 1)),
    (3, Amount(1, Stride, 1)),
    (2, Amount::of(2)),
    (2, Amount(1, Side, 1)),
    (1, Amount(1, One, 2)),
];

fn weighted<T: Copy>(choices: &[(u32, T)], rng: &mut ChaCha8Rng) -> T {
    choices.choose_weighted(rng, |choice| choice.0).unwrap_or(&choices[0]).1
}

impl Amount {
    /// A length, or a distance between values.
    fn draw(rng: &mut ChaCha8Rng) -> Self {
        match rng.random_range(0..16) {
            0..=2 => Self::ONE,
            3 | 4 => Self::of(2),
            5 | 6 => Self::of(rng.random_range(3..=12)),
            7 => Self::of(1 << rng.random_range(4..=10)),
            8..=10 => Self(1, Side, 1),
            11 => Self(rng.random_range(1..=3), Side, rng.random_range(1..=2)),
            12..=14 => Self(1, Length, 2),
            _ => Self(1, Length, rng.random_range(3..=16)),
        }
    }

    fn draw_of_values(rng: &mut ChaCha8Rng) -> Self {
        match rng.random_range(0..8) {
            0 => Self(1, Span, 1),
            1 => Self(1, Span, rng.random_range(2..=4)),
            _ => Self::draw(rng),
        }
    }

    fn negated_if(self, negates: bool) -> Self {
        if negates { Self(-self.0, self.1, self.2) } else { self }
    }

    /// Twice or half as much, or one unit more or less.
    fn nudged(self, rng: &mut ChaCha8Rng) -> Self {
        let Self(above, unit, below) = self;
        match rng.random_range(0..4) {
            0 if above.abs() < 1 << 24 => Self(2 * above, unit, below),
            1 if below < 1 << 10 => Self(above, unit, 2 * below),
            2 => Self(above + 1, unit, below),
            _ => Self(above - 1, unit, below),
        }
    }

    fn changed(self, draw: fn(&mut ChaCha8Rng) -> Self, rng: &mut ChaCha8Rng) -> Self {
        if rng.random() { self.nudged(rng) } else { draw(rng).negated_if(self.0 < 0) }
    }
}

impl Run {
    fn draw(rng: &mut ChaCha8Rng) -> Self {
        match rng.random_range(0..12) {
            0..=3 => Self::Single,
            4..=7 => Self::Of(Amount(1, Side, 1)),
            8 => Self::Growing,
            _ => Self::Of(Amount::draw(rng)),
        }
    }
}

impl Rule {
    fn draw(rng: &mut ChaCha8Rng) -> Self {
        let anchor = weighted(&ANCHORS, rng);
        // A value that leaves its range is wasted on the range's end.
        let falls = match anchor {
            Anchor::Low | Anchor::FirstRank => false,
            Anchor::High | Anchor::LastRank => true,
            _ => rng.random(),
        };
        let mut rule = Self::at(anchor, Amount::ZERO);
        // Most worst cases are made of constants and of counting.
        if rng.random() {
            if rng.random_ratio(1, 3) {
                rule.slope = Amount::ONE.negated_if(falls);
            }
            return if rng.random_ratio(1, 3) { rule.moved(rng) } else { rule };
        }
        if rng.random_ratio(1, 3) {
            rule.offset = Amount::draw_of_values(rng).negated_if(falls);
        }
        if rng.random_ratio(3, 5) {
            (rule.slope, rule.term) =
                (weighted(&SLOPES, rng).negated_if(falls), weighted(&TERMS, rng));
            if rule.term == Term::Noise || rng.random_ratio(1, 4) {
                rule.modulus = Some(Amount::draw_of_values(rng));
            } else if rng.random_ratio(1, 4) {
                rule.divisor = Amount::draw(rng);
            }
        }
        rule
    }

    /// It, or one that lies a little further into the range.
    fn moved(self, rng: &mut ChaCha8Rng) -> Self {
        let falls = matches!(self.anchor, Anchor::High | Anchor::LastRank);
        let by = Amount::of(weighted(&[(4, 0), (4, 1), (2, 2), (1, 3)], rng)).negated_if(falls);
        if by.0 == 0 { self } else { Self { offset: by, ..self } }
    }

    fn change(&mut self, rng: &mut ChaCha8Rng) {
        match rng.random_range(0..7) {
            0 => self.anchor = weighted(&ANCHORS, rng),
            1 => self.offset = self.offset.changed(Amount::draw_of_values, rng),
            2 => self.offset = Amount::draw_of_values(rng).negated_if(rng.random()),
            3 => {
                self.slope = self
                    .slope
                    .changed(|rng| weighted(&SLOPES, rng), rng)
                    .negated_if(rng.random_ratio(1, 4))
            }
            _ if self.slope.0 == 0 => *self = Self::draw(rng),
            4 => self.term = weighted(&TERMS, rng),
            5 => self.divisor = self.divisor.changed(Amount::draw, rng),
            _ => {
                let modulus = self.modulus.unwrap_or(Amount::draw(rng));
                self.modulus = Some(modulus.changed(Amount::draw_of_values, rng))
                    .filter(|_| rng.random_ratio(4, 5));
            }
        }
    }
}

impl Pattern {
    /// Patterns for so many fields of one list. They have the same segments and periods, so that
    /// a few whole lines repeat.
    pub fn draw(fields: usize, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let mut patterns = Self::periodic(fields, rng);
        while patterns[0].nodes() < MOST_NODES / 2 && rng.random() {
            patterns = Self::joined(patterns, rng);
        }
        patterns
    }

    /// A few rules that take turns. They mostly lie close to one another.
    fn periodic(fields: usize, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let period = weighted(&PERIODS, rng);
        let mut one = || {
            let (usual, are_close) = (Rule::draw(rng), rng.random());
            let mut part = || match are_close {
                true => Self::Rule(usual.moved(rng)),
                false => Self::Rule(Rule::draw(rng)),
            };
            let mut parts: Vec<_> = (0..period).map(|_| part()).collect();
            match () {
                _ if fields > 1 && rng.random_ratio(3, 10) => Self::Shape,
                _ if period == 1 => parts.remove(0),
                _ => Self::Cycle(Run::Single, parts),
            }
        };
        (0..fields).map(|_| one()).collect()
    }

    /// Each as the same part of a larger pattern.
    pub fn joined(patterns: Vec<Self>, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let others = Self::periodic(patterns.len(), rng);
        let (form, run, is_first) = (rng.random_range(0..9), Run::draw(rng), rng.random());
        let length = Amount::draw(rng).negated_if(rng.random());
        let join = |(own, mut other): (Self, Self)| {
            if let Self::Rule(mut rule) = own
                && rng.random_ratio(1, 3)
            {
                rule.change(rng);
                other = Self::Rule(rule);
            }
            let [first, second] =
                if is_first { [own.clone(), other] } else { [other, own.clone()] };
            match form {
                0..=2 => Self::split(Amount(1, Length, 2), first, second),
                3 | 4 => Self::split(length, first, second),
                5 | 6 if run != Run::Single => Self::Cycle(run, vec![own]),
                _ => Self::Cycle(run, vec![first, second]),
            }
        };
        patterns.into_iter().zip(others).map(join).collect()
    }

    pub fn has_room(&self) -> bool {
        self.nodes() < MOST_NODES
    }

    /// It with one node changed.
    pub fn mutated(&self, rng: &mut ChaCha8Rng) -> Self {
        let (mut changed, has_room) = (self.clone(), self.has_room());
        let node = changed.node_mut(rng.random_range(0..self.nodes()));
        match (rng.random_range(0..8), &mut *node) {
            (0 | 1, _) | (2 | 3, Self::Shape) if has_room => {
                *node = Self::joined(vec![node.clone()], rng).remove(0)
            }
            (0..=2, _) | (_, Self::Shape) => *node = Self::Rule(Rule::draw(rng)),
            (_, Self::Rule(rule)) => rule.change(rng),
            (3, _) => *node = node.parts()[rng.random_range(0..node.parts().len())].clone(),
            (4, _) => node.parts_mut().rotate_left(1),
            (_, Self::Split(length, _)) => *length = length.changed(Amount::draw, rng),
            (5, Self::Cycle(_, parts)) if has_room => {
                let part = parts[rng.random_range(0..parts.len())].mutated(rng);
                parts.insert(rng.random_range(0..=parts.len()), part);
            }
            (6, Self::Cycle(Run::Of(length), _)) => *length = length.nudged(rng),
            (_, Self::Cycle(run, _)) => *run = Run::draw(rng),
        }
        changed
    }

    fn nodes(&self) -> usize {
        1 + self.parts().iter().map(Self::nodes).sum::<usize>()
    }

    /// Nodes are counted from the root, each before its parts.
    fn node_mut(&mut self, number: usize) -> &mut Self {
        let Some(mut left) = number.checked_sub(1) else { return self };
        let holds =
            |part: &&mut Self| left.checked_sub(part.nodes()).map(|rest| left = rest).is_none();
        let part = self.parts_mut().iter_mut().find(holds).expect("the number is that of a node");
        part.node_mut(left)
    }
}
