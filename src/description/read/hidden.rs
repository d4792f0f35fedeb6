//! Works out hidden values while reading: a search that guesses each when it is first needed, and
//! reads the rest of the block again when a guess leads nowhere.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use foldhash::fast::RandomState;

use super::cursor::{self, Cursor};
use super::flaw::{Cause, Flaw};
use super::{Read, Reader};
use crate::description::eval::machine::Machine;
use crate::description::ir::effect::Action;
use crate::description::ir::expr::{Expr, Fault};
use crate::description::ir::model::{HOLE, MAX_VALUES, Node, SequenceId, Slot};

/// The work that the search may take, besides a multiple of the input's length.
const FREE_STEPS: u64 = 20_000_000;
const STEPS_PER_BYTE: u64 = 200;
/// A single value is looked for among so many of the tokens that follow it.
const TOKENS_AHEAD: usize = 8;
/// It takes no further suggestions once it has had so many.
const MOST_LIKELY: usize = 32;

#[derive(Default)]
pub(super) struct Search {
    guesses: Vec<Guess>,
    /// How many of them this reading has made or repeated.
    made: usize,
    rows: Vec<HiddenRow>,
    /// The values in use, by the start of their row.
    taken: HashSet<(usize, i128), RandomState>,
    /// The latest of them to give each shown value.
    last_giving: HashMap<(usize, i128), i128, RandomState>,
    /// The pass, from 1, in which the latest reading stopped.
    pub stopped_at: i128,
    effort: Effort,
}

/// Trying every value of one guess would keep those before it from their likely ones, so single
/// values get only those at first.
#[derive(Clone, Copy, Default, PartialEq)]
enum Effort {
    #[default]
    Likely,
    /// The same, and some value has been passed over.
    Incomplete,
    Every,
}

struct HiddenRow {
    cells: Range<usize>,
    range: (i128, i128),
    is_distinct: bool,
}

struct Guess {
    value: i128,
    /// The likely values that are still to be tried, and all that have been.
    likely: Vec<i128>,
    tried: Vec<i128>,
    /// The others, in order.
    rest: std::ops::RangeInclusive<i128>,
    /// Whether it is a single value, which is often the place where two sequences part.
    is_position: bool,
}

impl Guess {
    fn new(range: (i128, i128), likely: Vec<i128>, is_position: bool) -> Self {
        Self { value: range.0, likely, tried: Vec::new(), rest: range.0..=range.1, is_position }
    }

    fn suggest(&mut self, value: i128) {
        let has_room = self.likely.len() + self.tried.len() < MOST_LIKELY;
        if has_room && !self.likely.contains(&value) && !self.tried.contains(&value) {
            self.likely.insert(0, value);
        }
    }

    fn advance(&mut self, effort: &mut Effort) -> Option<i128> {
        while let Some(value) = self.likely.pop() {
            if self.rest.contains(&value) && !self.tried.contains(&value) {
                self.tried.push(value);
                self.value = value;
                return Some(value);
            }
        }
        if self.is_position && *effort != Effort::Every {
            *effort = Effort::Incomplete;
            return None;
        }
        self.value = self.rest.find(|value| !self.tried.contains(value))?;
        Some(self.value)
    }
}

impl<'m> Reader<'m, '_> {
    fn is_spent(&self) -> bool {
        self.machine.steps() > FREE_STEPS + STEPS_PER_BYTE * self.cursor.text.len() as u64
    }

    /// Reads the nodes of a block from its first hidden one on.
    pub(super) fn search(&mut self, nodes: &'m [Node]) -> Read<'m> {
        if self.search.is_some() {
            return nodes.iter().try_for_each(|node| self.node(node));
        }
        self.search = Some(Search::default());
        let (mark, cursor) = (self.machine.mark(), self.cursor);
        let mut furthest: Option<Flaw> = None;
        let result = loop {
            let Err(flaw) = nodes.iter().try_for_each(|node| self.node(node)) else { break Ok(()) };
            let flaw = furthest.take().filter(|other| other.at >= flaw.at).unwrap_or(flaw);
            if self.is_spent() {
                break Err(Flaw { at: flaw.at, cause: Cause::Unsolved });
            }
            if self.search.as_mut().is_none_or(|search| !search.turn_back()) {
                break Err(flaw);
            }
            furthest = Some(flaw);
            self.machine.charge(nodes.len());
            self.machine.back_up(&mark);
            self.cursor = cursor;
        };
        if let Some(search) = self.search.take().filter(|_| result.is_ok()) {
            search.fill(&mut self.machine.tape);
        }
        result
    }

    /// Guesses the hidden cells that a node is about to read. What fails here, the node reports.
    pub(super) fn guess_for(&mut self, node: &Node) {
        let model = self.model;
        let is_known = |machine: &Machine, expr: &Expr| machine.value(expr).map(|_| true);
        let _ = self.solving(None, |machine| match node {
            Node::Require(condition) => machine.value(&condition.expr).map(|holds| holds != 0),
            Node::Set(_, value) | Node::Tally(_, value) => is_known(machine, &value.expr),
            Node::Note(key, _) => is_known(machine, &Expr::Fresh(key.clone())),
            Node::Sequence(id) if model.sequences[*id].free.is_none() => {
                is_known(machine, &model.sequences[*id].count.expr)
            }
            Node::Effect(effect) => match &effect.action {
                Action::Copy { sequence, .. } => {
                    let sequence = &model.sequences[*sequence];
                    machine.check_bound(machine.places[sequence.head], sequence).map(|()| true)
                }
                Action::Add { member, .. } => {
                    is_known(machine, &Expr::Lookup(effect.slot, member.clone()))
                }
                Action::Put { index, value } => {
                    is_known(machine, index).and_then(|_| is_known(machine, value))
                }
                _ => Ok(true),
            },
            _ => Ok(true),
        });
    }

    pub(super) fn hidden_field(&mut self, slot: Slot) -> Read<'m> {
        let at = self.model.vars[slot].at;
        let bound = self.solving(None, |machine| machine.range(slot).map(|_| true));
        let (low, high) = self.defined(at, bound.and_then(|_| self.machine.range(slot)))?;
        let (machine, cursor) = (&self.machine, self.cursor);
        let known = self.known.get(machine.tape.len()).copied();
        let new = || {
            let mut guess = Guess::new((low, high), Vec::new(), true);
            let likely = known.into_iter().chain([low, high]).chain(numbers_ahead(cursor, machine));
            likely.for_each(|value| guess.suggest(value));
            guess
        };
        let guessed = self.search.as_mut().and_then(|search| search.next(new, |_| true));
        let value = guessed.ok_or_else(|| self.flaw(Cause::Unmet(at, String::new())))?;
        self.machine.push(slot, value);
        Ok(())
    }

    /// Leaves a row's cells open, unless something is asked of them all at once.
    pub(super) fn hidden_row(&mut self, id: SequenceId, count: i128) -> Read<'m> {
        let (model, sequence) = (self.model, &self.model.sequences[id]);
        let at = model.vars[sequence.head].at;
        let Some(field) = model.sole_field(sequence) else { return Ok(()) };
        let range = self.defined(at, self.machine.range(field))?;
        let choices = if sequence.distinct {
            range.1 - range.0 + 1
        } else if range.0 <= range.1 {
            count
        } else {
            0
        };
        if count > choices.max(0) || count > (MAX_VALUES - self.machine.tape.len()) as i128 {
            return Err(self.flaw(Cause::Unmet(at, String::new())));
        }
        self.machine.push(sequence.head, count);
        let cells = self.machine.tape.len()..self.machine.tape.len() + count as usize;
        self.machine.tape.resize(cells.end, HOLE);
        self.machine.charge(cells.len());
        if let Some(search) = &mut self.search {
            search.rows.push(HiddenRow { cells, range, is_distinct: sequence.distinct });
        }
        if sequence.order.is_some() || !sequence.measures.is_empty() {
            let head = self.machine.places[sequence.head];
            let is_sound = self.solving(None, |machine| {
                machine.check_bound(head, sequence).map(|()| machine.breach(sequence).is_none())
            });
            if !self.defined(at, is_sound)? {
                return Err(self.flaw(Cause::Unmet(at, String::new())));
            }
            self.machine.measure(id);
        }
        Ok(())
    }

    /// Runs a check, guessing each hidden cell that it needs so that it may pass. `shown` is the
    /// field that is being checked, with its value in the input.
    pub(super) fn solving(
        &mut self,
        shown: Option<(Slot, i128)>,
        check: impl Fn(&Machine) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        loop {
            let result = check(&self.machine);
            let (Err(Fault::Unbound), Some(search)) = (result, &mut self.search) else {
                return result;
            };
            let (at, machine) = (self.machine.unbound.get(), &mut self.machine);
            let Some(row) = search.rows.iter().rfind(|row| row.cells.contains(&at)) else {
                return result;
            };
            let (start, range, is_distinct) = (row.cells.start, row.range, row.is_distinct);
            // The cell itself may be shown, or a difference from the value before.
            let previous = machine.tape.last().copied().filter(|value| *value != HOLE).unwrap_or(0);
            let neighbour = Some(machine.tape[at - 1])
                .filter(|value| at > start && *value != HOLE)
                .unwrap_or(0);
            let likely = shown.into_iter().flat_map(|(_, shown)| {
                [shown.saturating_add(neighbour), shown.saturating_sub(previous), shown]
            });
            // Or the value may grow with the cell, and several cells may give the same.
            let is_new = search.made >= search.guesses.len();
            let inverse = shown.filter(|_| is_new).map(|(slot, shown)| {
                let after_twin = search.last_giving.get(&(start, shown)).map(|last| last + 1);
                after_twin.unwrap_or_else(|| least_reaching(machine, (at, range), slot, shown))
            });
            let likely = inverse.into_iter().chain(likely).chain(self.known.get(at).copied());
            let mut taken = std::mem::take(&mut search.taken);
            let mut tries = 0;
            let guessed = search.next(
                || Guess::new(range, likely.collect(), false),
                |value| {
                    machine.tape[at] = value;
                    machine.charge(4);
                    tries += 1;
                    tries > MAX_VALUES
                        || (!taken.contains(&(start, value))
                            && matches!(check(machine), Ok(true) | Err(Fault::Unbound)))
                },
            );
            machine.tape[at] = guessed.unwrap_or(HOLE);
            taken.extend(guessed.filter(|_| is_distinct).map(|value| (start, value)));
            search.taken = taken;
            let gave = shown.zip(guessed).filter(|_| is_distinct);
            search.last_giving.extend(gave.map(|((_, shown), cell)| ((start, shown), cell)));
            if guessed.is_none() || tries > MAX_VALUES {
                return Ok(false);
            }
        }
    }
}

/// The least value of the cell `at` that lets a field reach `shown`, if its range rises with the cell.
fn least_reaching(
    machine: &mut Machine,
    (at, (mut low, mut high)): (usize, (i128, i128)),
    slot: Slot,
    shown: i128,
) -> i128 {
    while low < high {
        let middle = low + (high - low) / 2;
        machine.tape[at] = middle;
        match machine.range(slot) {
            Ok((_, most)) if most < shown => low = middle + 1,
            Err(Fault::Unbound) => break,
            _ => high = middle,
        }
    }
    low
}

fn numbers_ahead(mut ahead: Cursor, machine: &Machine) -> Vec<i128> {
    let (text, start) = (ahead.text, ahead.at);
    ahead.by_line = false;
    let tokens = std::iter::from_fn(|| ahead.token()).take(TOKENS_AHEAD);
    let numbers = tokens.filter_map(|token| cursor::number(&text[token], None).ok()).collect();
    machine.charge((ahead.at - start) / 8);
    numbers
}

impl Search {
    /// The next guess of this reading: the same as last time, or if it is the one that is being
    /// changed or a new one, its next value that `fits`.
    fn next(
        &mut self,
        new: impl FnOnce() -> Guess,
        mut fits: impl FnMut(i128) -> bool,
    ) -> Option<i128> {
        self.made += 1;
        if self.made < self.guesses.len() {
            return Some(self.guesses[self.made - 1].value);
        }
        if self.made > self.guesses.len() {
            self.guesses.push(new());
        }
        let guess = self.guesses.last_mut()?;
        let found =
            std::iter::from_fn(|| guess.advance(&mut self.effort)).find(|value| fits(*value));
        if found.is_none() {
            self.guesses.pop();
            self.made -= 1;
        }
        found
    }

    /// Prepares to change the latest guess, or to start again with every value, if either is left.
    fn turn_back(&mut self) -> bool {
        self.guesses.truncate(self.made);
        for guess in self.guesses.iter_mut().filter(|guess| guess.is_position) {
            [0, -1, 1].into_iter().for_each(|offset| guess.suggest(self.stopped_at + offset));
        }
        self.made = 0;
        self.rows.clear();
        self.taken.clear();
        self.last_giving.clear();
        let starts_again = self.guesses.is_empty() && self.effort == Effort::Incomplete;
        if starts_again {
            self.effort = Effort::Every;
        }
        starts_again || !self.guesses.is_empty()
    }

    /// Gives the cells that nothing needed any value that they may have.
    fn fill(&self, tape: &mut [i128]) {
        for row in &self.rows {
            let mut free = (row.range.0..=row.range.1)
                .filter(|value| !self.taken.contains(&(row.cells.start, *value)));
            for cell in
                tape.get_mut(row.cells.clone()).into_iter().flatten().filter(|cell| **cell == HOLE)
            {
                *cell =
                    if row.is_distinct { free.next().unwrap_or(row.range.0) } else { row.range.0 };
            }
        }
    }
}
