//! Formulas: as a statement has them, and then with their names tied to parts of a layout.

/// A part's place among those of a layout.
pub(super) type PartId = usize;

/// `a_{i,j}` has the base `a` and the indices `i` and `j`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    pub base: String,
    pub indices: Vec<String>,
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self { base: base.to_owned(), indices: Vec::new() }
    }

    /// Whether an index stands for any position, as in `a_i`, and not for one, as in `a_1`.
    pub fn is_running(index: &str) -> bool {
        matches!(index, "i" | "j" | "k")
    }

    /// As TeX would have it.
    pub fn written(&self) -> String {
        match &self.indices[..] {
            [] => self.base.clone(),
            indices => format!("{}_{{{}}}", self.base, indices.join(",")),
        }
    }

    /// The name less its running indices: `x` for `x_i`, but `x_1` as it is.
    pub fn without_running(&self) -> Self {
        let kept = self.indices.iter().filter(|index| !Self::is_running(index));
        Self { base: self.base.clone(), indices: kept.cloned().collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Math {
    Integer(i128),
    Decimal(String),
    Text(String),
    Name(Name),
    Dots,
    /// The value of a field; in a repeat, that of the current pass.
    Field(PartId),
    /// All the values of a field, as an array or a grid.
    Whole(PartId),
    /// The number of a repeat's current pass.
    Counter(PartId),
    /// How often a branch is taken.
    Taken(PartId),
    /// How many members the queries have left in their collection, when this branch is taken.
    Size(PartId),
    /// That collection.
    Stock(PartId),
    Apply(Op, Vec<Math>),
    /// `Sum`, `Count` or `Distinct` over all the passes of a repeat.
    Over(PartId, Op, Vec<Math>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Add,
    Subtract,
    Multiply,
    /// Exact in a statement, and rounded down in a description.
    Divide,
    Floor,
    Remainder,
    Power,
    Negate,
    Less,
    AtMost,
    Equal,
    Unequal,
    In,
    NotIn,
    /// Values in brackets, as a member of a set.
    Member,
    And,
    Or,
    Not,
    Min,
    Max,
    /// `|x|`: a magnitude, or of a string its length.
    Abs,
    Gcd,
    Len,
    TotalLen,
    Sum,
    Count,
    Distinct,
    Prime,
    Index,
    Tuple,
    Set,
    /// `first, ..., last`.
    Run,
}

impl Op {
    /// How it is written, and how tightly it binds if it stands between its operands.
    fn spelling(self) -> (&'static str, Option<u8>) {
        match self {
            Self::Or => (" or ", Some(1)),
            Self::And => (" and ", Some(2)),
            Self::Less => (" < ", Some(4)),
            Self::AtMost => (" <= ", Some(4)),
            Self::Equal => (" == ", Some(4)),
            Self::Unequal => (" != ", Some(4)),
            Self::In => (" in ", Some(4)),
            Self::NotIn => (" not in ", Some(4)),
            Self::Add => ("+", Some(5)),
            Self::Subtract => ("-", Some(5)),
            Self::Multiply => ("*", Some(6)),
            Self::Divide => ("/", Some(6)),
            Self::Remainder => (" % ", Some(6)),
            Self::Power => ("^", Some(8)),
            Self::Negate => ("-", None),
            Self::Not => ("not ", None),
            Self::Min => ("min", None),
            Self::Max => ("max", None),
            Self::Abs => ("abs", None),
            Self::Gcd => ("gcd", None),
            Self::Len => ("len", None),
            Self::TotalLen => ("total_len", None),
            Self::Sum => ("sum", None),
            Self::Count => ("count", None),
            Self::Distinct => ("distinct", None),
            Self::Prime => ("prime", None),
            Self::Member | Self::Floor | Self::Index | Self::Tuple | Self::Set | Self::Run => {
                ("", None)
            }
        }
    }
}

impl Math {
    pub fn with(self, op: Op, right: Self) -> Self {
        Self::Apply(op, vec![self, right])
    }

    pub fn under(self, op: Op) -> Self {
        Self::Apply(op, vec![self])
    }

    /// The formula plus a constant, which joins any that it ends in.
    pub fn plus(self, amount: i128) -> Self {
        let (rest, own) = self.split_constant();
        match (rest, own.saturating_add(amount)) {
            (None, total) => Self::Integer(total),
            (Some(rest), 0) => rest,
            (Some(rest), total @ 1..) => rest.with(Op::Add, Self::Integer(total)),
            (Some(rest), total) => rest.with(Op::Subtract, Self::Integer(total.saturating_neg())),
        }
    }

    pub fn split_constant(self) -> (Option<Self>, i128) {
        match &self {
            Self::Integer(value) => (None, *value),
            Self::Apply(op @ (Op::Add | Op::Subtract), parts) => match &parts[..] {
                [rest, Self::Integer(value)] if *op == Op::Add => (Some(rest.clone()), *value),
                [rest, Self::Integer(value)] => (Some(rest.clone()), value.saturating_neg()),
                _ => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Apply(_, parts) | Self::Over(_, _, parts) => parts,
            _ => &[],
        }
    }

    /// Its parts, if it is this operation.
    pub fn of(&self, op: Op) -> Option<&[Self]> {
        matches!(self, Self::Apply(own, _) if *own == op).then(|| self.parts())
    }

    /// Itself and everything in it.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::all)).collect()
    }

    pub fn replace(&self, part: &Self, by: &Self) -> Self {
        match self {
            _ if self == part => by.clone(),
            Self::Apply(op, parts) => {
                Self::Apply(*op, parts.iter().map(|it| it.replace(part, by)).collect())
            }
            _ => self.clone(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.all().into_iter().filter_map(Self::name)
    }

    pub fn name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn value(&self, named: &impl Fn(&Name) -> Option<i128>) -> Option<i128> {
        let (low, high) = self.range(&|leaf| named(leaf.name()?).map(|value| (value, value)))?;
        (low == high && low.unsigned_abs() < i128::MAX as u128).then_some(low)
    }

    /// The least and the most that it can be, given those of the parts that `known` knows.
    /// The ends of `i128` stand for no bound.
    pub fn range(&self, known: &impl Fn(&Self) -> Option<(i128, i128)>) -> Option<(i128, i128)> {
        let Self::Apply(op, parts) = self else {
            return if let Self::Integer(value) = self {
                Some((*value, *value))
            } else {
                known(self)
            };
        };
        if let Some(range) = known(self) {
            return Some(range);
        }
        let mut ranges = parts.iter().map(|part| part.range(known));
        let first = ranges.next()??;
        match op {
            Op::Negate => Some((first.1.saturating_neg(), first.0.saturating_neg())),
            Op::Floor => Some(first),
            Op::Abs if first.0 >= 0 => Some(first),
            Op::Abs => Some((0, first.1.max(first.0.saturating_neg()))),
            _ if parts.len() == 1 => None,
            _ => ranges.try_fold(first, |left, right| combine(*op, left, right?)),
        }
    }

    /// The formula in the description language, if `leaf` can name all that it refers to.
    pub fn text(&self, leaf: &impl Fn(&Self) -> Option<String>) -> Option<String> {
        self.text_within(0, leaf)
    }

    fn text_within(&self, floor: u8, leaf: &impl Fn(&Self) -> Option<String>) -> Option<String> {
        let (text, power) = match self {
            Self::Integer(value) => (value.to_string(), if *value < 0 { 6 } else { 9 }),
            Self::Decimal(text) => (text.clone(), 9),
            Self::Text(text) => (quoted(text), 9),
            Self::Apply(op, parts) | Self::Over(_, op, parts) => match (op, op.spelling()) {
                (Op::Tuple | Op::Set | Op::Run, _) => return None,
                (Op::Floor, _) => return parts[0].text_within(floor, leaf),
                (Op::Negate, (sign, _)) => (sign.to_owned() + &parts[0].text_within(6, leaf)?, 6),
                (Op::Not, (word, _)) => (word.to_owned() + &parts[0].text_within(3, leaf)?, 3),
                (Op::Index, _) => {
                    (format!("{}[{}]", parts[0].text(leaf)?, parts[1].text(leaf)?), 9)
                }
                (_, (sign, Some(power))) => {
                    let left = parts[0].text_within(power + u8::from(*op == Op::Power), leaf)?;
                    let slack = u8::from(!matches!(op, Op::And | Op::Or));
                    (left + sign + &parts[1].text_within(power + slack, leaf)?, power)
                }
                (_, (function, None)) => {
                    let parts: Option<Vec<_>> = parts.iter().map(|part| part.text(leaf)).collect();
                    (format!("{function}({})", parts?.join(", ")), 9)
                }
            },
            _ => (leaf(self)?, 9),
        };
        Some(if power < floor { format!("({text})") } else { text })
    }

    /// A number as a statement would write it: `2*10^5`, but `3000`.
    pub fn round(value: i128) -> Self {
        let zeros = (1..38).take_while(|&power| value % 10i128.pow(power) == 0).count() as u32;
        let (power, factor) = (Self::Integer(zeros.into()), value / 10i128.pow(zeros));
        let power = Self::Integer(10).with(Op::Power, power);
        match factor {
            _ if zeros < 4 => Self::Integer(value),
            1 => power,
            -1 => power.under(Op::Negate),
            -9..=9 if factor != 0 => Self::Integer(factor).with(Op::Multiply, power),
            _ => Self::Integer(value),
        }
    }
}

fn combine(op: Op, left: (i128, i128), right: (i128, i128)) -> Option<(i128, i128)> {
    let is_open = |end: i128| end.unsigned_abs() >= i128::MAX as u128;
    let apply = |a: i128, b: i128| match op {
        Op::Add | Op::Subtract if is_open(a) => Some(a),
        Op::Add if is_open(b) => Some(b),
        Op::Subtract if is_open(b) => Some(b.saturating_neg()),
        Op::Add => Some(a.saturating_add(b)),
        Op::Subtract => Some(a.saturating_sub(b)),
        Op::Multiply => Some(a.saturating_mul(b)),
        Op::Divide if right.0 > 0 => Some(if is_open(a) { a } else { a.div_euclid(b) }),
        Op::Power if left.0 >= 0 && right.0 >= 0 => Some(a.saturating_pow(b.min(200) as u32)),
        Op::Min => Some(a.min(b)),
        Op::Max => Some(a.max(b)),
        _ => None,
    };
    let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    corners.into_iter().try_fold((i128::MAX, i128::MIN), |(low, high), (a, b)| {
        apply(a, b).map(|value| (low.min(value), high.max(value)))
    })
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
