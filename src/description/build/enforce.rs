//! Meets the conditions that no nearby value would: membership, a sequence's property, and the
//! count or sum of a row or a column.

use super::solve::Knob;
use super::{Builder, Built, Stuck};
use crate::description::ir::effect::{Action, Effect};
use crate::description::ir::model::{Formula, Measure, Membership, Sequence, Slot};

impl<'a> Builder<'a> {
    /// A field's part of some member of the set that it must be in.
    pub(super) fn member_part(
        &mut self,
        slot: Slot,
        membership: Membership,
        range: (i128, i128),
    ) -> Built<i128> {
        self.mix.stray();
        let wish = self.mix.by_pattern(slot, &self.model.vars[slot], range, self.progress);
        let is_member = |&it: &i128| self.machine.stores.get(membership.store, &vec![it]).is_some();
        if let Some(wish) = wish.filter(is_member) {
            return Ok(wish);
        }
        let members = self.machine.stores.members(membership.store);
        if membership.is_first && !members.is_empty() {
            self.member = match self.mix.below(4) {
                0 => members.len() - 1,
                _ => self.mix.below(members.len()),
            };
        }
        let part = members.get(self.member).and_then(|member| member.get(membership.part));
        part.copied().ok_or(Stuck::Unmet(self.model.vars[slot].at))
    }

    /// Gives the sequence that has just been written its property.
    pub(super) fn enforce(&mut self, sequence: &'a Sequence, is_fresh: bool) -> Built {
        let is_lacking = |this: &Self| this.machine.lack(sequence).is_some();
        // A string with no brackets balances, but tests nothing.
        if sequence.property.is_some() && ((is_fresh && sequence.is_text()) || is_lacking(self)) {
            self.mix.stray();
            self.machine.supply(sequence, is_fresh, &mut |count| self.mix.below(count));
            if is_lacking(self) && self.unsettled.is_none() {
                return Err(Stuck::Unmet(self.model.vars[sequence.head].at));
            }
            // What its passes checked or added up was of the values before the change.
            if !sequence.is_text() {
                self.unsettled = Some(self.model.vars[sequence.head].at);
            }
        }
        Ok(())
    }

    pub(super) fn effect(&mut self, effect: &'a Effect) -> Built {
        if matches!(effect.action, Action::Gauge(..)) {
            self.gauges.retain(|gauge| gauge.slot != effect.slot);
            self.gauges.push(effect);
        }
        self.machine.apply(effect).or(Err(Stuck::Unmet(effect.at)))
    }

    /// Changes a row or a column that a condition measures, so that it holds.
    pub(super) fn level(&mut self, condition: &'a Formula) -> bool {
        let vars = condition.expr.vars();
        let gauges: Vec<&Effect> =
            self.gauges.iter().copied().filter(|gauge| vars.contains(&gauge.slot)).collect();
        let levelled = gauges.into_iter().any(|gauge| self.level_line(gauge, condition).is_some());
        if levelled {
            self.mix.stray();
            self.unsettled = Some(condition.at);
        }
        levelled
    }

    fn level_line(&mut self, gauge: &Effect, condition: &Formula) -> Option<()> {
        let Action::Gauge(line, measure) = &gauge.action else { return None };
        let mut cells = self.machine.cells_of(line).ok()?;
        let (low, high) = self.cell_range(self.model.leaf(line.table)?, line.table);
        let worth = |value: i128| match measure {
            Measure::Count(wanted) => i128::from(wanted.contains(&value)),
            _ => value,
        };
        let (least, most) = match measure {
            Measure::Count(wanted) => {
                ((low..=high).find(|value| !wanted.contains(value))?, wanted[0])
            }
            _ => (low, high),
        };
        let (now, count) = (self.machine.values[gauge.slot], cells.len() as i128);
        let reach = (worth(least).saturating_mul(count), worth(most).saturating_mul(count));
        let target = self.solve(&Knob::Var(gauge.slot), now, reach, &[&condition.expr]);
        self.machine.values[gauge.slot] = target.unwrap_or(now);
        let mut owed = target? - now;
        (1..cells.len()).rev().for_each(|last| cells.swap(last, self.mix.below(last + 1)));
        let number = self.machine.value(&line.number).ok()? as usize;
        let first_row = self.machine.cell_at(line.table, 1, 1).ok()?;
        let later = (self.machine.tape[first_row - 1] as usize).saturating_sub(number);
        // Trading with later columns first keeps what each row has.
        for &at in cells.iter().filter(|_| line.is_column) {
            let tape = &mut self.machine.tape;
            let gain = |other: usize| worth(tape[other]) - worth(tape[at]);
            let helps = |other: &usize| {
                gain(*other).signum() == owed.signum() && gain(*other).abs() <= owed.abs()
            };
            if owed != 0
                && let Some(other) = (at + 1..=at + later).find(helps)
            {
                owed -= gain(other);
                tape.swap(at, other);
            }
        }
        for at in cells {
            let before = self.machine.tape[at];
            self.machine.tape[at] = match measure {
                Measure::Count(_) if owed > 0 && worth(before) == 0 => most,
                Measure::Count(_) if owed < 0 && worth(before) == 1 => least,
                Measure::Count(_) => before,
                _ => before.saturating_add(owed).clamp(low, high),
            };
            owed -= worth(self.machine.tape[at]) - worth(before);
        }
        Some(())
    }
}
