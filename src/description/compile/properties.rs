//! The flags that take arguments, polygons, and hidden and derived items.

use super::expressions::Typed;
use super::texts::alphabet;
use super::{Compiled, Compiler, Named};
use crate::description::eval::property::MAX_COORDINATE;
use crate::description::ir::expr::{Expr, Operand};
use crate::description::ir::model::{
    Alphabet, Kind, Layout, MAX_MAGNITUDE, Node, SequenceId, Slot,
};
use crate::description::ir::property::{Property, Root, Spot, Table};
use crate::description::syntax::{Form, Item, Mistake, Span, Term, unescape};

impl<'a> Compiler<'a> {
    /// The property that a flag such as `reachable(n)` gives the sequence that was just compiled.
    pub(super) fn property(&mut self, id: SequenceId, flag: &Term<'a>) -> Compiled<Property> {
        let (name, arguments) = match &flag.form {
            Form::Call(name, arguments) => (*name, &arguments[..]),
            Form::Name(name) => (*name, &[][..]),
            _ => ("", &[][..]),
        };
        let first = match &self.model.sequences[id].layout {
            Layout::Edges { rules, .. } => rules.first,
            _ => 1,
        };
        let leaf = self.model.leaf(id).unwrap_or_default();
        let usage = match (name, arguments) {
            ("reachable", []) => return Ok(Property::Reach { from: first.into(), to: None }),
            ("reachable", [to]) => {
                return Ok(Property::Reach { from: first.into(), to: Some(self.integer(to)?) });
            }
            ("reachable", [from, to]) => {
                return Ok(Property::Reach {
                    from: self.integer(from)?,
                    to: Some(self.integer(to)?),
                });
            }
            ("path", [from, to, walls]) => {
                let ends = [self.letter_spot(leaf, from)?, self.letter_spot(leaf, to)?];
                return Ok(Property::Path { ends, walls: self.ranks(leaf, walls)? });
            }
            ("path", [a, b, c, d, walls]) => {
                let ends = [
                    Spot::At(self.integer(a)?, self.integer(b)?),
                    Spot::At(self.integer(c)?, self.integer(d)?),
                ];
                return Ok(Property::Path { ends, walls: self.ranks(leaf, walls)? });
            }
            ("balanced", [pairs]) => match self.ranks(leaf, pairs)? {
                ranks if ranks.len() % 2 == 0 => return Ok(Property::Balanced(ranks)),
                _ => "`balanced(\"()[]\")`, each opening bracket before its closing one",
            },
            ("diagonal", [value]) => {
                let diagonal = match (&self.model.vars[leaf].kind, &value.form) {
                    (Kind::Integer, _) => self.integer(value)?.constant(),
                    (_, Form::Text(letter)) => {
                        Some(self.rank(leaf, &unescape(letter), value.at)?)
                    }
                    _ => None,
                };
                match diagonal.and_then(|value| self.with_diagonal(leaf, value)) {
                    Some(table) => return Ok(Property::Table(table)),
                    None => {
                        "`diagonal(0)` or `diagonal(\".\")`; a constant outside the items' range needs constant bounds"
                    }
                }
            }
            ("parents", _) => match self.root(id, arguments)? {
                Some(root) => return Ok(Property::Parents(root)),
                None => {
                    "`array(n-1, 1..n, parents)`, `array(n, 0..n, parents(0))` or `array(n, 1..n, parents(itself))`"
                }
            },
            ("diagonal", _) => "`diagonal(0)`",
            ("reachable", _) => "`reachable`, `reachable(n)` or `reachable(s, t)`",
            ("path", _) => "`path(\"S\", \"G\", \"#\")` or `path(1, 1, n, m, \"#\")`",
            _ => "`balanced` or `balanced(\"()\")`",
        };
        Err(flag
            .at
            .mistake(format!("`{name}` has the wrong arguments"))
            .hint(format!("write {usage}")))
    }

    /// How the root is told, if the flag's arguments say so and the array holds plain integers.
    fn root(&mut self, id: SequenceId, arguments: &[Term<'a>]) -> Compiled<Option<Root>> {
        let root = match arguments {
            [] => Some(Root::First),
            [Term { form: Form::Name("itself"), .. }] => Some(Root::Itself),
            [mark] => self.integer(mark)?.constant().filter(|mark| *mark < 1).map(Root::Marked),
            _ => None,
        };
        let item = self.model.sole_field(&self.model.sequences[id]);
        Ok(root
            .filter(|_| item.is_some_and(|it| matches!(self.model.vars[it].kind, Kind::Integer))))
    }

    /// A table with this value on its diagonal. The cells' field is widened to allow it.
    fn with_diagonal(&mut self, cell: Slot, value: i128) -> Option<Table> {
        let (table, var) =
            (Table { diagonal: Some(value), ..Table::default() }, &mut self.model.vars[cell]);
        if (var.hull.0..=var.hull.1).contains(&value) {
            return Some(table);
        }
        let (low, high) = (var.low.constant()?, var.high.constant()?);
        var.hull = (low.min(value), high.max(value));
        (var.low, var.high) = (var.hull.0.into(), var.hull.1.into());
        (low <= high && value.abs() <= MAX_MAGNITUDE)
            .then_some(Table { off_diagonal: Some((low, high)), ..table })
    }

    /// Whether it is a matrix or a grid of single values, whose rows are all as long.
    pub(super) fn has_plain_cells(&self, id: SequenceId) -> bool {
        let table = &self.model.sequences[id];
        self.model.row(table).is_some_and(|row| {
            let is_cell = matches!(self.model.element(row), Some(Node::Field(_)));
            let is_steady = !row.count.expr.vars().iter().any(|slot| table.inner.contains(slot));
            is_cell && is_steady && row.free.is_none()
        })
    }

    /// Joins these flags of a matrix or a grid with any `diagonal`, and checks that they suit it.
    pub(super) fn add_table_flags(
        &mut self,
        id: SequenceId,
        is_symmetric: bool,
        is_distinct: bool,
        at: Span,
    ) -> Compiled<()> {
        let sequence = &self.model.sequences[id];
        let (table, has_path) = match sequence.property {
            Some(Property::Table(table)) => (table, false),
            ref other => (Table::default(), other.is_some()),
        };
        let must_be_square = is_symmetric || table.diagonal.is_some();
        let is_square =
            self.model.row(sequence).is_some_and(|row| row.count.expr == sequence.count.expr);
        let (cause, hint) = match () {
            () if !must_be_square && !is_distinct => return Ok(()),
            () if has_path || (must_be_square && is_distinct) => {
                ("`path` and `distinct` go with no other flag here", "remove one")
            }
            () if !self.has_plain_cells(id) => {
                ("these flags need rows of one length, of single values", "state it with `require`")
            }
            () if must_be_square && !is_square => (
                "only a square has a diagonal",
                "give both sides the same name: `matrix(n, n, 0..1, symmetric)`",
            ),
            () => {
                let table = Table { is_symmetric, is_distinct, ..table };
                self.model.sequences[id].property = Some(Property::Table(table));
                return Ok(());
            }
        };
        Err(at.mistake(cause).hint(hint))
    }

    fn ranks(&self, field: Slot, letters: &Term<'a>) -> Compiled<Vec<i128>> {
        let listed = alphabet(&unescape(self.quoted(letters)?), letters.at)?;
        listed
            .letters
            .iter()
            .map(|letter| self.rank(field, &letter.to_string(), letters.at))
            .collect()
    }

    fn letter_spot(&self, field: Slot, letter: &Term<'a>) -> Compiled<Spot> {
        self.rank(field, &unescape(self.quoted(letter)?), letter.at).map(Spot::Letter)
    }

    pub(super) fn polygon(
        &mut self,
        count: &Term<'a>,
        range: &Term<'a>,
        is_clockwise: bool,
    ) -> Compiled<SequenceId> {
        let (count, ends) = (self.stated(count)?, self.ends(range, 0)?);
        let id = self.counted(count, Layout::Lines, |this| {
            for _ in 0..2 {
                let slot = this.field(range.at, Kind::Integer, ends.clone())?;
                let (low, high) = this.model.vars[slot].hull;
                if low < -MAX_COORDINATE || high > MAX_COORDINATE {
                    return Err(range
                        .at
                        .mistake("a polygon's coordinates may not go beyond 10^18")
                        .hint("narrow the range"));
                }
            }
            this.emit(Node::EndLine);
            Ok(())
        })?;
        self.model.sequences[id].property = Some(Property::Convex { is_clockwise });
        Ok(id)
    }

    /// A string each of whose letters is worked out from earlier ones.
    pub(super) fn derived_string(
        &mut self,
        count: &Term<'a>,
        letter: &Term<'a>,
    ) -> Compiled<SequenceId> {
        self.sequence(count, Layout::Text, |this| {
            let Typed::Text(Operand::Word(rank, source)) = this.typed(letter)? else {
                return Err(this.not_letters(letter));
            };
            let Kind::Letter(letters) = &this.model.vars[source].kind else {
                return Err(this.not_letters(letter));
            };
            let (kind, hull) = (
                Kind::Letter(Alphabet::new(letters.letters.clone())),
                this.model.vars[source].hull,
            );
            let slot = this.field(letter.at, kind, (rank.clone(), rank))?;
            this.model.vars[slot].hull = hull;
            Ok(())
        })
    }

    fn not_letters(&self, term: &Term) -> Mistake {
        (term.at).mistake("expected an alphabet in quotes, or a letter of another string").hint(
            format!(
                "write `\"{}\"`, or as in `string(i in 1..n, s[n + 1 - i])`",
                self.quote(term.at)
            ),
        )
    }

    /// `if(condition, a, b)`, of two numbers or two letters of one alphabet.
    pub(super) fn either(&mut self, [condition, a, b]: &[Term<'a>; 3]) -> Compiled<Typed> {
        let condition = self.condition(condition)?;
        let choose = |a, b| Expr::If(Box::new([condition, a, b]));
        match (self.typed(a)?, self.typed(b)?) {
            (Typed::Text(Operand::Word(first, field)), Typed::Text(other)) => {
                Ok(Typed::Text(Operand::Word(choose(first, self.rank_in(field, other, b)?), field)))
            }
            (Typed::Text(other), Typed::Text(Operand::Word(second, field))) => Ok(Typed::Text(
                Operand::Word(choose(self.rank_in(field, other, a)?, second), field),
            )),
            (first, second) => {
                let ((first, own), (second, other)) =
                    (self.as_number(a, first)?, self.as_number(b, second)?);
                let scaled =
                    |value, decimals| super::expressions::scaled(value, own.max(other) - decimals);
                Ok(Typed::Number(choose(scaled(first, own), scaled(second, other)), own.max(other)))
            }
        }
    }

    fn rank_in(&self, field: Slot, letter: Operand, term: &Term) -> Compiled<Expr> {
        let letters = |slot: Slot| {
            if let Kind::Letter(own) = &self.model.vars[slot].kind {
                Some(&own.letters)
            } else {
                None
            }
        };
        match letter {
            Operand::Literal(text) => self.rank(field, &text, term.at).map(Expr::from),
            Operand::Word(rank, own)
                if own == field || (letters(own).is_some() && letters(own) == letters(field)) =>
            {
                Ok(rank)
            }
            _ => Err(term
                .at
                .mistake("this is no letter of the same alphabet")
                .hint("give both strings one alphabet, written the same way")),
        }
    }

    /// Items that the input is made from but does not show.
    pub(super) fn hidden(&mut self, items: &[Item<'a>]) -> Compiled<()> {
        for item in items {
            let first_var = self.model.vars.len();
            let named = self.item(&item.term, true, false)?;
            let is_plain = match named {
                Some(Named::Sequence(id)) => {
                    let sequence = &self.model.sequences[id];
                    let is_row = matches!(sequence.layout, Layout::Row | Layout::Text)
                        && sequence.property.is_none();
                    is_row
                        && sequence.free.is_none()
                        && sequence.counter.is_none()
                        && self.model.sole_field(sequence).is_some()
                }
                _ => true,
            };
            let (Some(name), Some(named), true) = (item.name, named, is_plain) else {
                return Err(unfit(item.term.at));
            };
            self.model.vars[first_var..].iter_mut().for_each(|var| var.is_hidden = true);
            self.declare(name, named)?;
        }
        Ok(())
    }
}

fn unfit(at: Span) -> Mistake {
    at.mistake("this cannot be hidden").hint(
        "a hidden item has a name, and is a range or a plain array, permutation or string of a known length",
    )
}
