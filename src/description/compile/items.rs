//! The items of a line: ranges, literals, strings, arrays, grids and graphs.

use super::texts::invisible;
use super::{Compiled, Compiler, Named, conjuncts};
use crate::base::text::excerpt;
use crate::description::eval::machine::Machine;
use crate::description::ir::expr::{Expr, Op};
use crate::description::ir::model::{Formula, Kind, Layout, MAX_MAGNITUDE, Node, Slot, Sorting};
use crate::description::ir::pattern::is_visible;
use crate::description::print::real_text;
use crate::description::syntax::{Form, Item, Span, Term, unescape};

/// Each item's name, how many arguments it needs, an example, and its flags.
const FORMS: [(&str, usize, &str, &[&str]); 11] = [
    ("word", 1, "word(\"L\", \"R\")", &[]),
    ("real", 2, "real(0..1, 6)", &[]),
    ("string", 2, "string(n, \"a-z\")", &["distinct", "sorted", "descending", "balanced", "first"]),
    ("pattern", 1, "pattern(\"ABC[0-9]{3}\")", &[]),
    ("array", 2, "array(n, 1..100)", &["distinct", "sorted", "descending", "parents"]),
    ("permutation", 1, "permutation(n)", &["from"]),
    ("grid", 3, "grid(n, m, \".#\")", &["path", "symmetric", "diagonal", "first"]),
    ("polygon", 2, "polygon(n, -100..100)", &["clockwise"]),
    ("matrix", 3, "matrix(n, m, 1..100)", &["distinct", "symmetric", "diagonal"]),
    ("tree", 1, "tree(n)", &["from", "ordered"]),
    (
        "graph",
        2,
        "graph(n, m)",
        &["from", "ordered", "simple", "loopless", "connected", "directed", "acyclic", "reachable"],
    ),
];
const WHOLE_LINES: [&str; 5] = ["grid", "matrix", "polygon", "tree", "graph"];
const MAX_DECIMALS: i128 = 18;

pub(super) const FUNCTIONS: [&str; 11] =
    ["min", "max", "abs", "gcd", "len", "total_len", "count", "sum", "distinct", "prime", "if"];

pub(super) fn is_item(name: &str) -> bool {
    FORMS.iter().any(|form| form.0 == name)
}

/// The arguments of an item, sorted into their kinds.
pub(super) struct Arguments<'t, 'a> {
    pub needed: &'t [Term<'a>],
    /// The weights of an edge, or further words.
    pub further: Vec<&'t Term<'a>>,
    flags: Vec<&'a str>,
    /// The flag that takes arguments.
    pub property: Option<&'t Term<'a>>,
    pub first: i128,
    /// How many of the alphabet's letters may occur, and the flag that says so.
    pub letters: Option<(&'t Term<'a>, Span)>,
}

impl Arguments<'_, '_> {
    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn line(&mut self, items: &[Item<'a>]) -> Compiled<()> {
        let stands_alone = matches!(items, [only] if takes_lines(&only.term));
        for (index, item) in items.iter().enumerate() {
            if !stands_alone {
                self.refuse_lines(&item.term)?;
            }
            let named = self.item(&item.term, item.name.is_some(), index + 1 == items.len())?;
            if let Some((name, named)) = item.name.zip(named) {
                self.declare(name, named)?;
            }
        }
        if !stands_alone {
            self.emit(Node::EndLine);
        }
        Ok(())
    }

    fn refuse_lines(&self, term: &Term) -> Compiled<()> {
        if takes_lines(term) {
            return Err((term.at)
                .mistake(format!("`{}` takes whole lines", self.quote(term.at)))
                .hint("put it on a line of its own"));
        }
        Ok(())
    }

    pub(super) fn element(&mut self, term: &Term<'a>) -> Compiled<()> {
        let (name, item, condition) = match &term.form {
            Form::Named(name, parts) => (Some(*name), &parts[0], parts.get(1)),
            _ => (None, term, None),
        };
        self.refuse_lines(item)?;
        if let Some((name, named)) = name.zip(self.item(item, true, false)?) {
            self.declare((name, term.at), named)?;
        }
        for part in condition.into_iter().flat_map(conjuncts) {
            let expr = self.condition(part)?;
            self.emit(Node::Require(Formula { expr, at: part.at }));
        }
        Ok(())
    }

    /// Emits an item. A literal becomes a field only if it is `referred` to.
    pub(super) fn item(
        &mut self,
        term: &Term<'a>,
        referred: bool,
        last: bool,
    ) -> Compiled<Option<Named>> {
        let slot = match &term.form {
            Form::Range(_) => {
                let ends = self.ends(term, 0)?;
                self.field(term.at, Kind::Integer, ends)?
            }
            Form::Call("prime", range)
                if matches!(range[..], [Term { form: Form::Range(_), .. }]) =>
            {
                let ends = self.ends(&range[0], 0)?;
                let slot = self.field(term.at, Kind::Integer, ends)?;
                self.emit(Node::Require(Formula {
                    expr: Expr::Var(slot).with(Op::Prime, 0),
                    at: term.at,
                }));
                slot
            }
            Form::Text(_) if referred => self.words(term.at, [term])?,
            Form::Text(quoted) => {
                let text = unescape(quoted);
                if !text.chars().all(|letter| is_visible(letter) || letter == ' ') {
                    return Err(invisible(term.at));
                }
                text.split_whitespace().for_each(|word| self.emit(Node::Literal(word.to_owned())));
                return Ok(None);
            }
            Form::Call(name, arguments) if !FUNCTIONS.contains(name) => {
                return self.call(name, arguments, term.at, last).map(Some);
            }
            _ => match self.number(term)? {
                (Expr::Const(value), decimals) if !referred => {
                    self.emit(Node::Literal(real_text(value, decimals)));
                    return Ok(None);
                }
                (value, 0) => self.field(term.at, Kind::Integer, (value.clone(), value))?,
                (value, decimals) => {
                    self.field(term.at, Kind::Real { decimals }, (value.clone(), value))?
                }
            },
        };
        Ok(Some(Named::Var(slot)))
    }

    pub(super) fn field(
        &mut self,
        at: Span,
        kind: Kind,
        (low, high): (Expr, Expr),
    ) -> Compiled<Slot> {
        let mut ends = [low, high];
        for end in ends.iter_mut().filter(|end| self.model.reads(end).is_empty()) {
            let value = Machine::new(&self.model).value(end).map_err(|fault| {
                let cause = format!("`{}` {}", self.quote(at), fault.cause());
                at.mistake(cause).hint("correct the bound")
            })?;
            if !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
                return Err(at
                    .mistake("the digits of a number may not go beyond 10^36")
                    .hint("describe a longer number as text: `pattern(\"[1-9][0-9]{0,99}\")`"));
            }
            *end = Expr::Const(value);
        }
        let [low, high] = ends;
        let slot = self.var(at, kind, low, high)?;
        self.emit(Node::Field(slot));
        Ok(slot)
    }

    fn arguments<'t>(
        &self,
        name: &str,
        terms: &'t [Term<'a>],
        at: Span,
    ) -> Compiled<Arguments<'t, 'a>> {
        let Some(&(_, count, example, flags)) = FORMS.iter().find(|form| form.0 == name) else {
            let names = FORMS.map(|form| form.0);
            return Err(at.mistake(format!("unknown item `{}`", excerpt(name))).suggest(
                name,
                names.into_iter().chain(FUNCTIONS),
                format!("the items are `lo..hi`, literals, {}", names.join(", ")),
            ));
        };
        let usage = format!("write it like `{example}`");
        let Some((needed, rest)) = terms.split_at_checked(count) else {
            return Err(at.mistake(format!("`{name}` lacks an argument")).hint(usage));
        };
        let mut arguments = Arguments {
            needed,
            further: Vec::new(),
            flags: Vec::new(),
            property: None,
            first: 1,
            letters: None,
        };
        for term in rest {
            match &term.form {
                Form::Name(flag @ ("reachable" | "path" | "diagonal" | "parents"))
                | Form::Call(
                    flag @ ("reachable" | "path" | "diagonal" | "parents" | "balanced"),
                    _,
                ) if flags.contains(flag) => {
                    if arguments.property.replace(term).is_some() {
                        return Err(term
                            .at
                            .mistake(format!("`{flag}` may be given once, and with no other flag that takes arguments"))
                            .hint("remove one"));
                    }
                }
                Form::Call("first", count) if flags.contains(&"first") && count.len() == 1 => {
                    arguments.letters = Some((&count[0], term.at))
                }
                Form::Name(flag) if flags.contains(flag) && !["from", "first"].contains(flag) => {
                    arguments.flags.push(flag)
                }
                Form::From(first) if flags.contains(&"from") => match first.form {
                    Form::Number { digits: digits @ 0..=1, decimals: 0 } => {
                        arguments.first = digits
                    }
                    _ => {
                        return Err(first
                            .at
                            .mistake("numbering starts at 0 or 1")
                            .hint("write `from 0`"));
                    }
                },
                Form::Name(_) | Form::From(_) if !flags.is_empty() => {
                    let written = self.quote(term.at);
                    let known = flags.iter().map(|&flag| match flag {
                        "from" => "from 0",
                        "first" => "first(k)",
                        _ => flag,
                    });
                    let list =
                        format!("its flags are {}", known.clone().collect::<Vec<_>>().join(", "));
                    let mistake = term.at.mistake(format!("`{name}` has no flag `{written}`"));
                    return Err(mistake.suggest(&written, known, list));
                }
                _ if matches!(name, "word" | "tree" | "graph") => arguments.further.push(term),
                _ => {
                    return Err(term
                        .at
                        .mistake(format!("`{name}` has too many arguments"))
                        .hint(usage));
                }
            }
        }
        Ok(arguments)
    }

    fn call(&mut self, name: &str, terms: &[Term<'a>], at: Span, last: bool) -> Compiled<Named> {
        let arguments = self.arguments(name, terms, at)?;
        let needed = arguments.needed;
        let is_derived =
            |letters: &Term| matches!(letters.form, Form::Index(_) | Form::Call("if", _));
        if arguments.letters.is_some()
            && (is_derived(&needed[needed.len() - 1])
                || arguments.has("balanced")
                || arguments.property.is_some())
        {
            return Err(at
                .mistake(
                    "`first` needs a plain alphabet, and no flag that names letters or pairs them",
                )
                .hint("write it like `string(n, \"a-z\", first(k))`"));
        }
        let id = match name {
            "word" => return self.words(at, terms).map(Named::Var),
            "real" => return self.real(at, &needed[0], &needed[1]).map(Named::Var),
            "string" if is_derived(&needed[1]) => self.derived_string(&needed[0], &needed[1])?,
            "polygon" => self.polygon(&needed[0], &needed[1], arguments.has("clockwise"))?,
            "string" => {
                self.string(&needed[0], &needed[1], arguments.has("balanced"), arguments.letters)?
            }
            "pattern" => self.pattern(&needed[0], last)?,
            "array" => self.sequence(&needed[0], Layout::Row, |this| this.element(&needed[1]))?,
            "permutation" => {
                let count = self.stated(&needed[0])?;
                let last = count.expr.clone().with(Op::Subtract, 1 - arguments.first);
                let ends = (arguments.first.into(), last);
                self.counted(count, Layout::Row, |this| {
                    this.field(at, Kind::Integer, ends).map(drop)
                })?
            }
            "grid" | "matrix" => self.sequence(&needed[0], Layout::Lines, |this| {
                this.refuse_range(&needed[1])?;
                match name {
                    "grid" => this.string(&needed[1], &needed[2], false, arguments.letters)?,
                    _ => this.sequence(&needed[1], Layout::Row, |this| this.element(&needed[2]))?,
                };
                this.emit(Node::EndLine);
                Ok(())
            })?,
            _ => self.graph(at, name == "tree", &arguments)?,
        };
        if let Some(flag) = arguments.property {
            self.model.sequences[id].property = Some(self.property(id, flag)?);
        }
        let is_table = matches!(name, "grid" | "matrix");
        if is_table {
            self.add_table_flags(id, arguments.has("symmetric"), arguments.has("distinct"), at)?;
        }
        let sequence = &mut self.model.sequences[id];
        self.model.vars[sequence.head].at = at;
        sequence.distinct = name == "permutation" || (arguments.has("distinct") && !is_table);
        sequence.order = (arguments.has("descending").then_some(Sorting::Descending))
            .or(arguments.has("sorted").then_some(Sorting::Ascending));
        let is_balanced =
            arguments.has("balanced") || (name == "string" && arguments.property.is_some());
        if is_balanced
            && arguments.flags.len() + usize::from(arguments.property.is_some()) > 1
            && (sequence.distinct || sequence.order.is_some() || arguments.property.is_some())
        {
            return Err(at.mistake("`balanced` goes with no other flag").hint("remove the others"));
        }
        if name == "array" && arguments.property.is_some() && !arguments.flags.is_empty() {
            return Err(at.mistake("`parents` goes with no other flag").hint("remove the others"));
        }
        Ok(Named::Sequence(id))
    }

    fn refuse_range(&self, term: &Term) -> Compiled<()> {
        if matches!(term.form, Form::Range(_)) {
            let range = self.quote(term.at);
            return Err((term.at).mistake("this count cannot be a range").hint(format!(
                "declare `n: {range}` where the input gives it, and write `n` here"
            )));
        }
        Ok(())
    }

    /// A count that earlier input must determine.
    pub(super) fn stated(&mut self, term: &Term<'a>) -> Compiled<Formula> {
        self.refuse_range(term)?;
        Ok(Formula { expr: self.integer(term)?, at: term.at })
    }

    fn real(&mut self, at: Span, range: &Term<'a>, digits: &Term<'a>) -> Compiled<Slot> {
        let Some(decimals @ 0..=MAX_DECIMALS) = self.integer(digits)?.constant() else {
            return Err((digits.at)
                .mistake(format!(
                    "the number of digits must be a constant from 0 to {MAX_DECIMALS}"
                ))
                .hint("write it like `real(0..1, 6)`"));
        };
        let decimals = decimals as u32;
        let ends = self.ends(range, decimals)?;
        self.field(at, Kind::Real { decimals }, ends)
    }
}

fn takes_lines(term: &Term) -> bool {
    matches!(term.form, Form::Call(name, _) if WHOLE_LINES.contains(&name))
}
