//! Reads and validates an input, leniently as to how it is laid out.

mod cursor;
mod flaw;
mod hidden;
mod text;

use self::cursor::{BadNumber, Cursor};
use self::flaw::{Cause, Flaw, Wanted};
use super::eval::machine::Machine;
use super::ir::MAX_STEPS;
use super::ir::expr::Fault;
use super::ir::model::{
    BlockId, Choice, Formula, Kind, Layout, MAX_VALUES, Model, Node, Sequence, SequenceId, Slot,
    TOP,
};
use super::print::field_text;
use super::syntax::Span;
use crate::Error;

/// Reads line by line, and if that fails as a stream of tokens.
pub(super) fn read(model: &Model, text: &str) -> Result<Vec<i128>, Error> {
    let by_line = match attempt(model, text, true, &[]) {
        Ok(tape) => return Ok(tape),
        Err(flaw) if matches!(flaw.cause, Cause::TooLarge) => return Err(flaw.explain(model, text)),
        Err(flaw) => flaw,
    };
    attempt(model, text, false, &[]).map_err(|by_token| {
        // After a short line, later tokens are taken for what they are not.
        let line_is_short = matches!(by_line.cause, Cause::Missing(_));
        let telling = by_line.is_layout() && !line_is_short && by_token.at >= by_line.at;
        let flaw = if telling && !matches!(by_token.cause, Cause::InputGoesOn) {
            by_token
        } else {
            by_line
        };
        flaw.explain(model, text)
    })
}

/// What the text that was printed from a tape is read as, if it is valid.
pub(super) fn reread(model: &Model, text: &str, tape: &[i128]) -> Option<Vec<i128>> {
    attempt(model, text, true, tape).ok()
}

/// Whether text starts with the tokens of a terminator.
pub(super) fn starts_with(text: &str, tokens: &[String]) -> bool {
    takes(&mut Cursor::new(text, false), tokens)
}

fn takes(cursor: &mut Cursor, tokens: &[String]) -> bool {
    let text = cursor.text;
    tokens.iter().all(|literal| {
        cursor.token().is_some_and(|token| cursor::is_literal(&text[token], literal))
    })
}

fn attempt<'m>(
    model: &'m Model,
    text: &str,
    by_line: bool,
    known: &[i128],
) -> Result<Vec<i128>, Flaw<'m>> {
    let cursor = Cursor::new(text, by_line);
    let mut reader = Reader {
        model,
        machine: Machine::new(model),
        cursor,
        last: 0,
        abandoned: None,
        search: None,
        known,
    };
    reader.block(TOP)?;
    if !reader.cursor.is_at_end() {
        let at = reader.cursor.next_start();
        let abandoned = reader.abandoned.filter(|flaw| flaw.at >= at);
        return Err(abandoned.unwrap_or(Flaw { at, cause: Cause::InputGoesOn }));
    }
    Ok(reader.machine.tape)
}

struct Reader<'m, 't> {
    model: &'m Model,
    machine: Machine<'m>,
    cursor: Cursor<'t>,
    /// Where the latest token starts.
    last: usize,
    /// Why the latest repeat without a count went no further.
    abandoned: Option<Flaw<'m>>,
    /// The search for the hidden values of the current block.
    search: Option<hidden::Search>,
    /// The tape that the text was printed from, if any. Its hidden values are tried first.
    known: &'t [i128],
}

type Read<'m, T = ()> = Result<T, Flaw<'m>>;

impl<'m, 't> Reader<'m, 't> {
    fn flaw(&self, cause: Cause<'m>) -> Flaw<'m> {
        Flaw { at: self.last, cause }
    }

    fn defined<T>(&self, at: Span, result: Result<T, Fault>) -> Read<'m, T> {
        result.map_err(|fault| self.flaw(Cause::Undefined(at, fault)))
    }

    fn missing(&self, wanted: Wanted<'m>) -> Flaw<'m> {
        let at = match self.cursor.is_at_end() {
            true => self.cursor.text.trim_end().len().max(self.cursor.at),
            false => self.cursor.next_start(),
        };
        Flaw { at, cause: Cause::Missing(wanted) }
    }

    fn token(&mut self, wanted: Wanted<'m>) -> Read<'m, &'t str> {
        let token = self.cursor.token().ok_or_else(|| self.missing(wanted))?;
        self.last = token.start;
        self.machine.charge(token.len() / 8);
        Ok(&self.cursor.text[token])
    }

    fn block(&mut self, block: BlockId) -> Read<'m> {
        let nodes = &self.model.blocks[block].nodes;
        self.machine.charge(1 + nodes.len());
        if self.machine.steps() > MAX_STEPS || self.machine.tape.len() > MAX_VALUES {
            return Err(self.flaw(Cause::TooLarge));
        }
        let (shown, rest) =
            nodes.split_at(self.model.blocks[block].first_hidden.unwrap_or(nodes.len()));
        shown.iter().try_for_each(|node| self.node(node))?;
        if rest.is_empty() { Ok(()) } else { self.search(rest) }
    }

    fn node(&mut self, node: &'m Node) -> Read<'m> {
        if self.search.is_some() {
            self.guess_for(node);
        }
        match node {
            Node::Field(slot) if self.model.vars[*slot].is_hidden => self.hidden_field(*slot),
            Node::Field(slot) => self.field(*slot),
            Node::Effect(effect) => {
                let applied = self.machine.apply(effect);
                self.defined(effect.at, applied)
            }
            Node::Literal(literal) => {
                match cursor::is_literal(self.token(Wanted::Literal(literal))?, literal) {
                    true => Ok(()),
                    false => Err(self.flaw(Cause::Unexpected(Wanted::Literal(literal)))),
                }
            }
            Node::EndLine if self.cursor.end_line() => Ok(()),
            Node::EndLine => Err(Flaw { at: self.cursor.next_start(), cause: Cause::LineGoesOn }),
            Node::Sequence(id) => self.sequence(*id),
            Node::Choice(choice) => self.choice(choice),
            Node::Set(slot, Formula { expr, at }) => {
                self.machine.values[*slot] = self.defined(*at, self.machine.value(expr))?;
                Ok(())
            }
            Node::Tally(slot, Formula { expr, at }) => {
                let added = self.machine.tally(*slot, expr);
                self.defined(*at, added)
            }
            Node::Note(key, demand) => {
                let noted = self.machine.note(key);
                match (self.defined(self.model.vars[key.repeats].at, noted)?, demand) {
                    (false, Some(at)) => Err(self.flaw(Cause::Repeated(*at))),
                    _ => Ok(()),
                }
            }
            Node::Require(formula) => {
                match self.defined(formula.at, self.machine.value(&formula.expr))? {
                    0 => Err(self.flaw(Cause::Unmet(formula.at, self.values_in(formula)))),
                    _ => Ok(()),
                }
            }
        }
    }

    /// What the variables of a condition stand for, as the end of a sentence.
    fn values_in(&self, formula: &Formula) -> String {
        let mut slots = formula.expr.vars();
        slots.sort_unstable();
        slots.dedup();
        let shown = slots.into_iter().take(4).filter_map(|slot| {
            let var = &self.model.vars[slot];
            let derived = matches!(var.kind, Kind::Tally | Kind::Measure(..));
            let name = var.name.clone().or(derived.then(|| var.at.quote(&self.model.source)))?;
            Some(format!("{name} = {}", field_text(var, self.machine.values[slot])))
        });
        self.machine.charge(32);
        match shown.collect::<Vec<_>>().join(", ") {
            values if values.is_empty() => values,
            values => format!(": {values}"),
        }
    }

    fn field(&mut self, slot: Slot) -> Read<'m> {
        let var = &self.model.vars[slot];
        let wanted = Wanted::Var(slot);
        let value = match &var.kind {
            // Its sequence fills it in.
            Kind::Length => 0,
            Kind::Word(words) => {
                self.machine.charge(words.len());
                let rank = var.rank_of(self.token(wanted)?);
                rank.ok_or_else(|| self.flaw(Cause::Unexpected(wanted)))?
            }
            kind => {
                let decimals =
                    if let Kind::Real { decimals } = kind { Some(*decimals) } else { None };
                let value =
                    cursor::number(self.token(wanted)?, decimals).map_err(|bad| match bad {
                        BadNumber::Malformed => self.flaw(Cause::Unexpected(wanted)),
                        BadNumber::TooPrecise => self.flaw(Cause::TooPrecise(slot)),
                    })?;
                let (low, high) = self.range_around(slot, value)?;
                if value < low || value > high {
                    return Err(self.flaw(Cause::OutOfRange(slot, Box::new((low, high)))));
                }
                value
            }
        };
        self.machine.push(slot, value);
        Ok(())
    }

    /// A field's range, with any hidden cells in it guessed so that it holds the value if it can.
    fn range_around(&mut self, slot: Slot, value: i128) -> Read<'m, (i128, i128)> {
        if self.search.is_some() {
            let _ = self.solving(Some((slot, value)), |machine| {
                machine.range(slot).map(|(low, high)| (low..=high).contains(&value))
            });
        }
        self.defined(self.model.vars[slot].at, self.machine.range(slot))
    }

    fn begin_pass(&mut self, sequence: &Sequence, first: i128, pass: usize) {
        self.machine.count_pass(sequence, first, pass);
        if let Some(search) = &mut self.search {
            search.stopped_at = pass as i128 + 1;
        }
    }

    /// Reads a block, or leaves everything as it was.
    fn try_block(&mut self, block: BlockId) -> Read<'m> {
        let (mark, cursor) = (self.machine.mark(), self.cursor);
        self.block(block).inspect_err(|_| {
            self.machine.charge(self.cursor.at - cursor.at);
            self.machine.back_up(&mark);
            self.cursor = cursor;
        })
    }

    fn choice(&mut self, choice: &'m Choice) -> Read<'m> {
        let start = self.cursor.next_start();
        let mut furthest = match self.cursor.is_at_end() {
            true => self.missing(Wanted::Branch(choice)),
            false => Flaw { at: start, cause: Cause::Unexpected(Wanted::Branch(choice)) },
        };
        self.machine.push(choice.slot, 0);
        for (number, &branch) in (0..).zip(&choice.branches) {
            self.machine.overwrite(choice.slot, number);
            let Err(flaw) = self.try_block(branch) else { return Ok(()) };
            let meant = flaw.at == start && matches!(flaw.cause, Cause::Unmet(..));
            if flaw.at > furthest.at || (meant && furthest.at == start) {
                furthest = flaw;
            } else if matches!(flaw.cause, Cause::TooLarge) {
                return Err(flaw);
            }
        }
        Err(furthest)
    }

    fn sequence(&mut self, id: SequenceId) -> Read<'m> {
        let sequence = &self.model.sequences[id];
        let whole = self.model.vars[sequence.head].at;
        let allowed = match sequence.free {
            Some(length) => self.machine.range(length),
            None => self.machine.value(&sequence.count.expr).map(|count| (count, count)),
        };
        let (least, most) = self.defined(whole, allowed)?;
        if most < 0 {
            return Err(self.flaw(Cause::NegativeCount(whole)));
        }
        if self.model.vars[sequence.head].is_hidden {
            return self.hidden_row(id, most);
        }
        let start = self.cursor;
        self.machine.push(sequence.head, 0);
        let count = match &sequence.layout {
            Layout::Pattern(pattern) => self.pattern(sequence, pattern)?,
            _ if sequence.is_text() => self.text(sequence, least, most)?,
            _ => self.passes(sequence, least, most)?,
        };
        if !matches!(sequence.layout, Layout::Pattern(_))
            && !(least..=most).contains(&(count as i128))
        {
            return Err(
                self.flaw(Cause::WrongLength(sequence.head, Box::new((count, least, most))))
            );
        }
        for slot in [Some(sequence.head), sequence.free].into_iter().flatten() {
            self.machine.overwrite(slot, count as i128);
        }
        let is_derived = |slot: &Slot| {
            sequence.is_text() && self.model.vars[*slot].low == self.model.vars[*slot].high
        };
        if let Some(slot) = self.model.sole_field(sequence).filter(is_derived) {
            self.check_derived(sequence, slot, count)?;
        }
        if let Some(breach) = self.machine.breach(sequence).or_else(|| self.machine.lack(sequence))
        {
            let at = self.start_of_pass(sequence, start, breach.pass);
            return Err(Flaw { at, cause: Cause::Breach(sequence.head, breach.cause) });
        }
        self.machine.measure(id);
        Ok(())
    }

    /// Finds where a pass starts by reading up to it again, as only a flaw needs to know.
    fn start_of_pass(&mut self, sequence: &'m Sequence, start: Cursor<'t>, pass: usize) -> usize {
        if sequence.is_text() {
            let token = &start.text[self.last..];
            return self.last + token.char_indices().nth(pass).map_or(0, |(offset, _)| offset);
        }
        self.cursor = start;
        let _ = self.passes(sequence, pass as i128, pass as i128);
        self.cursor.next_start()
    }

    fn passes(&mut self, sequence: &'m Sequence, least: i128, most: i128) -> Read<'m, usize> {
        let first = self.defined(sequence.count.at, self.machine.first_count(sequence))?;
        let mut count = 0;
        while (count as i128) < most {
            self.begin_pass(sequence, first, count);
            let before = self.cursor.at;
            if sequence.free.is_some() && self.has_ended(sequence) {
                break;
            }
            if (count as i128) < least || !sequence.terminator.is_empty() {
                self.block(sequence.body)?;
            } else if let Err(flaw) = self.try_block(sequence.body) {
                self.abandoned = Some(flaw);
                break;
            }
            // Passes that take no text would otherwise go on for as long as the count says.
            if self.cursor.at == before && most > MAX_VALUES as i128 && count > 1000 {
                return Err(self.flaw(Cause::TooLarge));
            }
            count += 1;
        }
        Ok(count)
    }

    fn has_ended(&self, sequence: &Sequence) -> bool {
        let mut ahead = self.cursor;
        match sequence.layout {
            Layout::Row => ahead.is_at_line_end(),
            _ if sequence.terminator.is_empty() => ahead.is_at_end(),
            _ => takes(&mut ahead, &sequence.terminator),
        }
    }
}
