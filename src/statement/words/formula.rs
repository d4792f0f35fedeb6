//! Finds the formulas among a sentence's tokens: lists of values, and chains of comparisons.

use super::lexer::{Lexeme, Token};
use crate::statement::math::{Math, Name, Op};

const MAX_DEPTH: usize = 12;
/// The most tokens in one value.
const MAX_TOKENS: usize = 60;
const COMPARISONS: &str = "<≤>≥=≠∈";

/// Values with a sign between each list and the next: `1 ≤ n, m ≤ 100`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::statement) struct Chain {
    pub lists: Vec<Vec<Math>>,
    pub signs: Vec<char>,
}

/// What a sum or an extreme ranges over.
#[derive(Default)]
struct Span {
    /// The index, and its first value.
    first: Option<(Math, Math)>,
    last: Option<Math>,
}

impl Span {
    /// `a_i` as the run `a_l, ..., a_r`, since that may be only a part of its row.
    fn applied_to(&self, term: Math) -> Math {
        let run = || {
            let ((index, first), name) = (self.first.as_ref()?, term.name()?);
            let place =
                name.indices.iter().position(|own| index.name() == Some(&Name::plain(own)))?;
            let at = |end: &Math| {
                let mut member = name.clone();
                member.indices[place] = end.text(&|leaf| leaf.name().map(Name::written))?;
                Some(Math::Name(member))
            };
            Some(at(first)?.with(Op::Run, at(self.last.as_ref()?)?))
        };
        run().unwrap_or(term)
    }
}

pub(super) struct Parser<'t> {
    tokens: &'t [Lexeme],
    pub next: usize,
    depth: usize,
    /// Where the value that is being read began.
    start: usize,
    /// Where the chain began.
    opening: usize,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Lexeme], next: usize) -> Self {
        Self { tokens, next, depth: 0, start: next, opening: next }
    }

    fn peek(&self) -> Option<&'t Token> {
        self.tokens.get(self.next).map(|lexeme| &lexeme.token)
    }

    fn eat(&mut self, signs: &str) -> Option<char> {
        let &Token::Sign(sign) = self.peek()? else { return None };
        self.next += usize::from(signs.contains(sign));
        signs.contains(sign).then_some(sign)
    }

    /// Runs `read`, and takes its steps back if it fails.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = (self.next, self.depth);
        let found = read(self);
        if found.is_none() {
            (self.next, self.depth) = before;
        }
        found
    }

    /// One chain, or with no signs one value. It stops at a comma that begins another.
    pub fn chain(&mut self) -> Option<Chain> {
        let first = self.list();
        let mut chain = Chain { lists: vec![values(&first)], signs: Vec::new() };
        let mut last = first;
        last.first()?;
        // In "an integer n, 1 ≤ n" the chain begins at the constant.
        let is_index = |value: &Math| {
            let is_its_index =
                |name: &Name| value.name().is_some_and(|own| name.indices.contains(&own.base));
            last.iter().flat_map(|(other, _)| other.names()).any(is_its_index)
        };
        // So it does after the index in "for each i, a_i ≠ 0".
        let is_preceded = last.len() > 1
            && (is_index(&last[0].0)
                || last.iter().any(|(value, _)| value.names().next().is_none()));
        while !is_preceded
            && let Some((sign, list)) = self.attempt(|this| {
                Some((this.eat(COMPARISONS)?, this.list())).filter(|(_, list)| !list.is_empty())
            })
        {
            let list = if sign == '=' { self.with_alternatives(list) } else { list };
            let kept = self.members_kept(&chain, sign, &values(&list));
            chain.signs.push(sign);
            chain.lists.push(values(&list[..kept]));
            self.next = list[kept - 1].1;
            let is_cut = kept < list.len();
            last = list;
            if is_cut {
                break;
            }
        }
        if chain.signs.is_empty() {
            self.next = last[0].1;
            chain.lists[0].truncate(1);
        }
        Some(chain)
    }

    /// The list with the constants that follow it, as in `x = 1 or -1`.
    fn with_alternatives(&mut self, mut list: Vec<(Math, usize)>) -> Vec<(Math, usize)> {
        while let Some(value) = self.attempt(|this| {
            this.peek().filter(|token| matches!(token, Token::Word(word) if word == "or"))?;
            this.next += 1;
            let value = this.value().filter(|value| value.names().next().is_none())?;
            this.eat(COMPARISONS).is_none().then_some(value)
        }) {
            list.push((value, self.next));
        }
        list
    }

    /// How many of a list's members belong to the chain: in `1 ≤ u, v ≤ n, u ≠ v`, both of the
    /// first list but one of the second.
    fn members_kept(&mut self, chain: &Chain, sign: char, list: &[Math]) -> usize {
        let is_constant = |value: &Math| value.names().next().is_none() && *value != Math::Dots;
        let is_new = |value: &Math| !chain.lists.iter().flatten().any(|earlier| earlier == value);
        let direction = |sign: char| ["<≤", ">≥"].iter().position(|signs| signs.contains(sign));
        let goes_on = self.eat(COMPARISONS);
        let after = goes_on.and_then(|_| self.value());
        let head = &chain.lists[0][0];
        let is_shared = list.iter().all(|value| !is_constant(value) && is_new(value))
            && !chain.lists.iter().flatten().any(|value| {
                *value == Math::Name(Name::plain("i"))
                    && list.last().and_then(Math::name).is_some_and(|last| !last.indices.is_empty())
            })
            && direction(sign).is_some()
            && match goes_on {
                Some(next) => {
                    direction(next) == direction(sign)
                        && after.as_ref().is_none_or(|after| is_constant(after) || is_new(after))
                        && (head.name().is_none()
                            || after.as_ref().and_then(Math::name).is_none()
                            || (!self.is_introduced(head)
                                && list.iter().all(|value| self.is_introduced(value))))
                }
                None => is_constant(head) && chain.signs.is_empty(),
            };
        let is_choice = goes_on.is_none() && "=≠".contains(sign);
        if is_shared || (is_choice && list.iter().all(|value| value.name().is_none())) {
            list.len()
        } else {
            1
        }
    }

    /// Whether the sentence names it before the chain, as in "two integers a and b (l ≤ a, b ≤ r)".
    fn is_introduced(&self, value: &Math) -> bool {
        self.tokens[..self.opening]
            .iter()
            .any(|own| matches!(&own.token, Token::Atom(atom) if atom == value))
    }

    /// Values between commas, each with where it ends. `a_1, ..., a_n` is one.
    fn list(&mut self) -> Vec<(Math, usize)> {
        let mut list: Vec<(Math, usize)> = Vec::new();
        while let Some(value) = self.attempt(|this| {
            let is_parted =
                list.is_empty() || this.eat(if this.depth > 0 { ",;" } else { "," }).is_some();
            let follows_dots = list.last().is_some_and(|(last, _)| *last == Math::Dots);
            if follows_dots
                && matches!(this.peek(), Some(Token::Word(word)) if word == "or" || word == "and")
            {
                this.next += 1;
            }
            let value = this.value()?;
            let last = list.last().map(|(last, _)| last);
            let continues = value == Math::Dots
                || last.is_some_and(|last| *last == Math::Dots || is_kin(last, &value));
            (is_parted || continues).then_some(value)
        }) {
            match list.as_slice() {
                [.., (before, _), (Math::Dots, _)] if before.of(Op::Run).is_none() => {
                    let kin = list.iter().rev().skip(1).take_while(|(own, _)| {
                        is_kin(own, before)
                            || (own.constant().is_some() && before.constant().is_some())
                    });
                    let start = list.len() - 1 - kin.count().max(1);
                    let first = list.drain(start..).next().map_or(Math::Dots, |(first, _)| first);
                    list.push((first.with(Op::Run, value), self.next));
                }
                [.., (run, _)] if run.of(Op::Run).is_some_and(|ends| is_kin(&ends[1], &value)) => {
                    let first = run.parts()[0].clone();
                    list.pop();
                    list.push((first.with(Op::Run, value), self.next));
                }
                _ => list.push((value, self.next)),
            }
            if list.len() > MAX_TOKENS {
                break;
            }
        }
        list
    }

    pub fn value(&mut self) -> Option<Math> {
        if self.depth == 0 {
            self.start = self.next;
        }
        if self.peek() == Some(&Token::Atom(Math::Dots)) {
            self.next += 1;
            return Some(Math::Dots);
        }
        self.attempt(|this| {
            let mut sum = this.product()?;
            // `a_1 + a_2 + ... + a_n`
            let elided = |this: &mut Self| {
                this.eat("+")?;
                this.peek().filter(|token| **token == Token::Atom(Math::Dots))?;
                this.next += 1;
                this.eat("+")?;
                this.product()
            };
            loop {
                if let Some(last) = this.attempt(elided) {
                    let first = sum.all().into_iter().find(|part| part.of(Op::Add).is_none())?;
                    sum = first.clone().with(Op::Run, last).under(Op::Sum);
                }
                let Some((sign, term)) =
                    this.attempt(|this| Some((this.eat("+-")?, this.product()?)))
                else {
                    break;
                };
                sum = sum.with(if sign == '+' { Op::Add } else { Op::Subtract }, term);
            }
            Some(sum)
        })
    }

    fn product(&mut self) -> Option<Math> {
        let is_negative = self.eat("-").is_some();
        let mut product = self.power()?;
        while let Some((op, factor)) = self.attempt(|this| {
            let next = this.tokens.get(this.next)?;
            let is_at_bracket = this.tokens[this.next - 1].token == Token::Sign(')')
                || next.token == Token::Sign('(');
            let is_plain_name = |token: &Token| matches!(token, Token::Atom(Math::Name(name)) if name.indices.is_empty());
            let is_in_comparison = this.start > 0
                && matches!(this.tokens[this.start - 1].token, Token::Sign(sign) if COMPARISONS.contains(sign));
            let is_spaced_product = is_in_comparison
                && is_plain_name(&next.token)
                && is_plain_name(&this.tokens[this.next - 1].token);
            let is_implied = (next.is_glued || ((is_at_bracket || is_spaced_product) && next.shares_formula))
                && matches!(next.token, Token::Atom(Math::Name(_)) | Token::Sign('('))
                && !matches!(product, Math::Text(_));
            let op = match this.eat("×/%") {
                Some('%') => Op::Remainder,
                Some('/') => Op::Divide,
                Some(_) => Op::Multiply,
                None if is_implied => Op::Multiply,
                // Copying makes `n(n-1)2` of a fraction.
                None if next.is_glued
                    && is_at_bracket
                    && next.token == Token::Atom(Math::Integer(2)) =>
                {
                    Op::Divide
                }
                None => return None,
            };
            Some((op, this.power().filter(|factor| factor.of(Op::Tuple).is_none())?))
        }) {
            product = scaled(&product, &factor).unwrap_or_else(|| product.with(op, factor));
        }
        Some(match product {
            Math::Integer(value) if is_negative => Math::Integer(-value),
            _ if is_negative => product.under(Op::Negate),
            _ => product,
        })
    }

    fn power(&mut self) -> Option<Math> {
        let base = self.atom()?;
        match self.attempt(|this| this.eat("^").and_then(|_| this.script())) {
            Some(power) => Some(base.with(Op::Power, power)),
            None => Some(base),
        }
    }

    fn script(&mut self) -> Option<Math> {
        match self.eat("-") {
            Some(_) => Some(self.atom()?.under(Op::Negate)),
            None => self.atom(),
        }
    }

    fn atom(&mut self) -> Option<Math> {
        if self.depth == MAX_DEPTH || self.next > self.start + MAX_TOKENS {
            return None;
        }
        let token = self.peek()?;
        self.next += 1;
        self.depth += 1;
        let atom = match token {
            Token::Atom(Math::Dots) => return None,
            Token::Atom(atom) => atom.clone(),
            Token::Sign('(') => self.members(")", Op::Tuple)?,
            Token::Sign('{') => self.members("}", Op::Set)?,
            Token::Sign('⦃') => Math::Apply(Op::Set, self.enclosed("⦄")?),
            Token::Sign('[') => Math::Apply(Op::Tuple, self.enclosed("]")?),
            Token::Sign('|') => self.members("|", Op::Tuple)?.under(Op::Abs),
            Token::Sign('⌊') => self.members("⌋", Op::Tuple)?.under(Op::Floor),
            Token::Sign('⌈') => match self.members("⌉", Op::Tuple)?.of(Op::Divide)? {
                [top, bottom] => {
                    let raised = match bottom.constant() {
                        Some(divisor) => top.clone().plus(divisor - 1),
                        None => top.clone().with(Op::Add, bottom.clone()).plus(-1),
                    };
                    raised.with(Op::Divide, bottom.clone()).under(Op::Floor)
                }
                _ => return None,
            },
            Token::Sign('÷') => self.atom()?.with(Op::Divide, self.atom()?),
            Token::Sign('∑') => {
                let span = self.span()?;
                match self.product()? {
                    inner @ Math::Apply(Op::Sum, _) => inner,
                    term => span.applied_to(term).under(Op::Sum),
                }
            }
            Token::Word(word) => {
                let functions = [("min", Op::Min), ("max", Op::Max), ("gcd", Op::Gcd)];
                let (_, op) = functions.into_iter().find(|(name, _)| name == word)?;
                let arguments = self.span()?.applied_to(self.atom()?);
                match arguments.of(Op::Run) {
                    Some(_) => arguments.under(op),
                    None => {
                        Math::Apply(op, arguments.of(Op::Tuple).or(arguments.of(Op::Set))?.to_vec())
                    }
                }
            }
            Token::Sign(_) => return None,
        };
        self.depth -= 1;
        Some(atom)
    }

    /// The scripts of a sum or an extreme, as in `_{i=1}^n`.
    fn span(&mut self) -> Option<Span> {
        let mut span = Span::default();
        while let Some(mark) = self.eat("_^") {
            let mut end = self.next + 1;
            if self.eat("{").is_some() {
                let mut rest = self.tokens[self.next..].iter().take(MAX_TOKENS);
                end += 1 + rest.position(|lexeme| lexeme.token == Token::Sign('}'))?;
            }
            let mut script = Parser::new(self.tokens.get(..end)?, self.next);
            script.depth = self.depth;
            match (mark, script.value()) {
                ('^', last) => span.last = last,
                (_, index) => span.first = index.zip(script.eat("=").and_then(|_| script.value())),
            }
            self.next = end;
        }
        Some(span)
    }

    fn enclosed(&mut self, closing: &str) -> Option<Vec<Math>> {
        let members = values(&self.list());
        self.eat(closing).filter(|_| !members.is_empty()).map(|_| members)
    }

    /// What stands before a closing bracket: one value as it is, and several under `op`.
    fn members(&mut self, closing: &str, op: Op) -> Option<Math> {
        let mut members = self.enclosed(closing)?;
        if members.len() == 1 { members.pop() } else { Some(Math::Apply(op, members)) }
    }
}

fn values(list: &[(Math, usize)]) -> Vec<Math> {
    list.iter().map(|(value, _)| value.clone()).collect()
}

/// Whether two values could be members of one run.
fn is_kin(a: &Math, b: &Math) -> bool {
    match (a, b) {
        (Math::Name(a), Math::Name(b)) => {
            a.base == b.base && !a.indices.is_empty() && !b.indices.is_empty()
        }
        _ => false,
    }
}

/// `1.5 × 10^5` is an integer.
fn scaled(factor: &Math, power: &Math) -> Option<Math> {
    let Math::Decimal(text) = factor else { return None };
    let (whole, fraction) = text.split_once('.')?;
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let (product, unit) =
        (digits.checked_mul(power.constant()?)?, 10i128.checked_pow(fraction.len() as u32)?);
    (product % unit == 0).then_some(Math::Integer(product / unit))
}
