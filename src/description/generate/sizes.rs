//! Draws the counts and lengths of a case.

use super::shapes::Stretch;
use super::{MANY_CHANCES, Mix, STRICT_REACH, catalogue};
use crate::description::ir::model::{Slot, Var};

/// A count this small is kept whole in a scaled case, since a cost may be exponential in it.
const SMALL_LIMIT: i128 = 32;

/// What bounds the sizes of a case.
#[derive(Clone, Copy, Debug)]
pub(in crate::description) enum Sizing {
    ByScale,
    /// So many to so many tests, each of them by the scale.
    Tests(u64, u64),
    /// As at the limits, but with no count above this.
    Capped(u64),
    /// As at the limits, but with each count at this power of its own.
    Scaled(f64),
}

impl Mix {
    /// What a scaled case makes of a limit.
    pub fn scaled(&self, limit: i128) -> i128 {
        match self.sizing {
            Sizing::Scaled(power) if limit > SMALL_LIMIT => {
                (limit as f64).powf(power).round() as i128
            }
            _ => limit,
        }
    }

    pub fn size(
        &mut self,
        slot: Slot,
        var: &Var,
        (low, high): (i128, i128),
        progress: (usize, usize),
    ) -> i128 {
        if let Some(size) = self.scripted_value(slot, var, (low, high)) {
            return size;
        }
        let top = match self.sizing {
            Sizing::Tests(fewest, most) if self.tests.is_some_and(|tests| tests.count == slot) => {
                let count = self.between((fewest.into(), most.into()));
                return count.clamp(low, high);
            }
            Sizing::Capped(cap) => cap.into(),
            Sizing::Scaled(_) => self.scaled(var.hull.1),
            _ if self.scale.is_limit() => high,
            _ => return self.modest_size(slot, var, (low, high)),
        };
        let range = (low, top.clamp(low, high));
        self.by_pattern(slot, var, range, progress)
            .unwrap_or_else(|| self.extreme_size(slot, var, range))
    }

    fn extreme_size(&mut self, slot: Slot, var: &Var, (low, high): (i128, i128)) -> i128 {
        // The first size is most often what the others are measured against.
        let leads = self.recent.last_size.is_none() && !var.counts_tests && self.one_in(2);
        let drawn =
            if self.common.is_full || leads { Stretch::Most } else { self.draw(catalogue::SIZES) };
        let size = match *self.fields[slot].stretch.get_or_insert(drawn) {
            Stretch::Most => high,
            Stretch::NearlyMost => high - self.between((1, 2)),
            Stretch::Half => high / 2,
            Stretch::Root => high.max(0).isqrt() * self.between((1, 3)),
            Stretch::Anywhere => self.between((low, high)),
            Stretch::NearlyLeast => low + self.spread_value((1, (high - low).clamp(1, 100))),
            Stretch::Least => low,
        };
        *self.recent.last_size.insert(size.clamp(low, high))
    }

    fn modest_size(&mut self, slot: Slot, var: &Var, (low, high): (i128, i128)) -> i128 {
        let reach = i128::from(self.scale.reach());
        let reach = match self.common.subject_reach {
            Some(_) if var.counts_chances && matches!(self.sizing, Sizing::ByScale) => {
                let most = (reach * self.any(&[3, 5, 8])).min(MANY_CHANCES.into());
                let top = high.min(low.saturating_add(most));
                return top - self.between((0, (top - low) / 2));
            }
            subject => subject.map_or(reach, i128::from),
        };
        let follows = var.high.constant().is_none() && self.scale.reach() > STRICT_REACH;
        // A graph with few vertices is small however many edges it has.
        let pairs =
            self.recent.last_size.filter(|_| self.edge_counts.contains(&slot) && self.one_in(2));
        let reach = match pairs.map(|vertices| vertices.saturating_mul(vertices - 1) / 2) {
            Some(pairs) if reach <= i128::from(MANY_CHANCES) / 4 => {
                pairs.min(reach * reach).max(reach)
            }
            _ if follows && self.one_in(4) => reach.saturating_mul(reach) / 2,
            _ => reach,
        };
        let top = high.min(low.saturating_add(reach.max(self.wild.into())));
        let size = match (self.recent.last_size, self.below(8)) {
            (Some(last), _) if self.common.equal_sizes && (low..=top).contains(&last) => last,
            (_, 0) if top - low >= 12 => {
                let power = 1i128 << self.between((2, top.max(4).ilog2().into()));
                (power + self.between((-1, 1))).clamp(low, top)
            }
            (_, 0..=2) => top - self.between((0, (top - low) / 4)),
            // One size far below the others: a narrow grid, a short pattern, a dense graph.
            (Some(_), 3) if top - low >= 12 => self.spread_value((low, top)),
            _ => self.between((low, top)),
        };
        self.recent.last_size = Some(size);
        size
    }
}
