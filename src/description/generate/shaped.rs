//! The values that a recipe gives a field, by its pattern or its shape.

use super::Mix;
use super::shapes::ValueShape;
use crate::description::ir::model::{Slot, Var};
use crate::engine::search::pattern::{Pattern, Place};

/// A field's patterns, and how far they have come.
#[derive(Default)]
pub(super) struct Track {
    /// The recipe's own, and then that of the shape.
    pub patterns: Vec<Pattern>,
    /// For an item of a table, the row that is being made and how many there are.
    pub row: Option<(usize, usize)>,
    /// Those of the sequence in hand, once it has begun.
    pub ranks: Option<(i128, i128)>,
    pub previous: Option<i128>,
}

/// A range that moves with the pass is taken at its widest.
fn widest(var: &Var, (low, high): (i128, i128), passes: usize) -> (i128, i128) {
    let grows = var.high.constant().is_none() && high - low < 2;
    if grows { (low, var.hull.1.min(low + passes as i128).max(low)) } else { (low, high) }
}

impl Mix {
    /// The value that a field's patterns give one of its passes, if they give any.
    pub fn by_pattern(
        &mut self,
        slot: Slot,
        var: &Var,
        range: (i128, i128),
        (pass, passes): (usize, usize),
    ) -> Option<i128> {
        if self.fields[slot].track.patterns.is_empty() || self.wild {
            return None;
        }
        // A value that stands alone is measured against the input's sizes.
        let alone = self.is_lone(var).then_some((0, self.largest_count as usize));
        let (pass, passes) = alone.unwrap_or((pass, passes.max(1)));
        let track = &mut self.fields[slot].track;
        let (row, rows) = track.row.unwrap_or((0, 1));
        let (position, count) = ((row * passes + pass) as i128, (rows * passes) as i128);
        let (low, high) = widest(var, range, passes);
        let ranks = track
            .ranks
            .filter(|_| pass > 0)
            .unwrap_or((if low < 0 { 1.min(high) } else { low }, high));
        let place = Place {
            position,
            count,
            side: if track.row.is_some() { passes as i128 } else { count.isqrt() },
            is_table: track.row.is_some(),
            range,
            ranks,
            previous: track.previous.filter(|_| position > 0).unwrap_or(ranks.0),
            neighbour: self.neighbour,
            salt: self.salt.rotate_left(slot as u32 * 7),
        };
        (track.ranks, track.previous) =
            (Some(ranks), track.patterns.iter().find_map(|it| it.value(&place)));
        track.previous
    }

    /// The same for a sequence that is no field of its own: the kinds of a choice, or a tree's parents.
    pub(super) fn number_by_pattern(
        &mut self,
        slot: Slot,
        range: (i128, i128),
        (pass, passes): (usize, usize),
    ) -> Option<i128> {
        let (track, count) = (&mut self.fields[slot].track, passes.max(1) as i128);
        let place = Place {
            position: pass as i128,
            count,
            side: count.isqrt(),
            is_table: false,
            range,
            ranks: (0, range.1.max(count - 1)),
            previous: track.previous.unwrap_or(0),
            neighbour: self.neighbour,
            salt: self.salt.rotate_left(slot as u32 * 7),
        };
        track.previous = track.patterns.first()?.value(&place);
        track.previous
    }

    pub(super) fn has_pattern(&self, slot: Slot) -> bool {
        !self.fields[slot].track.patterns.is_empty()
    }

    /// A value in place of a patterned one that is taken, if so many fit close to it.
    pub fn near_pattern(
        &mut self,
        slot: Slot,
        taken: i128,
        (low, high): (i128, i128),
        passes: usize,
    ) -> Option<i128> {
        let radius = 4 * passes as i128;
        ((self.fields[slot].values.is_some() || self.has_pattern(slot))
            && !self.wild
            && high - low >= 16 * radius)
            .then(|| self.between((low.max(taken - radius), high.min(taken + radius))))
    }

    /// The value that the recipe or a planted shape has for a field's pass, if it has one.
    pub(super) fn patterned(
        &mut self,
        slot: Slot,
        var: &Var,
        (low, high): (i128, i128),
        (pass, passes): (usize, usize),
    ) -> Option<i128> {
        if self.wild {
            return None;
        }
        // A lone number may drive the running time as much as a count.
        let may_drive = self.is_lone(var) && var.high.constant().is_some();
        let high = if may_drive { self.scaled(high).max(low) } else { high };
        if let Some(value) = self.by_pattern(slot, var, (low, high), (pass, passes)) {
            return Some(value);
        }
        if self.fields[slot].values.is_some_and(ValueShape::is_style) {
            return Some(self.in_style(slot, var, (low, high), (pass, passes)));
        }
        if let Some(shape) =
            self.fields[slot].values.filter(|_| self.fields[slot].planted.is_empty())
        {
            self.fields[slot].planted =
                self.column(shape, widest(var, (low, high), passes), passes.max(1));
        }
        match self.fields[slot].planted.get(pass) {
            Some(value) => Some((*value).clamp(low, high)),
            None => self.fields[slot].values.map(|_| self.between((low, high))),
        }
    }
}
