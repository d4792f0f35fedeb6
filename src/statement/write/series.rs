//! What holds of all the values of a repeated field together, where no flag says it.

use super::Writer;
use crate::statement::facts::{Fact, Trait};
use crate::statement::layout::Shape;
use crate::statement::math::{Math, Op, PartId, quoted};

impl Writer<'_> {
    /// The checks on the neighbours in a row or a string.
    pub(super) fn variety(&mut self, id: PartId) -> Vec<String> {
        let field = self.layout.sole_field(id).unwrap_or(id);
        let name = self.names[field].clone();
        let is_sequence = field != id || self.is_text(id);
        let differs = format!("{name}[at] != {name}[at-1]");
        let conditions = self.state_each(|_, fact| match *fact {
            Fact::Is(own, _) if own != field || !is_sequence => None,
            Fact::Is(_, Trait::Varied) => Some(differs.clone()),
            Fact::Is(_, Trait::After { gap, .. }) if field != id => {
                Some(format!("{name}[at] - {name}[at-1] >= {gap}"))
            }
            Fact::Is(_, Trait::Isolates(letter)) => {
                Some(format!("{differs} or {name}[at] != {}", quoted(&letter.to_string())))
            }
            _ => None,
        });
        let check = |condition| format!("repeat at in 2..len({name}) {{ require {condition} }}");
        conditions.into_iter().map(check).collect()
    }

    /// The loops that check, after a repeat, what it must cover and what its borders hold.
    pub(super) fn loops_after(&mut self, repeat: PartId) -> Vec<String> {
        self.state_each(|this, fact| this.loop_after(repeat, fact))
    }

    fn loop_after(&self, repeat: PartId, fact: &Fact) -> Option<String> {
        match fact {
            Fact::Covers(id, first, last)
                if self.layout.parent(*id) == Some(repeat) && !self.is_text(*id) =>
            {
                let (first, last) = (self.text(first, repeat)?, self.text(last, repeat)?);
                Some(format!(
                    "repeat value in {first}..{last} {{ require value in {} }}",
                    self.names[*id]
                ))
            }
            Fact::DistinctPlaces(ids, members) if ids.last() == Some(&(repeat + 1)) => {
                let at = |tuple: Math, &id: &PartId| {
                    let cell = Math::Whole(id).with(Op::Index, Math::Counter(repeat));
                    tuple.replace(&Math::Field(id), &cell)
                };
                let tuple = ids.iter().fold(Math::Apply(Op::Member, members.clone()), at);
                let tuple = self.text(&tuple, repeat)?;
                let count = self.text(&self.layout.count(repeat)?, repeat)?;
                let (counter, taken) =
                    (&self.names[repeat], format!("taken_{}", self.names[repeat + 1]));
                Some(format!(
                    "let {taken} = set(); repeat {counter} in 1..{count} {{ require {tuple} not in {taken}; add {tuple} to {taken} }}"
                ))
            }
            Fact::Somewhere(row, condition) if *row == repeat => {
                let Shape::Repeat { first, .. } = self.layout.parts[repeat].shape else {
                    return None;
                };
                let cell =
                    Math::Whole(row + 1).with(Op::Index, Math::Counter(repeat).plus(1 - first));
                let condition =
                    self.text(&condition.replace(&Math::Field(row + 1), &cell), repeat)?;
                let last = self.text(&self.layout.count(repeat)?.plus(first - 1), repeat)?;
                let (counter, met) = (&self.names[repeat], format!("met_{}", self.names[row + 1]));
                Some(format!(
                    "let {met} = 0; repeat {counter} in {first}..{last} {{ set {met} = {met} + ({condition}) }}; require {met} > 0"
                ))
            }
            Fact::Line { grid, is_row, number, is_equal, value }
                if self.layout.parent(self.layout.row_of(*grid).unwrap_or(*grid))
                    == Some(repeat) =>
            {
                let (name, number) = (&self.names[*grid], self.text(number, repeat)?);
                let columns = match self.layout.row_of(*grid) {
                    Some(row) => self.text(&self.layout.count(row)?, repeat)?,
                    None => format!("len({name}[1])"),
                };
                let rows = self.text(&self.layout.count(repeat)?, repeat)?;
                let (length, cell) = match is_row {
                    true => (columns, format!("{name}[{number}][at]")),
                    false => (rows, format!("{name}[at][{number}]")),
                };
                let (sign, value) =
                    (if *is_equal { "==" } else { "!=" }, self.text(value, repeat)?);
                Some(format!("repeat at in 1..{length} {{ require {cell} {sign} {value} }}"))
            }
            _ => None,
        }
    }

    pub(super) fn keep_apart(
        &mut self,
        repeat: PartId,
        before: &mut Vec<String>,
        body: &mut Vec<String>,
    ) {
        let groups = self.state_each(|this, fact| match fact {
            Fact::Apart(ids) if this.layout.parent(ids[0]) == Some(repeat) => Some(ids.clone()),
            _ => None,
        });
        for ids in groups {
            let taken = format!("taken_{}", self.names[ids[0]]);
            before.push(format!("let {taken} = set()"));
            for name in ids.iter().map(|&id| &self.names[id]) {
                body.extend([
                    format!("require {name} not in {taken}"),
                    format!("add {name} to {taken}"),
                ]);
            }
        }
    }

    pub(super) fn keep_in_order(
        &mut self,
        repeat: PartId,
        before: &mut Vec<String>,
        body: &mut Vec<String>,
    ) {
        for id in self.layout.children(Some(repeat)) {
            let gap = i128::from(self.has(id, Trait::Distinct));
            let orders = self.state_each(|this, fact| match *fact {
                Fact::Is(own, _) if own != id || this.is_text(id) => None,
                Fact::Is(_, Trait::After { earlier, gap }) => Some((">", earlier, gap)),
                Fact::Is(_, Trait::Ascending) => Some((">", id, gap)),
                Fact::Is(_, Trait::Descending) => Some(("<", id, gap)),
                Fact::Is(_, Trait::Varied) => Some(("!", id, 0)),
                _ => None,
            });
            for (sign, earlier, gap) in orders {
                if earlier == id && sign != "!" && gap > 0 {
                    self.state_trait(id, Trait::Distinct);
                }
                let (name, last, (low, high)) =
                    (&self.names[id], &self.names[earlier], self.bounds.hull(id));
                let start = match sign {
                    "<" => high.map_or(i64::MAX.into(), |high| high + 1),
                    _ => low.map_or(i64::MIN.into(), |low| low.saturating_sub(gap.max(1))),
                };
                let relation = match gap {
                    0 => format!("{sign}= last_{last}"),
                    1 => format!("{sign} last_{last}"),
                    _ => format!("{sign}= last_{last}{gap:+}"),
                };
                before.push(format!("let last_{last} = {start}"));
                body.extend([
                    format!("require {name} {relation}"),
                    format!("set last_{last} = {last}"),
                ]);
            }
        }
    }
}
