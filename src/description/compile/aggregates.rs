//! `sum`, `count`, `distinct`, `min` and `max`: over an array's items, or a repeat's passes.

use super::expressions::{STRINGS_HINT, Typed, scaled};
use super::items::alphabet;
use super::{Compiled, Compiler, Total, bounds};
use crate::description::expr::{Expr, Key, Op, Operand};
use crate::description::model::{
    BlockId, Formula, Kind, MAX_VALUES, Measure, Node, Sequence, SequenceId, Slot, TOP,
};
use crate::description::store::{Action, Line};
use crate::description::syntax::{Form, Span, Term, unescape};

const COUNTS: (i128, i128) = (0, MAX_VALUES as i128);
/// How many branches one aggregate may range over.
const MAX_BLOCKS: usize = 64;

/// The passes that an aggregate ranges over.
pub(super) struct Passes {
    repeat: SequenceId,
    /// The blocks at whose ends all its names have values.
    pub blocks: Vec<BlockId>,
    pub home: BlockId,
    binds_in: BlockId,
}

impl<'a> Compiler<'a> {
    pub(super) fn extreme(&mut self, array: &Term<'a>, largest: bool, at: Span) -> Compiled<Typed> {
        if !self.names_sequence(array) && !self.all_visible([array]) {
            return self.extreme_over_passes(array, largest, at);
        }
        let (id, leaf) = self.numbers(array)?;
        let (low, high) = self.model.vars[leaf].hull;
        let may_be_empty = self.may_be_empty(id);
        let hull = if may_be_empty { (low.min(0), high.max(0)) } else { (low, high) };
        let value =
            self.measure(id, if largest { Measure::Max } else { Measure::Min }, hull, at)?;
        Ok(self.value_of(leaf, value))
    }

    fn extreme_over_passes(
        &mut self,
        term: &Term<'a>,
        is_greatest: bool,
        at: Span,
    ) -> Compiled<Typed> {
        let passes = self.passes(std::slice::from_ref(term), at)?;
        let terms = self.in_each(&passes, |this| {
            let typed = if this.names_sequence(term) {
                this.extreme(term, is_greatest, at)?
            } else {
                this.typed(term)?
            };
            this.as_number(term, typed)
        })?;
        let is_of_arrays = self.names_sequence_in(&passes, term);
        let field = match terms[..] {
            [(Expr::Var(slot), _)] => match self.model.vars[slot].kind {
                Kind::Measure(array, Measure::Min | Measure::Max) if is_of_arrays => {
                    self.model.leaf(array)
                }
                _ => Some(slot).filter(|&slot| self.model.vars[slot].is_number()),
            },
            _ => None,
        };
        if let Some(field) = field {
            let (low, high) = self.model.vars[field].hull;
            let value = self.measure(
                passes.repeat,
                Measure::Extreme { field, is_greatest },
                (low.min(0), high.max(0)),
                at,
            )?;
            return Ok(self.value_of(field, value));
        }
        let decimals = terms.iter().map(|(_, decimals)| *decimals).max().unwrap_or(0);
        let (so_far, count) =
            (self.derived(at, Kind::State, bounds::ANY)?, self.total(&passes, COUNTS, at)?);
        self.model.blocks[passes.home]
            .nodes
            .insert(0, Node::Set(so_far, Formula { expr: 0.into(), at }));
        for (&block, (term, own)) in passes.blocks.iter().zip(terms) {
            let term = scaled(term, decimals - own);
            let better = Expr::Var(so_far).with(if is_greatest { Op::Max } else { Op::Min }, &term);
            let expr = Expr::If(Box::new([Expr::Var(count), better, term]));
            let steps = [
                Node::Set(so_far, Formula { expr, at }),
                Node::Tally(count, Formula { expr: 1.into(), at }),
            ];
            self.model.blocks[block].nodes.extend(steps);
        }
        Ok(Typed::Number(Expr::Var(so_far), decimals))
    }

    fn names_sequence_in(&mut self, passes: &Passes, term: &Term) -> bool {
        self.in_each(passes, |this| Ok(this.names_sequence(term)))
            .is_ok_and(|all| all.contains(&true))
    }

    pub(super) fn holds_strings(&self, id: SequenceId) -> bool {
        let element = self.model.element(&self.model.sequences[id]);
        matches!(element, Some(Node::Sequence(inner)) if self.model.sequences[*inner].is_text())
    }

    /// The letters in all the strings of an array, or of a finished repeat.
    pub(super) fn total_length(&mut self, strings: &Term<'a>, at: Span) -> Compiled<Typed> {
        if !self.all_visible([strings]) {
            return self.sum_over_passes(strings, at, |this| {
                let typed = this.total_length(strings, at)?;
                this.as_number(strings, typed)
            });
        }
        let (id, leaf) = self.whole(strings)?;
        let Sequence { body, .. } = self.model.sequences[id];
        let Some(string) = self.model.vars[leaf].within.filter(|_| self.holds_strings(id)) else {
            return match self.model.sequences[id].is_text() {
                true => self.length(strings),
                false => Err((strings.at)
                    .mistake(format!("`{}` holds no strings", self.quote(strings.at)))
                    .hint("`len(a)` counts the items of an array")),
            };
        };
        let home = self.scopes[body].parent.unwrap_or(TOP);
        let slot = self.total(
            &Passes { repeat: id, blocks: vec![body], home, binds_in: home },
            (0, bounds::ANY.1),
            at,
        )?;
        let expr = self.model.sequences[string].count.expr.clone();
        self.model.blocks[body].nodes.push(Node::Tally(slot, Formula { expr, at }));
        Ok(Typed::Number(Expr::Var(slot), 0))
    }

    /// The row `g[i]` or the column `column(g, j)`, if a term is one, and the field of its cells.
    fn table_line(&mut self, term: &Term<'a>) -> Compiled<Option<(Line, Slot)>> {
        let (table, number, is_column) = match &term.form {
            Form::Index(parts) if self.names_sequence(&parts[0]) => (&parts[0], &parts[1], false),
            Form::Call("column", parts) if parts.len() == 2 => (&parts[0], &parts[1], true),
            _ => return Ok(None),
        };
        let (table, leaf) = self.whole(table)?;
        let row = self.model.vars[leaf].within.map(|row| &self.model.sequences[row]);
        let is_table = row.is_some_and(|row| {
            self.model.vars[row.head].within == Some(table)
                && self.model.sole_field(row).is_some()
                && (row.free.is_none() || !is_column)
        });
        match is_table {
            true => Ok(Some((Line { table, is_column, number: self.integer(number)? }, leaf))),
            false if is_column => Err(term
                .at
                .mistake("only a grid or a matrix has columns")
                .hint("write `column(g, j)`")),
            false => Ok(None),
        }
    }

    fn gauge(
        &mut self,
        line: Line,
        measure: Measure,
        hull: (i128, i128),
        at: Span,
    ) -> Compiled<Expr> {
        let slot = self.derived(at, Kind::State, hull)?;
        self.emit_effect(slot, Action::Gauge(line, measure), at);
        Ok(Expr::Var(slot))
    }

    fn may_be_empty(&self, id: SequenceId) -> bool {
        let sequence = &self.model.sequences[id];
        let mut heads = self.model.vars[sequence.head..sequence.inner.end].iter();
        heads.any(|var| matches!(var.kind, Kind::Head) && var.hull.0 == 0)
    }

    pub(super) fn count(
        &mut self,
        whole: &Term<'a>,
        wanted: &Term<'a>,
        at: Span,
    ) -> Compiled<Typed> {
        if !self.all_visible([whole]) {
            let term = |this: &mut Self| {
                let typed = this.count(whole, wanted, at)?;
                this.as_number(whole, typed)
            };
            return self.sum_over_passes(whole, at, term);
        }
        let line = self.table_line(whole)?;
        let (id, leaf) = match &line {
            Some((line, leaf)) => (line.table, *leaf),
            None => self.whole(whole)?,
        };
        let values = match (&wanted.form, &self.model.vars[leaf].kind) {
            (Form::Text(quoted), Kind::Letter(_)) => {
                let letters = match unescape(quoted) {
                    space if space == " " => vec![' '],
                    text => alphabet(&text, wanted.at)?.letters,
                };
                let rank = |letter: &char| self.rank(leaf, &letter.to_string(), wanted.at);
                letters.iter().map(rank).collect::<Compiled<_>>()?
            }
            (Form::Text(quoted), Kind::Word(_)) => {
                vec![self.rank(leaf, &unescape(quoted), wanted.at)?]
            }
            (_, Kind::Integer) => Vec::from_iter(self.integer(wanted)?.constant()),
            _ => Vec::new(),
        };
        if values.is_empty() || values.len() > 256 {
            return Err((wanted.at)
                .mistake(
                    "`count` takes a few letters in quotes, or a constant for an array of integers",
                )
                .hint("write it like `count(s, \"a\")` or `count(a, 0)`"));
        }
        let count = match line {
            Some((line, _)) => self.gauge(line, Measure::Count(values), COUNTS, at)?,
            None => self.measure(id, Measure::Count(values), COUNTS, at)?,
        };
        Ok(Typed::Number(count, 0))
    }

    pub(super) fn sum(&mut self, term: &Term<'a>, at: Span) -> Compiled<Typed> {
        if self.names_sequence(term) {
            let (id, leaf) = self.numbers(term)?;
            let hull = sum_hull(self.model.vars[leaf].hull);
            let value = self.measure(id, Measure::Sum, hull, at)?;
            return Ok(self.value_of(leaf, value));
        }
        let line = if self.all_visible([term]) { self.table_line(term)? } else { None };
        if let Some((line, leaf)) = line.filter(|(_, leaf)| self.model.vars[*leaf].is_number()) {
            let sum = self.gauge(line, Measure::Sum, sum_hull(self.model.vars[leaf].hull), at)?;
            return Ok(self.value_of(leaf, sum));
        }
        self.sum_over_passes(term, at, |this| {
            let typed =
                if this.names_sequence(term) { this.sum(term, at)? } else { this.typed(term)? };
            this.as_number(term, typed)
        })
    }

    fn sum_over_passes(
        &mut self,
        over: &Term<'a>,
        at: Span,
        term: impl Fn(&mut Self) -> Compiled<(Expr, u32)>,
    ) -> Compiled<Typed> {
        let passes = self.passes(std::slice::from_ref(over), at)?;
        let terms = self.in_each(&passes, term)?;
        let decimals = terms.iter().map(|(_, decimals)| *decimals).max().unwrap_or(0);
        let hulls = terms.iter().map(|(expr, _)| sum_hull(bounds::hull(&self.model, expr)));
        let hull = hulls.fold((0, 0), |(low, high), own| (own.0.min(low), own.1.max(high)));
        let slot = self.total(&passes, hull, at)?;
        for (&block, (expr, own)) in passes.blocks.iter().zip(terms) {
            let term = Formula { expr: scaled(expr, decimals - own), at };
            self.model.blocks[block].nodes.push(Node::Tally(slot, term));
        }
        Ok(Typed::Number(Expr::Var(slot), decimals))
    }

    pub(super) fn distinct(&mut self, terms: &[Term<'a>], at: Span) -> Compiled<Typed> {
        let repeats = match terms {
            [array] if self.names_sequence(array) => {
                let (id, _) = self.whole(array)?;
                self.measure(id, Measure::Repeats, COUNTS, at)?
            }
            _ => {
                let passes = self.passes(terms, at)?;
                let keys = self.in_each(&passes, |this| {
                    let operand = |term| this.typed(term).map(Typed::into_operand);
                    terms.iter().map(operand).collect::<Compiled<Vec<Operand>>>()
                })?;
                let repeats = self.total(&passes, (0, i128::MAX), at)?;
                for (&block, parts) in passes.blocks.iter().zip(keys) {
                    let key = Key { repeats, within: passes.repeat, parts };
                    self.model.blocks[block].nodes.push(Node::Note(key, None));
                }
                Expr::Var(repeats)
            }
        };
        Ok(Typed::Truth(repeats.with(Op::Equal, 0)))
    }

    pub(super) fn names_sequence(&self, term: &Term) -> bool {
        let Form::Name(name) = term.form else { return false };
        matches!(self.look_up(name, self.block), Some((super::Named::Sequence(_), _)))
    }

    /// A whole sequence, and the field that its items come down to.
    pub(super) fn whole(&mut self, term: &Term<'a>) -> Compiled<(SequenceId, Slot)> {
        let place = self.sequence_of(term)?;
        match self.model.leaf(place.sequence) {
            Some(leaf) if place.indices.is_empty() => Ok((place.sequence, leaf)),
            _ => Err((term.at)
                .mistake("only a whole array, string or grid can be measured")
                .hint("name each row: `repeat n { row: string(m, \".#\") }`")),
        }
    }

    pub(super) fn numbers(&mut self, term: &Term<'a>) -> Compiled<(SequenceId, Slot)> {
        let (id, leaf) = self.whole(term)?;
        if !self.model.vars[leaf].is_number() {
            return Err((term.at)
                .mistake(format!("`{}` holds no numbers", self.quote(term.at)))
                .hint(if self.holds_strings(id) {
                    STRINGS_HINT
                } else {
                    "of a string `s` take `len(s)` or `count(s, \"a\")`"
                }));
        }
        Ok((id, leaf))
    }

    fn measure(
        &mut self,
        id: SequenceId,
        measure: Measure,
        hull: (i128, i128),
        at: Span,
    ) -> Compiled<Expr> {
        let same = |slot: &&Slot| matches!(&self.model.vars[**slot].kind, Kind::Measure(_, own) if *own == measure);
        if let Some(slot) = self.model.sequences[id].measures.iter().find(same) {
            return Ok(Expr::Var(*slot));
        }
        let slot = self.derived(at, Kind::Measure(id, measure), hull)?;
        self.model.sequences[id].measures.push(slot);
        Ok(Expr::Var(slot))
    }

    fn total(&mut self, passes: &Passes, hull: (i128, i128), at: Span) -> Compiled<Slot> {
        let slot = self.derived(at, Kind::Tally, hull)?;
        let Passes { repeat, home, binds_in, .. } = *passes;
        self.totals.push(Total { slot, home, binds_in, repeat });
        Ok(slot)
    }

    pub(super) fn in_each<T>(
        &mut self,
        passes: &Passes,
        compile: impl Fn(&mut Self) -> Compiled<T>,
    ) -> Compiled<Vec<T>> {
        let here = self.block;
        let results = passes.blocks.iter().map(|&block| {
            self.block = block;
            compile(self)
        });
        let results = results.collect();
        self.block = here;
        results
    }

    pub(super) fn all_visible<'t>(&self, terms: impl IntoIterator<Item = &'t Term<'a>>) -> bool
    where
        'a: 't,
    {
        terms.into_iter().flat_map(names).all(|(name, _)| self.look_up(name, self.block).is_some())
    }

    /// The latest finished repeat that declares the names, or else the one that is still going on.
    pub(super) fn passes(&self, terms: &[Term<'a>], at: Span) -> Compiled<Passes> {
        let names: Vec<_> = terms.iter().flat_map(names).collect();
        let open: Vec<BlockId> = self.outwards(self.block).collect();
        // Scopes are numbered as they open, so the deepest declaration has the highest number.
        let deepest = |from| {
            let blocks = names.iter().map(|(name, _)| Some(self.look_up(name, from)?.1));
            blocks.collect::<Option<Vec<_>>>()?.into_iter().max()
        };
        let repeats = |from| {
            self.outwards(from).filter_map(|block| Some((self.scopes[block].repeat?, block)))
        };
        let mut found: Vec<(SequenceId, BlockId)> = (0..self.scopes.len())
            .filter(|block| !self.scopes[*block].names.is_empty() && !open.contains(block))
            .filter(|&block| deepest(block) == Some(block))
            .filter_map(|block| {
                let finished = repeats(block).take_while(|(_, body)| !open.contains(body));
                Some((finished.last()?.0, block))
            })
            .collect();
        if let Some(&(repeat, block)) = found.iter().max() {
            found.retain(|(outermost, _)| *outermost == repeat);
            let home = self.outwards(block).find(|block| open.contains(block)).unwrap_or(TOP);
            let blocks: Vec<_> = found.into_iter().map(|(_, block)| block).collect();
            if blocks.len() > MAX_BLOCKS {
                return Err(at
                    .mistake(format!("this ranges over more than {MAX_BLOCKS} lines"))
                    .hint("keep a running total with `let` and `set`"));
            }
            return Ok(Passes { repeat, blocks, home, binds_in: home });
        }
        for (name, at) in &names {
            let declared =
                |scope: &super::Scope| scope.names.iter().any(|(known, _)| known == name);
            if !self.scopes.iter().any(declared) {
                self.resolve(name, *at)?;
            }
        }
        let running = deepest(self.block).and_then(|block| Some((block, repeats(block).next()?)));
        let Some((block, (repeat, body))) = running else {
            return Err(at
                .mistake(format!("`{}` has nothing to range over", self.quote(at)))
                .hint("give it an array, or names that are all visible inside one `repeat`"));
        };
        let home = self.scopes[body].parent.unwrap_or(TOP);
        Ok(Passes { repeat, blocks: vec![block], home, binds_in: block })
    }
}

fn sum_hull((low, high): (i128, i128)) -> (i128, i128) {
    (if low < 0 { bounds::ANY.0 } else { 0 }, if high > 0 { bounds::ANY.1 } else { 0 })
}

fn names<'a>(term: &Term<'a>) -> Vec<(&'a str, Span)> {
    match term.form {
        Form::Name(name) => vec![(name, term.at)],
        _ => term.form.parts().iter().flat_map(names).collect(),
    }
}
