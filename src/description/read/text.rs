//! Reads strings and patterns, letter by letter.

use std::ops::Range;

use super::flaw::{Cause, Flaw, Wanted};
use super::{Read, Reader};
use crate::description::ir::model::{Kind, MAX_VALUES, Sequence, Slot};
use crate::description::ir::pattern::Pattern;

impl<'m> Reader<'m, '_> {
    pub(super) fn text(
        &mut self,
        sequence: &'m Sequence,
        least: i128,
        most: i128,
    ) -> Read<'m, usize> {
        if most == 0 || (least == 0 && self.may_be_empty()) {
            return Ok(0);
        }
        self.token(Wanted::Var(sequence.head))?;
        self.letters(sequence, self.last..self.cursor.at)
    }

    pub(super) fn may_be_empty(&self) -> bool {
        if self.cursor.by_line { self.cursor.is_at_line_end() } else { self.cursor.is_at_end() }
    }

    pub(super) fn letters(&mut self, sequence: &Sequence, span: Range<usize>) -> Read<'m, usize> {
        let Some(slot) = self.model.sole_field(sequence) else { return Ok(0) };
        let Kind::Letter(alphabet) = &self.model.vars[slot].kind else { return Ok(0) };
        let before = self.machine.tape.len();
        // A derived string's letters have a range each, which `check_derived` sees to.
        let last = match self.model.vars[slot].low.constant() {
            Some(_) => self.defined(self.model.vars[slot].at, self.machine.range(slot))?.1,
            None => i128::MAX,
        };
        self.machine.charge(span.len());
        for (offset, letter) in self.cursor.text[span.clone()].char_indices() {
            let at = span.start + offset;
            let letter = if letter.is_whitespace() { ' ' } else { letter };
            let rank = alphabet
                .rank(letter)
                .filter(|&rank| rank <= last)
                .ok_or(Flaw { at, cause: Cause::ForeignLetter(slot, letter) })?;
            self.machine.tape.push(rank);
            if self.machine.tape.len() > MAX_VALUES {
                return Err(self.flaw(Cause::TooLarge));
            }
        }
        Ok(self.machine.tape.len() - before)
    }

    pub(super) fn pattern(&mut self, sequence: &'m Sequence, pattern: &Pattern) -> Read<'m, usize> {
        let (start, mut raw) = (self.machine.tape.len(), self.cursor);
        let Some(space) = pattern.space else {
            return self.text(sequence, pattern.lengths().0.into(), i128::MAX);
        };
        if pattern.lengths().0 == 0 && self.may_be_empty() {
            return Ok(0);
        }
        if let Some(span) = self.cursor.rest_of_line() {
            self.last = span.start;
            self.letters(sequence, span)?;
        }
        // Stray spaces are dropped unless the pattern wants them.
        if self.machine.breach(sequence).is_some() {
            let mut letters = self.machine.tape.split_off(start);
            letters.dedup_by(|a, b| *a == space && *b == space);
            self.machine.tape.extend(letters);
        }
        if self.machine.breach(sequence).is_some() {
            self.machine.tape.truncate(start);
            self.letters(sequence, raw.raw_rest_of_line())?;
            self.cursor = raw;
        }
        Ok(self.machine.tape.len() - start)
    }

    /// Checks the letters of a string that is worked out from others.
    pub(super) fn check_derived(
        &mut self,
        sequence: &'m Sequence,
        slot: Slot,
        count: usize,
    ) -> Read<'m> {
        let first = self.defined(sequence.count.at, self.machine.first_count(sequence))?;
        for pass in 0..count {
            self.begin_pass(sequence, first, pass);
            let letter = self.machine.tape[self.machine.places[sequence.head] + 1 + pass];
            let range = self.range_around(slot, letter);
            if range.as_ref().ok() != Some(&(letter, letter)) {
                let at = self.start_of_pass(sequence, self.cursor, pass);
                return Err(Flaw { at, cause: Cause::Breach(slot, "letter is not") });
            }
        }
        Ok(())
    }
}
