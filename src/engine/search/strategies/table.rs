//! Every strategy, with its prior: its weight in sharing out a search's time.

use crate::engine::search::schedule::{Size, Tier};
use crate::engine::search::source::Planner;

/// The strategies as the manual and the benchmark know them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Sweep,
    Small,
    Large,
    Guided,
    Dictionary,
    Peak,
    Slow,
    Steps,
    Reaching,
}

impl Family {
    pub const ALL: [Self; 9] = [
        Self::Sweep,
        Self::Small,
        Self::Large,
        Self::Guided,
        Self::Dictionary,
        Self::Peak,
        Self::Slow,
        Self::Steps,
        Self::Reaching,
    ];
}

/// What has a share of its own, since its cases cost about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::search) enum Row {
    Numbered(Tier),
    Guided,
    /// The guided strategy with nothing to edit with, which only finds out which lines run.
    Tracing,
    Dictionary,
    /// An optimiser below the limits, and at them.
    Climbing(Family),
    AtLimits(Family),
    Reaching,
}

/// The priors are for a problem with no description, one with, and one whose input holds tests.
const TABLE: [(Row, Family, [u32; 3]); 18] = {
    use Row::Numbered;
    use Tier::*;
    [
        (Numbered(Opening), Family::Small, [5, 5, 5]),
        (Numbered(Sweep), Family::Sweep, [0, 13, 3]),
        (Numbered(Tiny), Family::Small, [45, 21, 8]),
        (Numbered(Medium), Family::Small, [25, 16, 8]),
        (Numbered(Shaped), Family::Small, [0, 11, 5]),
        (Numbered(Packed), Family::Small, [0, 0, 34]),
        (Numbered(Large), Family::Large, [10, 6, 5]),
        (Numbered(Limit), Family::Large, [20, 15, 13]),
        (Row::Guided, Family::Guided, [26, 26, 26]),
        (Row::Tracing, Family::Guided, [3, 3, 3]),
        (Row::Dictionary, Family::Dictionary, [20, 20, 20]),
        (Row::Climbing(Family::Peak), Family::Peak, [0, 10, 10]),
        (Row::AtLimits(Family::Peak), Family::Peak, [0, 16, 16]),
        (Row::Climbing(Family::Slow), Family::Slow, [0, 12, 12]),
        (Row::AtLimits(Family::Slow), Family::Slow, [0, 4, 4]),
        (Row::Climbing(Family::Steps), Family::Steps, [0, 50, 50]),
        (Row::AtLimits(Family::Steps), Family::Steps, [0, 24, 24]),
        (Row::Reaching, Family::Reaching, [0, 16, 16]),
    ]
};
/// The prior of cases at the limits, where a search has no others.
const ONLY_LIMITS: u32 = 40;

impl Row {
    fn entry(self) -> (Family, [u32; 3]) {
        let (_, family, priors) =
            TABLE.into_iter().find(|(row, ..)| *row == self).expect("the table has every row");
        (family, priors)
    }

    pub fn family(self) -> Family {
        self.entry().0
    }

    pub fn prior<I>(self, planner: Option<&dyn Planner<I>>, size: Size) -> u32 {
        match (self, size) {
            (Self::Numbered(Tier::Limit), Size::Max) => ONLY_LIMITS,
            (Self::Numbered(tier), Size::Max) if tier != Tier::Opening => 0,
            _ => self.entry().1[planner.map_or(0, |it| 1 + usize::from(it.holds_tests()))],
        }
    }
}

/// The tiers of numbered cases that follow the opening.
pub(in crate::engine::search) fn tiers() -> impl Iterator<Item = Tier> {
    TABLE.into_iter().filter_map(|(row, ..)| match row {
        Row::Numbered(tier) if tier != Tier::Opening => Some(tier),
        _ => None,
    })
}
