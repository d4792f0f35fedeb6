//! Sentences, with their formulas parsed and set apart from their words.
//!
//! A sentence's *shape* is its words in lower case, with a space around each, and one private-use
//! character in place of each formula. The character tells the formula's kind and number, so a
//! regular expression over the shape can both ask for a kind and lead back to the formula.

mod formula;
mod lexer;
mod style;

pub(super) use formula::Chain;
pub(super) use lexer::{Lexeme, Token, lexemes};
pub(super) use style::Style;

use self::formula::Parser;
use super::math::{Math, Name, Op};
use super::pattern::Pattern;

/// The kinds of formula, as patterns write them, in the order of their private-use ranges.
pub(super) const KINDS: [&str; 6] = ["{NAME}", "{RUN}", "{NUMBER}", "{TUPLE}", "{TEXT}", "{CHAIN}"];
const FIRST_MARK: u32 = 0xe000;
const MARKS_PER_KIND: u32 = 256;
/// A sentence is read no further than this.
const MAX_TOKENS: usize = 400;
/// Stands for what could not be read. No rule takes a bare sign, so the sentence is reported.
const UNREADABLE: char = '≤';

/// What may stand between the members of a list.
pub(super) const LIST_WORDS: [&str; 5] = [",", "and", "와", "과", "그리고"];

/// Their full stop ends no sentence.
const ABBREVIATIONS: [&str; 10] =
    ["i.e.", "e.g.", "i. e.", "(i.", "Dr.", "Mr.", "Rs.", "div.", "Div.", " no."];

const NUMBER_WORDS: [&str; 11] = [
    "zero",
    "one single once 한 하나",
    "two twice 두",
    "three 세",
    "four 네",
    "five 다섯",
    "six 여섯",
    "seven",
    "eight",
    "nine",
    "ten",
];

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    /// For quoting.
    pub text: String,
    pub shape: String,
    pub formulas: Vec<Chain>,
    pub starts_line: bool,
    /// How deep in lists its line is: 0 in none, and more for an item that is indented further.
    pub indent: usize,
    /// Whether a number in it may or may not have been a power.
    pub is_doubtful: bool,
}

/// The class of characters that stands for one of [`KINDS`].
pub(super) fn class(kind: usize) -> String {
    let first = FIRST_MARK + kind as u32 * MARKS_PER_KIND;
    format!(r"[\x{{{first:x}}}-\x{{{:x}}}]", first + MARKS_PER_KIND - 1)
}

pub(super) fn is_mark(character: char) -> bool {
    (FIRST_MARK..FIRST_MARK + KINDS.len() as u32 * MARKS_PER_KIND).contains(&(character as u32))
}

/// A formula on its own, such as an index.
pub(super) fn formula(text: &str) -> Option<Math> {
    let tokens = lexemes(&format!("${text}$"), &Style::marked());
    let mut parser = Parser::new(&tokens, 0);
    parser.value().filter(|_| parser.next == tokens.len())
}

/// A shape less its bracketed remarks, and those remarks.
pub(super) fn split_asides(shape: &str) -> (String, String) {
    static ASIDE: Pattern = Pattern::new(r"\( (?:[^()]|\( [^()]*\) )*\) ");
    (
        ASIDE.replace_all(shape, "").into_owned(),
        ASIDE.find_iter(shape).map(|it| it.as_str()).collect(),
    )
}

/// A line less the marks of a list or a quotation.
pub(super) fn unmarked(line: &str) -> &str {
    let mut line = line.trim();
    while let Some(rest) = ["- ", "* ", "• ", ">"].iter().find_map(|mark| line.strip_prefix(mark))
    {
        line = rest.trim_start();
    }
    line
}

pub(super) fn sentences(text: &str, style: &Style) -> Vec<Sentence> {
    let mut found = Vec::new();
    for marked in text.lines() {
        let line = unmarked(marked);
        let is_item = marked.trim_start().starts_with(['-', '*', '•']) && line != marked.trim();
        let indent = if is_item { 1 + marked.len() - marked.trim_start().len() } else { 0 };
        let tokens = lexemes(line, style);
        let (mut start, mut depth) = (0, 0);
        for (index, lexeme) in tokens.iter().enumerate() {
            depth += i32::from(lexeme.token == Token::Sign('('))
                - i32::from(lexeme.token == Token::Sign(')'));
            let ends = match tokens.get(index + 1) {
                None => true,
                // Korean statements put a sentence's bounds in brackets after its full stop.
                Some(next) if next.token == Token::Sign('(') => false,
                Some(next) => {
                    let so_far = &line[..lexeme.at.end];
                    let is_stop = lexeme.token == Token::Sign('.')
                        && !next.is_glued
                        && !line[next.at.start..].starts_with("e.")
                        && !ABBREVIATIONS.iter().any(|short| so_far.ends_with(short));
                    let closes_aside = lexeme.token == Token::Sign(')')
                        && so_far[tokens[start].at.start..].contains(". (")
                            | so_far[tokens[start].at.start..].contains(". $(");
                    depth <= 0 && (is_stop || (closes_aside && next.token != Token::Sign('.')))
                }
            };
            if ends {
                let sentence = Sentence::new(line, &tokens[start..=index], style);
                found.push(Sentence { starts_line: start == 0, indent, ..sentence });
                (start, depth) = (index + 1, 0);
            }
        }
    }
    found
}

impl Sentence {
    fn new(line: &str, tokens: &[Lexeme], style: &Style) -> Self {
        let span = tokens[0].at.start..tokens[tokens.len() - 1].at.end;
        let mut sentence = Self {
            text: readable(&line[span]),
            shape: " ".to_owned(),
            formulas: Vec::new(),
            starts_line: false,
            indent: 0,
            is_doubtful: false,
        };
        let is_cut = tokens.len() > MAX_TOKENS;
        let mut tokens = tokens[..tokens.len().min(MAX_TOKENS)].to_vec();
        let mut is_factor = false;
        for lexeme in &mut tokens {
            if let Token::Atom(Math::Integer(value)) = lexeme.token
                && let Some((power, is_doubtful)) = style.flattened_power(value, is_factor)
            {
                lexeme.token = Token::Atom(power);
                sentence.is_doubtful |= is_doubtful;
            }
            is_factor = lexeme.token == Token::Sign('×');
        }
        let mut next = 0;
        while next < tokens.len() {
            let mut parser = Parser::new(&tokens, next);
            let start = next;
            match parser.chain() {
                // A unit, as in "weight(g)".
                Some(Chain { lists, .. })
                    if tokens[start].is_glued
                        && parser.next == start + 3
                        && lists.len() == 1
                        && tokens[start].token == Token::Sign('(')
                        && start > 0 =>
                {
                    next = parser.next;
                    continue;
                }
                Some(chain) => {
                    sentence.push(chain);
                    next = parser.next.max(start + 1);
                }
                None => {
                    sentence.shape += &line[tokens[start].at.clone()].to_lowercase();
                    next += 1;
                }
            }
            sentence.shape.push(' ');
        }
        if is_cut {
            sentence.shape.extend([UNREADABLE, ' ']);
        }
        sentence
    }

    fn push(&mut self, chain: Chain) {
        let kind = match &chain.lists[0][0] {
            _ if !chain.signs.is_empty() => 5,
            Math::Dots => return self.shape.push('…'),
            Math::Name(_) => 0,
            Math::Apply(Op::Run, _) => 1,
            Math::Apply(Op::Tuple | Op::Set, _) => 3,
            Math::Text(_) => 4,
            _ => 2,
        };
        let number = self.formulas.len() as u32;
        let mark = char::from_u32(FIRST_MARK + kind * MARKS_PER_KIND + number);
        self.shape.push(mark.filter(|_| number < MARKS_PER_KIND).unwrap_or(UNREADABLE));
        self.formulas.push(chain);
    }

    /// The formulas that a stretch of the shape stands for.
    pub fn formulas_in<'s>(&'s self, shape: &'s str) -> impl Iterator<Item = &'s Chain> {
        let marks = shape.chars().filter(|character| is_mark(*character));
        marks.map(|mark| &self.formulas[(mark as u32 % MARKS_PER_KIND) as usize])
    }

    /// The names in its comparisons.
    pub fn compared_names(&self) -> impl Iterator<Item = &Name> {
        let chains = self.formulas.iter().filter(|chain| !chain.signs.is_empty());
        chains.flat_map(|chain| chain.lists.iter().flatten()).flat_map(Math::names)
    }

    /// Whether the name is a whole side of one of its comparisons.
    pub fn compares(&self, name: &Name) -> bool {
        let chains = self.formulas.iter().filter(|chain| !chain.signs.is_empty());
        chains.flat_map(|chain| chain.lists.iter().flatten()).any(|side| side.name() == Some(name))
    }

    /// The values in a stretch of the shape, less its comparisons.
    pub fn values<'s>(&'s self, shape: &'s str) -> impl Iterator<Item = &'s Math> {
        self.formulas_in(shape)
            .filter(|chain| chain.signs.is_empty())
            .map(|chain| &chain.lists[0][0])
    }

    /// The same, with numbers that are spelt out.
    pub fn amounts(&self, shape: &str) -> Vec<Math> {
        let amount = |word: &str| {
            let spelt =
                NUMBER_WORDS.iter().position(|words| words.split(' ').any(|own| own == word));
            spelt
                .map(|value| Math::Integer(value as i128))
                .or_else(|| self.values(word).next().cloned())
        };
        shape.split(' ').filter_map(amount).collect()
    }
}

/// Any of the numbers that are spelt out, as a pattern.
pub(super) fn number_words() -> String {
    NUMBER_WORDS.join(" ").replace(' ', "|")
}

/// Text without the marks that only the reader needs.
pub(super) fn readable(text: &str) -> String {
    let text = text.replace('$', "").replace('⦃', "{").replace('⦄', "}").replace('÷', "\\frac");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
