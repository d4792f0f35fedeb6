//! Sets a layout's parts out as lines and blocks, each condition right after what it needs.

use std::collections::BTreeSet;

use super::Writer;
use super::bounds::{End, inequalities, latest};
use super::item::Item;
use crate::statement::doubt::Doubt;
use crate::statement::facts::{Fact, Trait};
use crate::statement::layout::{PartId, Shape};
use crate::statement::math::{Math, Op, quoted};

/// How many passes a repeat may have that nothing counts.
const UNCOUNTED_PASSES: &str = "1..20";
const SHORT_LINE: usize = 80;

fn braced(head: &str, body: Vec<String>) -> Vec<String> {
    match &body[..] {
        [only] if head.len() + only.len() < SHORT_LINE => vec![format!("{head}{{ {only} }}")],
        _ => {
            let inner = body.into_iter().map(|line| format!("  {line}"));
            std::iter::once(format!("{head}{{")).chain(inner).chain(["}".to_owned()]).collect()
        }
    }
}

/// The conditions as one.
pub(super) fn all_of(conditions: &[String]) -> String {
    let bracketed = |condition: &String| match conditions.len() > 1 && condition.contains(" or ") {
        true => format!("({condition})"),
        false => condition.clone(),
    };
    conditions.iter().map(bracketed).collect::<Vec<_>>().join(" and ")
}

impl Writer<'_> {
    pub(super) fn block(&mut self, parent: Option<PartId>) -> Vec<String> {
        let (mut lines, mut items, mut checks) = (Vec::new(), Vec::new(), Vec::new());
        let children = self.layout.children(parent);
        for &id in &children {
            let is_item = self.layout.end(id) == id + 1 || self.layout.is_row(id);
            if is_item {
                items.push(match self.derivation(id) {
                    Some((order, item)) => {
                        lines.push(order);
                        item
                    }
                    None => self.line_item(id),
                });
                checks.extend(self.variety(id));
            }
            checks.extend(self.loops_after(id));
            if !items.is_empty()
                && (!is_item || self.layout.parts[id].ends_line || children.last() == Some(&id))
            {
                lines.push(std::mem::take(&mut items).join(", "));
                lines.append(&mut checks);
            }
            if !is_item {
                lines.extend(self.lines_of(id));
                lines.append(&mut checks);
            }
            if items.is_empty() {
                let required = self.take_conditions(id, parent);
                lines.extend(required.into_iter().map(|condition| format!("require {condition}")));
            }
        }
        lines
    }

    /// The conditions that can be written in `block` once `id` has been, and in no block around it.
    pub(super) fn take_conditions(&mut self, id: PartId, block: Option<PartId>) -> Vec<String> {
        let layout = self.layout;
        let mut taken = Vec::new();
        for condition in std::mem::take(&mut self.conditions) {
            let is_due = latest(layout, &condition.math).is_none_or(|last| last < layout.end(id))
                && self.home(&condition.math) == block;
            match is_due.then(|| self.text(&condition.math, id)).flatten() {
                Some(_)
                    if latest(layout, &condition.math).is_none()
                        || self.bounds.ensure(&condition.math) => {}
                Some(text) => taken.push(text),
                None => self.conditions.push(condition),
            }
        }
        taken
    }

    /// The innermost block that a formula needs to be in.
    fn home(&self, math: &Math) -> Option<PartId> {
        let layout = self.layout;
        match math {
            Math::Field(id) => layout.parent(*id),
            Math::Counter(block) | Math::Size(block) | Math::Stock(block) => Some(*block),
            Math::Over(repeat, ..) => layout.parent(*repeat),
            Math::Taken(branch) => layout.parent(layout.repeats_around(*branch).next()?),
            Math::Whole(id) => {
                let mut arrays = layout.around(*id).take_while(|&outer| {
                    layout.end(outer) == id + 1 && layout.children(Some(outer)).len() == 1
                });
                layout.parent(arrays.by_ref().take(2).last().unwrap_or(*id))
            }
            _ => math.parts().iter().filter_map(|part| self.home(part)).max(),
        }
    }

    /// A field's item. The conditions that its bounds state are then done with.
    pub(super) fn bounded_item(&mut self, id: PartId) -> Item {
        let item = self.item(id);
        let is_stated = |math: &Math| {
            let all = inequalities(math);
            let compares_text = self.is_text(id) && math.parts().contains(&Math::Field(id));
            let is_own = |own: &super::bounds::Inequality| {
                own.bounded(self.layout).is_some_and(|(field, _)| field == id)
            };
            !all.is_empty()
                && all.iter().all(is_own)
                && !compares_text
                && self.text(math, id).is_some()
        };
        self.conditions =
            self.conditions.iter().filter(|own| !is_stated(&own.math)).cloned().collect();
        item
    }

    pub(super) fn count(&mut self, repeat: PartId) -> String {
        let Shape::Repeat { first, .. } = self.layout.parts[repeat].shape else {
            return String::new();
        };
        let Some(count) = self.layout.count(repeat) else {
            self.guesses.push(Doubt::guess("the number of test cases", UNCOUNTED_PASSES));
            return UNCOUNTED_PASSES.to_owned();
        };
        let text = |math: &Math| self.text(math, repeat).unwrap_or_default();
        let has_counter = self.counted.borrow().contains(&repeat);
        match has_counter {
            true => format!("{} in {first}..{}", self.names[repeat], text(&count.plus(first - 1))),
            false => text(&count),
        }
    }

    fn line_item(&mut self, id: PartId) -> String {
        if let Shape::Literal(text) = &self.layout.parts[id].shape {
            return if text.parse::<i64>().is_ok_and(|number| number.to_string() == *text) {
                text.clone()
            } else {
                quoted(text)
            };
        }
        let Some(field) = self.layout.sole_field(id) else {
            let item = self.bounded_item(id);
            return format!("{}: {}", self.names[id], item.text());
        };
        let item = self.bounded_item(field);
        let conditions = self.take_conditions(field, Some(id));
        let parents = self.parents.filter(|(own, _)| *own == field);
        let flags = parents.map_or_else(|| self.state_flags(field), |(_, root)| root.flag());
        let (name, count) = (self.names[field].clone(), self.count(id));
        match item {
            Item::Range(low, high)
                if flags == ", distinct"
                    && conditions.is_empty()
                    && (low == "1" && high == count
                        || low == "0" && high == format!("{count}-1")) =>
            {
                format!("{name}: permutation({count}{})", if low == "0" { ", from 0" } else { "" })
            }
            _ if conditions.is_empty() => format!("{name}: array({count}, {}{flags})", item.text()),
            _ => {
                let all = all_of(&conditions);
                format!(
                    "{name}: array({count}, {}: {} where {all}{flags})",
                    self.element_name(),
                    item.text()
                )
            }
        }
    }

    fn lines_of(&mut self, id: PartId) -> Vec<String> {
        match self.layout.parts[id].shape {
            Shape::Choice => {
                let branches = self
                    .layout
                    .children(Some(id))
                    .into_iter()
                    .flat_map(|branch| self.lines_of(branch));
                let inner: Vec<_> = branches.map(|line| format!("  {line}")).collect();
                [vec!["one of {".to_owned()], inner, vec!["}".to_owned()]].concat()
            }
            Shape::Branch => match [self.block(Some(id)), self.update_state(id)].concat() {
                lines if lines.len() == 1 => lines,
                lines if lines.iter().all(|line| !line.contains('{')) => {
                    vec![format!("{{ {} }}", lines.join("; "))]
                }
                lines => braced("", lines),
            },
            _ => self
                .graph_line(id)
                .or_else(|| self.polygon_line(id))
                .or_else(|| self.table_line(id))
                .map_or_else(|| self.repeat_lines(id), |line| vec![line]),
        }
    }

    /// A `grid` or a `matrix`, if nothing is said of single rows.
    fn table_line(&mut self, repeat: PartId) -> Option<String> {
        let [inner] = self.layout.children(Some(repeat))[..] else { return None };
        let field = if self.layout.is_row(inner) {
            inner + 1
        } else {
            Some(inner).filter(|&id| self.is_text(id))?
        };
        let lengths = [End::Low, End::High].map(|end| self.bounds.of(field, end, &|_| true));
        let sizes = if field == inner {
            lengths.concat().into_iter().map(|(bound, _)| bound).collect()
        } else {
            vec![self.layout.count(inner)?]
        };
        let is_fixed = field != inner
            || (lengths[0].len() == 1 && lengths[0] == lengths[1])
            || (sizes.is_empty() && !self.seen[field].length_is.is_empty());
        let is_of_rows = |math: &Math| {
            let is_bound = inequalities(math)
                .iter()
                .any(|own| own.bounded(self.layout).is_some_and(|(id, _)| id == field));
            let parts = math.all();
            let counts_rows = parts.iter().any(|part| match part {
                Math::Over(own, op, _) if *own == repeat => *op != Op::Count,
                // The length of a grid is that of its columns.
                Math::Over(..) => part.all().contains(&&Math::Field(field).under(Op::Len)),
                _ => matches!(part, Math::Counter(_)),
            });
            counts_rows && parts.contains(&&Math::Field(field))
                || (!is_bound && self.home(math) >= Some(repeat) && self.home(math) <= Some(inner))
        };
        let is_plain = self.flags(field).is_empty()
            && ![Trait::Varied, Trait::Balanced].into_iter().any(|own| self.has(field, own));
        let is_steady = sizes.iter().all(|size| latest(self.layout, size) < Some(repeat));
        if !is_fixed
            || !is_plain
            || !is_steady
            || self.layout.count(repeat).is_none()
            || self.conditions.iter().any(|own| is_of_rows(&own.math))
        {
            return None;
        }
        let (item, rows) = (self.bounded_item(field), self.count(repeat));
        let table = match item {
            Item::Text { length, alphabet, .. } if field == inner => {
                format!("grid({rows}, {length}, {alphabet}{})", self.table_flags(field))
            }
            _ if field == inner => {
                return Some(format!("repeat {rows} {{ {}: {} }}", self.names[field], item.text()));
            }
            _ => format!(
                "matrix({rows}, {}, {}{})",
                self.count(inner),
                item.text(),
                self.table_flags(field)
            ),
        };
        Some(format!("{}: {table}", self.names[field]))
    }

    fn table_flags(&mut self, field: PartId) -> String {
        let flag = |this: &Self, fact: &Fact| match fact {
            Fact::Is(id, Trait::DistinctCells) if *id == field => Some(", distinct".to_owned()),
            Fact::Is(id, Trait::Symmetric) if *id == field => Some(", symmetric".to_owned()),
            Fact::Diagonal(id, value) if *id == field && this.is_text(field) => {
                Some(format!(", diagonal({})", quoted(value)))
            }
            Fact::Diagonal(id, value) if *id == field => Some(format!(", diagonal({value})")),
            _ => None,
        };
        self.state_each(flag).into_iter().collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn repeat_lines(&mut self, repeat: PartId) -> Vec<String> {
        let is_own = |id: &PartId| self.layout.repeats_around(*id).next() == Some(repeat);
        let inner = (repeat + 1..self.layout.end(repeat)).filter(is_own);
        let mut before = self.start_state(&inner.collect::<Vec<_>>());
        let mut body = self.block(Some(repeat));
        self.keep_apart(repeat, &mut before, &mut body);
        self.keep_in_order(repeat, &mut before, &mut body);
        before.extend(braced(&format!("repeat {} ", self.count(repeat)), body));
        before
    }
}
