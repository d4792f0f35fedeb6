//! Patterns: tiny generator programs for a sequence of values. Their lengths and numbers are said in
//! terms of the sequence's own, so one pattern gives like inputs at every size.

mod draw;

use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Whatever the field's shape gives.
    Shape,
    Rule(Rule),
    /// So many values of the first, and the rest of the second. A negative length is that of the second.
    Split(Amount, Box<[Pattern; 2]>),
    /// The parts take turns, each for a run of values.
    Cycle(Run, Vec<Pattern>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Run {
    /// One value, so that the parts are interleaved.
    Single,
    Of(Amount),
    /// Each is one longer than the last.
    Growing,
}

/// `anchor + offset + slope * (term / divisor % modulus)`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub anchor: Anchor,
    pub offset: Amount,
    pub slope: Amount,
    pub term: Term,
    pub divisor: Amount,
    pub modulus: Option<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// Of the value's own range, which may depend on earlier values.
    Low,
    High,
    Middle,
    Zero,
    /// Where a list of ranks starts, and where it ends.
    FirstRank,
    LastRank,
    /// The lowest value plus the index at which the run or the segment starts.
    Start,
    /// The field's last value.
    Previous,
    /// The value just before it in the input, as the left end of a range is before the right.
    Neighbour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// In the innermost run or segment.
    Index,
    /// In the whole sequence.
    Position,
    /// Of the innermost run.
    RunNumber,
    Triangular,
    /// Two to the power of the index.
    Power,
    /// The index without its lowest bit.
    Truncated,
    /// How many times two divides the index plus one.
    Ruler,
    Noise,
}

/// So many units, over so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Amount(pub i32, pub Unit, pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    One,
    /// The length of a table's row, or else the root of the sequence's length.
    Side,
    /// The length of the innermost run or segment.
    Length,
    /// How many values the range holds.
    Span,
    /// The step that crosses the range in the length of the whole sequence.
    Stride,
    /// One, or the stride if that is less.
    Rank,
}

/// Where a value lies, and what it may be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub position: i128,
    pub count: i128,
    pub side: i128,
    pub is_table: bool,
    pub range: (i128, i128),
    /// The range that ranks are taken from, which is the same throughout the sequence.
    pub ranks: (i128, i128),
    pub previous: i128,
    pub neighbour: i128,
    /// Sets this sequence's noise apart from others'.
    pub salt: u64,
}

/// The run or the segment that a value is in.
#[derive(Clone, Copy)]
struct Frame {
    index: i128,
    length: i128,
    run_number: i128,
}

impl Amount {
    pub const ZERO: Self = Self::of(0);
    pub const ONE: Self = Self::of(1);

    pub const fn of(number: i32) -> Self {
        Self(number, Unit::One, 1)
    }

    fn times(self, factor: i128, place: &Place, frame: Frame) -> i128 {
        let ranks = place.ranks.1 - place.ranks.0 + 1;
        let (above, below) = match self.1 {
            Unit::One => (1, 1),
            Unit::Side => (place.side, 1),
            Unit::Length => (frame.length, 1),
            Unit::Span => (place.range.1 - place.range.0 + 1, 1),
            Unit::Stride => (ranks, place.count),
            Unit::Rank => (ranks.min(place.count), place.count),
        };
        above.saturating_mul(factor).saturating_mul(self.0.into()) / (below * i128::from(self.2))
    }
}

impl Rule {
    pub const fn at(anchor: Anchor, offset: Amount) -> Self {
        let (slope, divisor) = (Amount::ZERO, Amount::ONE);
        Self { anchor, offset, slope, term: Term::Index, divisor, modulus: None }
    }

    fn value(&self, place: &Place, frame: Frame) -> i128 {
        let ((low, high), index) = (place.range, frame.index);
        let anchor = match self.anchor {
            Anchor::Low => low,
            Anchor::High => high,
            Anchor::Middle => low + (high - low) / 2,
            Anchor::Zero => 0,
            Anchor::FirstRank => place.ranks.0,
            Anchor::LastRank => {
                place.ranks.0 + Amount(1, Unit::Rank, 1).times(place.count - 1, place, frame)
            }
            Anchor::Start => low + place.position - index,
            Anchor::Previous => place.previous,
            Anchor::Neighbour => place.neighbour,
        };
        let term = match self.term {
            Term::Index => index,
            Term::Position => place.position,
            Term::RunNumber => frame.run_number,
            Term::Triangular => index * (index + 1) / 2,
            Term::Power => 1 << index.min(120),
            Term::Truncated => index & (index + 1),
            Term::Ruler => (index + 1).trailing_zeros().into(),
            Term::Noise => xxh3_64(&(place.position as u64 ^ place.salt).to_le_bytes()).into(),
        };
        let size = |amount: Amount| amount.times(1, place, frame);
        let steps = term / size(self.divisor).max(1);
        let steps = self.modulus.map_or(steps, |modulus| steps % size(modulus).max(1));
        anchor
            .saturating_add(size(self.offset))
            .saturating_add(self.slope.times(steps, place, frame))
    }
}

impl Pattern {
    pub fn split(length: Amount, first: Self, second: Self) -> Self {
        Self::Split(length, Box::new([first, second]))
    }

    /// A value within the place's range; `None` where the field's shape is to give it.
    pub fn value(&self, place: &Place) -> Option<i128> {
        let mut frame = Frame { index: place.position, length: place.count, run_number: 0 };
        let mut pattern = self;
        loop {
            let Frame { index, length, .. } = frame;
            pattern = match pattern {
                Self::Shape => return None,
                Self::Rule(rule) => {
                    return Some(rule.value(place, frame).clamp(place.range.0, place.range.1));
                }
                Self::Split(amount, parts) => {
                    let size = amount.times(1, place, frame);
                    let first =
                        if amount.0 < 0 { length + size } else { size }.clamp(0, length.max(0));
                    // Or what meets at the border would change with the size.
                    let first = match &parts[0] {
                        Self::Cycle(Run::Single, turns) if amount.1 != Unit::One => {
                            first - first % turns.len() as i128
                        }
                        _ => first,
                    };
                    (frame.index, frame.length) = if index < first {
                        (index, first)
                    } else {
                        (index - first, length - first)
                    };
                    &parts[usize::from(index >= first)]
                }
                Self::Cycle(run, parts) => {
                    let kinds = parts.len() as i128;
                    let (number, within, size) = match run {
                        // Along diagonals, since a form that hung on a row's length would change with the size.
                        Run::Single if place.is_table && length > place.side => {
                            let (row, column) =
                                (place.position / place.side, place.position % place.side);
                            (row + column, index / kinds, length / kinds)
                        }
                        Run::Single => (index, index / kinds, length / kinds),
                        Run::Of(amount) => {
                            let size = amount.times(1, place, frame).max(1);
                            (index / size, index % size, size)
                        }
                        Run::Growing => {
                            let number = ((8 * index + 1).isqrt() - 1) / 2;
                            (number, index - number * (number + 1) / 2, number + 1)
                        }
                    };
                    let run_number = if *run == Run::Single { frame.run_number } else { number };
                    frame = Frame { index: within, length: size, run_number };
                    &parts[(number % kinds) as usize]
                }
            };
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Split(_, parts) => &parts[..],
            Self::Cycle(_, parts) => parts,
            Self::Shape | Self::Rule(_) => &[],
        }
    }

    fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Split(_, parts) => &mut parts[..],
            Self::Cycle(_, parts) => parts,
            Self::Shape | Self::Rule(_) => &mut [],
        }
    }

    /// The patterns that are one step simpler: a part in place of the whole, or a rule with less in it.
    pub fn simpler(&self) -> Vec<Self> {
        let mut all = self.parts().to_vec();
        for (at, part) in self.parts().iter().enumerate() {
            all.extend(part.simpler().into_iter().map(|simpler| {
                let mut whole = self.clone();
                whole.parts_mut()[at] = simpler;
                whole
            }));
        }
        if let Self::Rule(rule) = *self {
            let rules = [Rule::at(rule.anchor, rule.offset), Rule { offset: Amount::ZERO, ..rule }];
            let is_other = |it: &Rule| (it.slope, it.offset) != (rule.slope, rule.offset);
            all.extend(rules.into_iter().filter(is_other).map(Self::Rule));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(pattern: &Pattern, count: i128) -> Vec<i128> {
        let place = Place {
            count,
            side: count.isqrt(),
            range: (1, 99),
            ranks: (1, 99),
            ..Place::default()
        };
        (0..count).map(|position| pattern.value(&Place { position, ..place }).unwrap()).collect()
    }

    fn from(first: i32, slope: i32, term: Term) -> Pattern {
        Pattern::Rule(Rule {
            slope: Amount::of(slope),
            term,
            ..Rule::at(Anchor::Zero, Amount::of(first))
        })
    }

    #[test]
    fn a_pattern_keeps_its_form_at_every_size() {
        let [odd, even] = [1, 2].map(|first| from(first, 2, Term::Index));
        let halves = Pattern::split(Amount(1, Unit::Length, 2), odd.clone(), even.clone());
        assert_eq!(values(&halves, 4), [1, 3, 2, 4]);
        assert_eq!(values(&halves, 8), [1, 3, 5, 7, 2, 4, 6, 8]);
        assert_eq!(values(&Pattern::Cycle(Run::Single, vec![even, odd]), 5), [2, 1, 4, 3, 6]);
        let stairs =
            Pattern::Cycle(Run::Of(Amount(1, Unit::Side, 1)), vec![from(1, 1, Term::RunNumber)]);
        assert_eq!(values(&stairs, 9), [1, 1, 1, 2, 2, 2, 3, 3, 3]);
        let last_apart =
            Pattern::split(Amount::of(-1), from(1, 0, Term::Index), from(2, 0, Term::Index));
        assert_eq!(values(&Pattern::Cycle(Run::Growing, vec![last_apart]), 6), [2, 1, 2, 1, 1, 2]);
    }

    #[test]
    fn a_segment_ends_with_a_whole_period() {
        let [one, two, three] = [1, 2, 3].map(|value| from(value, 0, Term::Index));
        let turns = Pattern::Cycle(Run::Single, vec![one, two]);
        let nested = Pattern::split(Amount(1, Unit::Length, 2), turns, three);
        assert_eq!(values(&nested, 6), [1, 2, 3, 3, 3, 3]);
        assert_eq!(values(&nested, 8), [1, 2, 1, 2, 3, 3, 3, 3]);
    }

    #[test]
    fn any_pattern_stays_in_any_range() {
        let rng = &mut crate::base::draw::stream(1, 0);
        let mut pattern = Pattern::Shape;
        for turn in 0..20_000 {
            pattern = pattern.mutated(rng);
            let range = [(0, 0), (-5, 3), (-10i128.pow(36), 10i128.pow(36))][turn % 3];
            let count = [1, 7, 30_000_000, 2][turn % 4];
            let place = Place {
                position: count - 1,
                count,
                side: 1,
                range,
                ranks: range,
                ..Place::default()
            };
            assert!(pattern.value(&place).is_none_or(|value| (range.0..=range.1).contains(&value)));
        }
    }
}
