//! Values that no range and no flag can state, as worked out from hidden ones.

use super::Writer;
use super::bounds::End;
use super::item::Item;
use super::lines::all_of;
use crate::statement::facts::Trait;
use crate::statement::math::{Math, Op, PartId};

impl Writer<'_> {
    /// The line of hidden values, and the item of a field or a row that is made from them.
    pub(super) fn derivation(&mut self, id: PartId) -> Option<(String, String)> {
        (self.rearranged(id))
            .or_else(|| self.mirrored(id))
            .or_else(|| self.power(id))
            .or_else(|| self.with_repeats(id))
    }

    /// A hidden order, and the row as an earlier one in that order, if it is said to be that.
    fn rearranged(&mut self, row: PartId) -> Option<(String, String)> {
        let field = self.layout.sole_field(row)?;
        let earlier = self.find_trait(field, |own| match own {
            Trait::Rearranges(earlier) => Some(earlier),
            _ => None,
        })?;
        // Its bounds are those of the earlier row.
        let guesses = self.guesses.len();
        self.bounded_item(field);
        self.guesses.truncate(guesses);
        self.state_trait(field, Trait::Rearranges(earlier));
        let (count, name, source) = (self.count(row), &self.names[field], &self.names[earlier]);
        Some((
            format!("hidden {name}_order: permutation({count})"),
            format!("{name}: array(at in 1..{count}, {source}[{name}_order[at]])"),
        ))
    }

    /// A hidden string, and the palindrome that its first half gives, if the field is said to be one.
    fn mirrored(&mut self, id: PartId) -> Option<(String, String)> {
        let is_plain = self.has(id, Trait::Palindrome) && self.flags(id).is_empty();
        let Item::Text { length, alphabet, .. } = is_plain.then(|| self.bounded_item(id))? else {
            return None;
        };
        self.state_trait(id, Trait::Palindrome);
        let name = &self.names[id];
        let (free, length) = match length.contains("..") {
            true => (format!("{name}_length: {length}, "), format!("{name}_length")),
            false => (String::new(), length),
        };
        Some((
            format!("hidden {free}{name}_half: string(({length}+1)/2, {alphabet})"),
            format!("{name}: string(at in 1..{length}, {name}_half[min(at, {length}+1-at)])"),
        ))
    }

    /// A hidden exponent for each value.
    fn power(&mut self, id: PartId) -> Option<(String, String)> {
        let field = self.layout.sole_field(id).unwrap_or(id);
        let base = self.find_trait(field, |own| match own {
            Trait::Power(base @ 2..) => Some(base),
            _ => None,
        })?;
        let (low, high) = self.bounds.hull(field);
        let first = (low.unwrap_or(1) - 1).checked_ilog(base).map_or(0, |below| below + 1);
        let exponents = format!("{first}..{}", high?.checked_ilog(base)?);
        let is_constant = |math: &Math| math.parts().iter().any(|side| side.constant().is_some());
        let is_in_hull = |math: &Math| {
            matches!(math, Math::Apply(Op::Less | Op::AtMost, sides) if sides.contains(&Math::Field(field)))
                && is_constant(math)
        };
        self.conditions.retain(|own| !is_in_hull(&own.math));
        self.state_trait(field, Trait::Power(base));
        let (name, hidden) = (self.names[field].clone(), format!("{}_power", self.names[field]));
        Some(match field == id {
            true => (format!("hidden {hidden}: {exponents}"), format!("{name}: {base}^{hidden}")),
            false => self.mapped_row(id, (&hidden, &exponents), &format!("{base}^{hidden}[at]"))?,
        })
    }

    /// Distinct hidden slots, of which several give each value that may occur again.
    fn with_repeats(&mut self, row: PartId) -> Option<(String, String)> {
        let field = self.layout.sole_field(row).filter(|&field| !self.is_text(field))?;
        let end = |end| match &self.bounds.of(field, end, &|_| true)[..] {
            [(bound, gap)] => Some(bound.clone().plus(if end == End::Low { *gap } else { -gap })),
            _ => None,
        };
        let (low, high, count) = (end(End::Low)?, end(End::High)?, self.layout.count(row)?);
        let hidden = format!("{}_slot", self.names[field]);
        let (own, first, last, value) = self.find_trait(field, |own| match own {
            Trait::Repeats(most) => {
                let times = |bound: &Math| match bound.constant() {
                    Some(value) => Math::Integer(most.saturating_mul(value)),
                    None => Math::Integer(most).with(Op::Multiply, bound.clone()),
                };
                Some((
                    own,
                    times(&low),
                    times(&high).plus(most - 1),
                    format!("{hidden}[at]/{most}"),
                ))
            }
            Trait::DistinctAboveLeast(least) if low.constant() == Some(least) => {
                let first = Math::Integer(least + 1).with(Op::Subtract, count.clone());
                Some((own, first, high.clone(), format!("max({hidden}[at], {least})")))
            }
            _ => None,
        })?;
        let slots = format!("{}..{}, distinct", self.text(&first, row)?, self.text(&last, row)?);
        self.bounded_item(field);
        self.state_trait(field, own);
        self.mapped_row(row, (&hidden, &slots), &value)
    }

    fn mapped_row(
        &mut self,
        row: PartId,
        (hidden, each): (&str, &str),
        value: &str,
    ) -> Option<(String, String)> {
        let count = self.text(&self.layout.count(row)?, row)?;
        let value = match &self.take_conditions(row + 1, Some(row))[..] {
            [] => value.to_owned(),
            conditions => format!("{}: {value} where {}", self.element_name(), all_of(conditions)),
        };
        let (flags, name) = (self.state_flags(row + 1), &self.names[row + 1]);
        Some((
            format!("hidden {hidden}: array({count}, {each})"),
            format!("{name}: array(at in 1..{count}, {value}{flags})"),
        ))
    }
}
