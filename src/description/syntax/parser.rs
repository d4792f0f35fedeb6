//! Recursive descent from tokens to statements, with a limit on every kind of depth.

use super::lexer::{self, Token};
use super::{Alternative, Form, Item, Mistake, Span, Statement, Term};
use crate::description::expr::Op;

const MAX_SOURCE_BYTES: usize = 64 << 10;
const MAX_BLOCK_DEPTH: usize = 32;
const MAX_TERM_DEPTH: usize = 64;
const MAX_TERM_SIZE: usize = 2000;

const KEYWORDS: [&str; 8] =
    ["repeat", "require", "let", "set", "one of", "add", "remove", "hidden"];
const RESERVED: [&str; 5] = ["and", "or", "not", "if", "in"];

/// How tightly each kind of operator binds.
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const RANGE: u8 = 5;
const SIGN: u8 = 8;

pub(in crate::description) fn parse(source: &str) -> Result<Vec<Statement<'_>>, Mistake> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Span::default()
            .mistake(format!("the description is longer than {} KiB", MAX_SOURCE_BYTES >> 10))
            .hint("say with `repeat` or `array` what comes many times"));
    }
    let mut parser =
        Parser { source, tokens: lexer::tokens(source)?, next: 0, blocks: 0, terms: 0 };
    let statements = parser.lines(Parser::statement)?;
    match parser.peek() {
        Token::End => Ok(statements),
        _ => Err(parser.here().mistake("this `}` closes nothing").hint("remove it")),
    }
}

struct Parser<'a> {
    source: &'a str,
    /// Ends with `Token::End`, which is never passed.
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    blocks: usize,
    terms: usize,
}

type Parsed<T> = Result<T, Mistake>;

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn second(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |(token, _)| *token)
    }

    fn here(&self) -> Span {
        self.tokens[self.next].1
    }

    fn advance(&mut self) -> Span {
        let at = self.here();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        at
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let found = match self.peek() {
            Token::End => "the end of the description".to_owned(),
            Token::LineEnd => "the end of the line".to_owned(),
            _ => format!("`{}`", self.here().quote(self.source)),
        };
        self.here().mistake(format!("expected {wanted}, found {found}"))
    }

    fn close(&mut self, bracket: &'static str, opened: Span) -> Parsed<Span> {
        if self.peek() == Token::Symbol(bracket) {
            return Ok(self.advance());
        }
        let opening = opened.quote(self.source);
        let line_ended = self.source[opened.end..].split('\n').next().map_or(0, str::len);
        if self.peek() == Token::End || self.here().start > opened.end + line_ended {
            let mistake = opened.mistake(format!("this `{opening}` is never closed"));
            return Err(mistake.hint(format!("add a `{bracket}`")));
        }
        Err(self.unexpected(&format!("`{bracket}`")).hint("arguments are separated by commas"))
    }

    /// Reads one entry a line, up to a closing brace or the end.
    fn lines<T>(&mut self, entry: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut entries = Vec::new();
        loop {
            while self.eat(Token::LineEnd) {}
            if matches!(self.peek(), Token::End | Token::Symbol("}")) {
                return Ok(entries);
            }
            let first = self.tokens[self.next];
            entries.push(entry(self)?);
            let after_block = self.tokens[self.next - 1].0 == Token::Symbol("}");
            let ended = matches!(self.peek(), Token::End | Token::LineEnd | Token::Symbol("}"));
            if !ended && !after_block {
                return Err(self.unfinished_line(first));
            }
        }
    }

    fn unfinished_line(&self, (first, at): (Token, Span)) -> Mistake {
        let mistake = self.unexpected("a comma or the end of the line");
        match (first, self.peek()) {
            (Token::Name("require"), Token::Symbol("=")) => mistake.hint("compare with `==`"),
            (Token::Name("require"), Token::Symbol(",")) => {
                self.unexpected("the end of the line").hint("join conditions with `and`")
            }
            (_, Token::Symbol("=")) => mistake
                .hint("name an item with `name: item`, change state with `set`, compare with `==`"),
            (_, Token::Name("if")) => mistake.hint("only a line of a `one of` may end in `if`"),
            (Token::Name(name), _) if self.tokens[self.next - 1].1 == at => mistake.suggest(
                name,
                KEYWORDS,
                "an item is written `name: lo..hi`, and a loop `repeat n { ... }`",
            ),
            _ => mistake.hint("the items of a line are separated by commas"),
        }
    }

    fn braced<T>(&mut self, entry: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let missing = self.unexpected("`{`").hint("a block is written `{ ... }`");
        while self.eat(Token::LineEnd) {}
        let opened = self.here();
        if !self.eat(Token::Symbol("{")) {
            return Err(missing);
        }
        if self.blocks == MAX_BLOCK_DEPTH {
            return Err(opened
                .mistake(format!("blocks are nested more than {MAX_BLOCK_DEPTH} deep"))
                .hint("flatten the description"));
        }
        self.blocks += 1;
        let entries = self.lines(entry)?;
        self.blocks -= 1;
        self.close("}", opened)?;
        Ok(entries)
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        match (self.peek(), self.second()) {
            (_, Token::Symbol(":")) => self.line(),
            (Token::Name("repeat"), _) => {
                self.advance();
                Ok(Statement::Repeat(self.argument()?, self.braced(Self::statement)?))
            }
            (Token::Name("one"), Token::Name("of")) => {
                let at = self.advance().to(self.advance());
                Ok(Statement::OneOf(at, self.braced(Self::alternative)?))
            }
            (Token::Name("require"), _) => {
                self.advance();
                Ok(Statement::Require(self.term(0)?))
            }
            (Token::Name(keyword @ ("let" | "set")), Token::Name(_)) => {
                self.advance();
                if keyword == "set" && self.second() == Token::Symbol("[") {
                    return self.put();
                }
                let name = self.new_name()?;
                if !self.eat(Token::Symbol("=")) {
                    return Err(self.unexpected("`=`").hint("write `set size = size + 1`"));
                }
                let make = if keyword == "let" { Statement::Let } else { Statement::Set };
                Ok(make(name, self.term(0)?))
            }
            // These three words may also be names, which no value follows.
            (Token::Name(keyword @ ("add" | "remove" | "hidden")), next) if starts_value(next) => {
                let at = self.advance();
                match keyword {
                    "hidden" => self.items().map(Statement::Hidden),
                    "add" => self.member_and_set("to").map(Statement::Add),
                    _ => self.member_and_set("from").map(|[member, set]| {
                        let at = at.to(set.at);
                        Statement::Remove([member, set], at)
                    }),
                }
            }
            _ => self.line(),
        }
    }

    fn member_and_set(&mut self, preposition: &'static str) -> Parsed<[Term<'a>; 2]> {
        let member = self.term(0)?;
        if !self.eat(Token::Name(preposition)) {
            return Err(self.unexpected(&format!("`{preposition}`")).hint(
                "write `add x to bag` or `remove x from bag`; a word of the input goes in quotes",
            ));
        }
        Ok([member, self.term(0)?])
    }

    fn put(&mut self) -> Parsed<Statement<'a>> {
        match self.operand()?.form {
            Form::Index(parts) if self.eat(Token::Symbol("=")) => {
                Ok(Statement::Put(*parts, self.term(0)?))
            }
            _ => Err(self.unexpected("`=`").hint("write `set a[i] = x`")),
        }
    }

    fn alternative(&mut self) -> Parsed<Alternative<'a>> {
        let at = self.here();
        let body = match self.peek() {
            Token::Symbol("{") => self.braced(Self::statement)?,
            _ => match self.statement()? {
                statement if statement.is_silent() => {
                    return Err(at
                        .mistake("this would be a choice of its own, with no input")
                        .hint("put it in `{ }` together with the line that it belongs to"));
                }
                statement => vec![statement],
            },
        };
        let guard = if self.eat(Token::Name("if")) { Some(self.term(0)?) } else { None };
        Ok(Alternative { body, guard })
    }

    fn new_name(&mut self) -> Parsed<(&'a str, Span)> {
        match self.peek() {
            Token::Name(name) if !RESERVED.contains(&name) => Ok((name, self.advance())),
            _ => Err(self.unexpected("a name").hint("`and`, `or`, `not`, `if` and `in` are taken")),
        }
    }

    fn line(&mut self) -> Parsed<Statement<'a>> {
        self.items().map(Statement::Line)
    }

    fn items(&mut self) -> Parsed<Vec<Item<'a>>> {
        let mut items = Vec::new();
        loop {
            let mut name = None;
            if self.second() == Token::Symbol(":") {
                name = Some(self.new_name()?);
                self.advance();
            }
            items.push(Item { name, term: self.term(0)? });
            if !self.eat(Token::Symbol(",")) {
                return Ok(items);
            }
        }
    }

    fn argument(&mut self) -> Parsed<Term<'a>> {
        let start = self.here();
        match (self.peek(), self.second()) {
            (Token::Name(_), Token::Name("in")) => {
                let (name, _) = self.new_name()?;
                self.advance();
                let range = self.term(COMPARISON)?;
                let at = start.to(range.at);
                if matches!(range.form, Form::Range(_)) {
                    return node(at, Form::Over(name, Box::new(range)));
                }
                let member = node(start, Form::Name(name))?;
                self.continued(node(at, Form::In(Box::new([member, range])))?, 0)
            }
            (Token::Name(_), Token::Symbol(":")) => {
                let (name, _) = self.new_name()?;
                self.advance();
                let item = self.term(0)?;
                if !self.eat(Token::Name("where")) {
                    return Err(self.unexpected("`where`").hint(
                        "an argument is named only for a condition, as in `x: 1..n where x != k`",
                    ));
                }
                let condition = self.term(0)?;
                node(start.to(condition.at), Form::Where(name, Box::new([item, condition])))
            }
            (Token::Name("from"), Token::Number { .. }) => {
                self.advance();
                let first = self.term(0)?;
                node(start.to(first.at), Form::From(Box::new(first)))
            }
            _ => self.term(0),
        }
    }

    /// Reads a term whose operators all bind more tightly than `floor`.
    fn term(&mut self, floor: u8) -> Parsed<Term<'a>> {
        if self.terms == MAX_TERM_DEPTH {
            return Err(too_large(self.here()));
        }
        self.terms += 1;
        let first = self.operand()?;
        let term = self.continued(first, floor)?;
        self.terms -= 1;
        Ok(term)
    }

    /// `left in ...` or `left not in ...`, if one of them comes next.
    fn membership(&mut self, left: Term<'a>, floor: u8) -> Parsed<Term<'a>> {
        let is_negated = self.peek() == Token::Name("not");
        let keyword = if is_negated { self.second() } else { self.peek() };
        if keyword != Token::Name("in") || floor >= COMPARISON {
            return Ok(left);
        }
        self.next += 1 + usize::from(is_negated);
        let set = self.term(COMPARISON)?;
        let at = left.at.to(set.at);
        let member = node(at, Form::In(Box::new([left, set])))?;
        if is_negated { node(at, Form::Not(Box::new(member))) } else { Ok(member) }
    }

    /// Reads the operators and operands that follow `left`.
    fn continued(&mut self, left: Term<'a>, floor: u8) -> Parsed<Term<'a>> {
        let mut left = self.membership(left, floor)?;
        // In `a < b < c` the middle term is compared twice.
        let mut compared: Option<Term> = None;
        while let Some((op, power)) = infix(self.peek()).filter(|(_, power)| *power > floor) {
            self.advance();
            let right = self.term(if op == Some(Op::Power) { SIGN - 1 } else { power })?;
            let at = left.at.to(right.at);
            let middle = compared.take().filter(|_| power == COMPARISON);
            compared = (power == COMPARISON).then(|| right.clone());
            left = match (op, middle) {
                (None, _) => node(at, Form::Range(Box::new([left, right])))?,
                (Some(op), None) => binary(op, left, right)?,
                (Some(op), Some(middle)) => binary(Op::And, left, binary(op, middle, right)?)?,
            };
            left = self.membership(left, floor)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Term<'a>> {
        let start = self.here();
        let mut term = match self.peek() {
            Token::Symbol(sign @ ("-" | "+")) => {
                let zero = node(self.advance(), Form::Number { digits: 0, decimals: 0 })?;
                let op = if sign == "-" { Op::Subtract } else { Op::Add };
                return binary(op, zero, self.term(SIGN)?);
            }
            Token::Name("not") => {
                self.advance();
                let inner = self.term(NOT)?;
                return node(start.to(inner.at), Form::Not(Box::new(inner)));
            }
            Token::Symbol("(") => {
                self.advance();
                let mut parts = vec![self.term(0)?];
                while self.eat(Token::Symbol(",")) {
                    parts.push(self.term(0)?);
                }
                let at = start.to(self.close(")", start)?);
                if parts.len() > 1 {
                    node(at, Form::Tuple(parts))?
                } else {
                    Term { at, ..parts.remove(0) }
                }
            }
            Token::Number { digits, decimals } => {
                node(self.advance(), Form::Number { digits, decimals })?
            }
            Token::Text(text) => node(self.advance(), Form::Text(text))?,
            Token::Name(name) if self.second() == Token::Symbol("(") => self.call(name)?,
            Token::Name(name) if !RESERVED.contains(&name) => {
                node(self.advance(), Form::Name(name))?
            }
            _ => {
                return Err(self.unexpected("a value").hint(
                    "write a number, a name, or an item such as `1..10` or `array(n, 1..10)`",
                ));
            }
        };
        while self.peek() == Token::Symbol("[") {
            let opened = self.advance();
            let index = self.term(0)?;
            let at = start.to(self.close("]", opened)?);
            term = node(at, Form::Index(Box::new([term, index])))?;
        }
        Ok(term)
    }

    fn call(&mut self, name: &'a str) -> Parsed<Term<'a>> {
        let (start, opened) = (self.advance(), self.advance());
        let mut arguments = Vec::new();
        while !matches!(self.peek(), Token::Symbol(")") | Token::End) {
            arguments.push(self.argument()?);
            if !self.eat(Token::Symbol(",")) {
                break;
            }
        }
        node(start.to(self.close(")", opened)?), Form::Call(name, arguments))
    }
}

fn starts_value(token: Token) -> bool {
    match token {
        Token::Name(name) => !RESERVED.contains(&name),
        other => matches!(other, Token::Number { .. } | Token::Text(_) | Token::Symbol("(")),
    }
}

/// An operator and how tightly it binds. `..` is the one without an `Op`.
fn infix(token: Token) -> Option<(Option<Op>, u8)> {
    let (op, power) = match token {
        Token::Name("or") => (Op::Or, 1),
        Token::Name("and") => (Op::And, 2),
        Token::Symbol("<") => (Op::Less, COMPARISON),
        Token::Symbol("<=") => (Op::AtMost, COMPARISON),
        Token::Symbol(">") => (Op::Greater, COMPARISON),
        Token::Symbol(">=") => (Op::AtLeast, COMPARISON),
        Token::Symbol("==") => (Op::Equal, COMPARISON),
        Token::Symbol("!=") => (Op::Unequal, COMPARISON),
        Token::Symbol("..") => return Some((None, RANGE)),
        Token::Symbol("+") => (Op::Add, 6),
        Token::Symbol("-") => (Op::Subtract, 6),
        Token::Symbol("*") => (Op::Multiply, 7),
        Token::Symbol("/") => (Op::Divide, 7),
        Token::Symbol("%") => (Op::Remainder, 7),
        Token::Symbol("^") => (Op::Power, SIGN + 1),
        _ => return None,
    };
    Some((Some(op), power))
}

fn binary<'a>(op: Op, left: Term<'a>, right: Term<'a>) -> Parsed<Term<'a>> {
    node(left.at.to(right.at), Form::Binary(op, Box::new([left, right])))
}

fn node(at: Span, form: Form) -> Parsed<Term> {
    let parts = form.parts();
    // `min(a, b, c)` becomes a chain, as deep as it is long.
    let chain = if matches!(form, Form::Call("min" | "max" | "gcd", _)) { parts.len() } else { 1 };
    let depth = chain + parts.iter().map(|part| part.depth).max().unwrap_or(0);
    let size = 1 + parts.iter().map(|part| part.size).sum::<usize>();
    if depth > MAX_TERM_DEPTH || size > MAX_TERM_SIZE {
        return Err(too_large(at));
    }
    Ok(Term { at, form, depth, size })
}

fn too_large(at: Span) -> Mistake {
    at.mistake(format!(
        "this expression is more than {MAX_TERM_DEPTH} levels deep or {MAX_TERM_SIZE} parts long"
    ))
    .hint("name its parts with `let`")
}
