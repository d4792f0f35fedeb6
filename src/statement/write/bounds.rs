//! Turns comparisons into each field's range. A text's range is that of its length.

use crate::statement::layout::{Layout, PartId};
use crate::statement::math::{Math, Op};

const OPEN: (i128, i128) = (i128::MIN, i128::MAX);
/// How many comparisons in a row a bound is carried through.
const ROUNDS: usize = 6;

/// `small + gap ≤ large`
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Inequality {
    pub small: Math,
    pub large: Math,
    pub gap: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Low,
    High,
}

/// The one or two inequalities that a condition is.
pub(super) fn inequalities(condition: &Math) -> Vec<Inequality> {
    let new = |small: &Math, large: &Math, gap| Inequality {
        small: small.clone(),
        large: large.clone(),
        gap,
    };
    match condition {
        _ if condition.parts().iter().any(|side| matches!(side, Math::Text(_))) => Vec::new(),
        Math::Apply(Op::Less, sides) => vec![new(&sides[0], &sides[1], 1)],
        Math::Apply(Op::AtMost, sides) => vec![new(&sides[0], &sides[1], 0)],
        Math::Apply(Op::Equal, sides) => {
            vec![new(&sides[0], &sides[1], 0), new(&sides[1], &sides[0], 0)]
        }
        _ => Vec::new(),
    }
}

/// The field, if this is nothing but its value or its length.
pub(super) fn lone(math: &Math) -> Option<PartId> {
    match (math, math.of(Op::Len)) {
        (Math::Field(id), _) | (_, Some([Math::Field(id)])) => Some(*id),
        _ => None,
    }
}

/// The last part that must be read before this can be worked out.
pub(super) fn latest(layout: &Layout, math: &Math) -> Option<PartId> {
    let own = |part: &Math| match part {
        Math::Field(id) | Math::Whole(id) | Math::Counter(id) => Some(*id),
        Math::Size(branch) | Math::Stock(branch) => Some(branch + 1),
        Math::Over(repeat, ..) => Some(layout.end(*repeat) - 1),
        Math::Taken(branch) => Some(layout.end(layout.repeats_around(*branch).next()?) - 1),
        _ => None,
    };
    math.all().into_iter().filter_map(own).max()
}

/// The bounds that hold in every case, where conditions such as `t != 1 or x <= n` bound a field
/// for each value of another.
pub(super) fn over_cases<'m>(
    layout: &Layout,
    conditions: impl Iterator<Item = &'m Math>,
    known: &[Inequality],
) -> Vec<Inequality> {
    let mut cases: Vec<((PartId, PartId, End), i128, Math)> = Vec::new();
    for condition in conditions {
        let Some([other, then]) = condition.of(Op::Or) else { continue };
        let Some(&[Math::Field(kind), Math::Integer(value)]) = other.of(Op::Unequal) else {
            continue;
        };
        for own in conjuncts(then).into_iter().flat_map(inequalities) {
            let Some((id, end)) = own.bounded(layout) else { continue };
            let bound =
                own.sides(end).1.clone().plus(if end == End::Low { own.gap } else { -own.gap });
            cases.push(((kind, id, end), value, bound));
        }
    }
    let hulls = Bounds::new(layout, known.to_vec(), &|_| false);
    let widest = |&(key @ (kind, id, end), ..): &((PartId, PartId, End), i128, Math)| {
        // A kind with no range of its own is guessed to have the values that are told of.
        let told = || cases.iter().filter(|own| own.0.0 == kind).map(|own| own.1);
        let (first, last) = match hulls.hull(kind) {
            (None, None) if told().min() < told().max() => (told().min(), told().max()),
            hull => hull,
        };
        let of_case =
            |value| Some(cases.iter().find(|own| (own.0, own.1) == (key, value))?.2.clone());
        let mut bounds: Vec<Math> = (first?..=last?).map(of_case).collect::<Option<_>>()?;
        bounds.dedup();
        let bound = match (bounds.len(), end) {
            (0 | 1, _) => bounds.pop()?,
            (_, End::Low) => Math::Apply(Op::Min, bounds),
            (_, End::High) => Math::Apply(Op::Max, bounds),
        };
        let (small, large) =
            if end == End::Low { (bound, Math::Field(id)) } else { (Math::Field(id), bound) };
        Some(Inequality { small, large, gap: 0 })
    };
    cases.iter().filter_map(widest).collect()
}

fn conjuncts(condition: &Math) -> Vec<&Math> {
    condition
        .of(Op::And)
        .map_or(vec![condition], |parts| parts.iter().flat_map(conjuncts).collect())
}

impl Inequality {
    /// The side that is bounded at this end, and its bound.
    fn sides(&self, end: End) -> (&Math, &Math) {
        if end == End::Low { (&self.large, &self.small) } else { (&self.small, &self.large) }
    }

    /// The field that it bounds by what comes before, and at which end.
    pub fn bounded(&self, layout: &Layout) -> Option<(PartId, End)> {
        [End::Low, End::High].into_iter().find_map(|end| {
            let (own, bound) = self.sides(end);
            lone(own).filter(|&id| latest(layout, bound) < Some(id)).map(|id| (id, end))
        })
    }
}

pub(super) struct Bounds<'b> {
    layout: &'b Layout,
    all: Vec<Inequality>,
    /// What each field lies within, whatever the others are.
    hulls: Vec<(i128, i128)>,
}

impl<'b> Bounds<'b> {
    pub fn new(layout: &'b Layout, all: Vec<Inequality>, is_real: &dyn Fn(PartId) -> bool) -> Self {
        let mut bounds = Self { layout, all, hulls: vec![OPEN; layout.parts.len()] };
        // What holds only inside a repeat, or of a sum, serves where a field has no other bound.
        for is_last_resort in [false, true] {
            let before = bounds.hulls.clone();
            for _ in 0..ROUNDS {
                for (inequality, end) in
                    bounds.all.clone().iter().flat_map(|own| [(own, End::Low), (own, End::High)])
                {
                    let (own, bound) = inequality.sides(end);
                    let fields = if is_last_resort {
                        terms(layout, own, end)
                    } else {
                        Vec::from_iter(lone(own))
                    };
                    for id in fields {
                        let is_open = if end == End::Low {
                            before[id].0 == OPEN.0
                        } else {
                            before[id].1 == OPEN.1
                        };
                        let is_sure =
                            latest(layout, bound).is_none_or(|other| layout.is_visible(other, id));
                        let has_reals = [own, bound]
                            .into_iter()
                            .flat_map(Math::all)
                            .filter_map(lone)
                            .any(is_real);
                        let gap = if has_reals { 0 } else { inequality.gap };
                        // A product that is positive says no more of a factor than that it is too.
                        let (bound, gap) = match (end, lone(own)) {
                            (End::Low, None) => {
                                (bound.clone().plus(gap).with(Op::Min, Math::Integer(1)), 0)
                            }
                            _ => (bound.clone(), gap),
                        };
                        if is_open && (is_sure || is_last_resort) {
                            bounds.tighten(id, end, &bound, gap);
                        }
                    }
                }
            }
        }
        bounds
    }

    fn tighten(&mut self, id: PartId, end: End, bound: &Math, gap: i128) {
        let Some((low, high)) = self.range(bound) else { return };
        let hull = &mut self.hulls[id];
        match end {
            End::Low if low > OPEN.0 + 1 => hull.0 = hull.0.max(low.saturating_add(gap)),
            End::High if high < OPEN.1 => hull.1 = hull.1.min(high.saturating_sub(gap)),
            _ => {}
        }
    }

    /// Whether the fields' own lower bounds make a condition such as `1 <= n*m` or `1 <= sum(n)` hold.
    pub fn ensure(&self, condition: &Math) -> bool {
        let Some([least, large]) = condition.of(Op::AtMost) else { return false };
        let low = |math: &Math| self.range(math).map(|(low, _)| low);
        let large = match large {
            Math::Apply(Op::Multiply, _) => large,
            Math::Over(repeat, Op::Sum, terms)
                if self.layout.count(*repeat).as_ref().and_then(low) > Some(0)
                    && low(&terms[0]) >= Some(0) =>
            {
                &terms[0]
            }
            _ => return false,
        };
        least.constant().zip(low(large)).is_some_and(|(least, low)| least <= low)
    }

    pub fn hull(&self, id: PartId) -> (Option<i128>, Option<i128>) {
        let (low, high) = self.hulls[id];
        ((low > OPEN.0).then_some(low), (high < OPEN.1).then_some(high))
    }

    fn range(&self, math: &Math) -> Option<(i128, i128)> {
        let total = |count: Option<Math>, term| self.range(&count?.with(Op::Multiply, term));
        math.range(&|part| match part {
            Math::Over(repeat, Op::Sum, terms) => {
                total(self.layout.count(*repeat), terms[0].clone())
            }
            Math::Apply(op, parts) if let Math::Whole(id) = parts[0] => match op {
                Op::Sum => total(self.layout.row_length(id), Math::Field(id)),
                Op::Index | Op::Min | Op::Max => self.layout.row_of(id).map(|_| self.hulls[id]),
                _ => None,
            },
            _ => lone(part).map(|id| self.hulls[id]),
        })
    }

    /// The bounds at one end of a field, each with its gap, less those that others make needless.
    pub fn of(&self, id: PartId, end: End, can_name: &dyn Fn(&Math) -> bool) -> Vec<(Math, i128)> {
        let own = self.all.iter().filter(|own| own.bounded(self.layout) == Some((id, end)));
        let mut stated: Vec<_> = own
            .map(|own| (own.sides(end).1.clone(), own.gap))
            .filter(|(bound, _)| can_name(bound))
            .collect();
        // How far in a bound is at its loosest and at its tightest: more is tighter at either end.
        let reach = |(bound, gap): &(Math, i128)| {
            let (low, high) = self.range(bound)?;
            let (loosest, tightest) = if end == End::Low {
                (low, high)
            } else {
                (high.saturating_neg(), low.saturating_neg())
            };
            Some((loosest.saturating_add(*gap), tightest.saturating_add(*gap)))
        };
        let hull = if end == End::Low { self.hull(id).0 } else { self.hull(id).1 };
        stated.extend(hull.map(|value| (Math::round(value), 0)));
        let covers = |a: &(Math, i128), b: &(Math, i128)| {
            let is_known =
                |own: &Inequality| own.sides(end) == (&a.0, &b.0) && own.gap + a.1 >= b.1;
            (a.0 == b.0 && a.1 >= b.1)
                || self.all.iter().any(is_known)
                || reach(a).zip(reach(b)).is_some_and(|(a, b)| a.0 >= b.1)
        };
        let mut kept: Vec<(Math, i128)> = Vec::new();
        for bound in stated {
            if !kept.iter().any(|other| covers(other, &bound)) {
                kept.retain(|other| !covers(&bound, other));
                kept.push(bound);
            }
        }
        kept
    }
}

/// The fields that a bound on this also bounds, if none is negative.
fn terms(layout: &Layout, math: &Math, end: End) -> Vec<PartId> {
    let of_parts = || math.parts().iter().flat_map(|part| terms(layout, part, end));
    match math {
        Math::Whole(id) => vec![*id],
        Math::Apply(Op::Multiply, _) => of_parts().collect(),
        Math::Apply(Op::Add | Op::Sum | Op::TotalLen, _) if end == End::High => {
            of_parts().collect()
        }
        // Each pass adds something, so the total also bounds how many there are.
        Math::Over(repeat, Op::Sum, _) if end == End::High => {
            of_parts().chain(layout.count(*repeat).as_ref().and_then(lone)).collect()
        }
        _ => Vec::from_iter(lone(math)),
    }
}
