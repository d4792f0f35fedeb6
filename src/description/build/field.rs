//! Writes one field: draws or takes a wish, and moves it until it fits.

use super::solve::Knob;
use super::{Builder, Built, Stuck};
use crate::description::ir::expr::Expr;
use crate::description::ir::model::{Node, Role, Slot, Sorting};

impl<'a> Builder<'a> {
    pub(super) fn field(&mut self, slot: Slot, rest: &'a [Node]) -> Built {
        let var = &self.model.vars[slot];
        let drafted = self.drafted();
        let (low, high) = self.range(slot)?;
        let mut value = match drafted {
            Some(wish) => wish.clamp(low, high),
            None => match var.membership {
                Some(membership) => {
                    self.member_part(slot, membership, (low, high))?.clamp(low, high)
                }
                None => self.draw(slot, (low, high), rest),
            },
        };
        if !var.guides.is_empty() {
            value = self.guided(
                slot,
                value,
                (low, high),
                drafted.is_none() && !var.spends && !self.mix.is_scripted(),
            )?;
        }
        if drafted.is_none() {
            self.mix.remember(var, value);
        }
        self.lows[slot] = low;
        self.machine.push(slot, value);
        Ok(())
    }

    /// A field's range, which is not empty. The item before narrows it in a sorted array whose
    /// items cannot change places.
    pub(super) fn range(&self, slot: Slot) -> Built<(i128, i128)> {
        let var = &self.model.vars[slot];
        let (mut low, mut high) = self.machine.range(slot).or(Err(Stuck::Unmet(var.at)))?;
        if let Some(sequence) = var.within.map(|id| &self.model.sequences[id])
            && let Some(order) = sequence.order
            && !sequence.uniform
            && var.is_number()
            && self.machine.tape.len() > self.machine.places[sequence.head] + 1
        {
            let (before, gap) = (self.machine.values[slot], i128::from(sequence.distinct));
            match order {
                Sorting::Ascending => low = low.max(before + gap),
                Sorting::Descending => high = high.min(before - gap),
            }
        }
        if low <= high { Ok((low, high)) } else { Err(Stuck::Unmet(var.at)) }
    }

    fn draw(&mut self, slot: Slot, range: (i128, i128), rest: &'a [Node]) -> i128 {
        let var = &self.model.vars[slot];
        let wish = match var.role {
            Role::Size => self.mix.size(slot, var, range, self.progress),
            _ => self.mix.value(slot, var, range, self.progress),
        };
        if var.spends { self.affordable(slot, range.0, wish, rest) } else { wish }
    }

    /// A value that meets the field's guides: the wish, a fresh draw, or one near the wish.
    fn guided(
        &mut self,
        slot: Slot,
        wish: i128,
        range: (i128, i128),
        redraws: bool,
    ) -> Built<i128> {
        let var = &self.model.vars[slot];
        let mut value = wish;
        for _ in 0..if redraws { 3 } else { 1 } {
            self.machine.values[slot] = value;
            let Some(broken) = var.guides.iter().find(|guide| !self.machine.holds(&guide.expr))
            else {
                return Ok(value);
            };
            let collides = matches!(broken.expr, Expr::Fresh(_));
            if collides
                && redraws
                && let Some(near) = self.mix.near_pattern(slot, wish, range, self.progress.1)
            {
                value = near;
                continue;
            }
            self.collisions += usize::from(collides);
            if redraws {
                value = self.mix.value(slot, var, range, self.progress);
            }
        }
        let guides: Vec<&Expr> = var.guides.iter().map(|guide| &guide.expr).collect();
        self.solve(&Knob::Var(slot), wish, range, &guides).ok_or_else(|| {
            self.machine.values[slot] = wish;
            let broken = var.guides.iter().find(|guide| !self.machine.holds(&guide.expr));
            Stuck::Unmet(broken.map_or(var.at, |guide| guide.at))
        })
    }
}
