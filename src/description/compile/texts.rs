//! The items that are text: words, strings and patterns.

use super::{Compiled, Compiler};
use crate::description::ir::brackets::PAIRS;
use crate::description::ir::expr::{Expr, Op};
use crate::description::ir::model::{Alphabet, Kind, Layout, SequenceId, Slot};
use crate::description::ir::pattern::{Pattern, is_visible};
use crate::description::print::real_text;
use crate::description::syntax::{Form, Mistake, Span, Term, unescape};

const MAX_LETTERS: usize = 500_000;

impl<'a> Compiler<'a> {
    pub(super) fn ranked(&mut self, at: Span, kind: Kind, choices: usize) -> Compiled<Slot> {
        self.count_letters(at, choices)?;
        self.field(at, kind, (0.into(), (choices.max(1) as i128 - 1).into()))
    }

    fn count_letters(&mut self, at: Span, choices: usize) -> Compiled<()> {
        self.letters += choices;
        if self.letters > MAX_LETTERS {
            return Err(at
                .mistake(format!("the alphabets hold more than {MAX_LETTERS} letters in all"))
                .hint("list fewer letters"));
        }
        Ok(())
    }

    pub(super) fn words<'t>(
        &mut self,
        at: Span,
        terms: impl IntoIterator<Item = &'t Term<'a>>,
    ) -> Compiled<Slot>
    where
        'a: 't,
    {
        let mut words = Vec::new();
        for term in terms {
            let word = match term.form {
                Form::Number { digits, decimals } => real_text(digits, decimals),
                _ => self.quoted(term).map(unescape)?,
            };
            if word.is_empty() || !word.chars().all(is_visible) {
                return Err((term.at)
                    .mistake("a word is one token, without spaces")
                    .hint("for phrases use `one of`, or `pattern(\"turn left|turn right\")`"));
            }
            if !words.contains(&word) {
                words.push(word);
            }
        }
        let choices = words.len();
        self.ranked(at, Kind::Word(words), choices)
    }

    pub(super) fn quoted(&self, term: &Term<'a>) -> Compiled<&'a str> {
        match term.form {
            Form::Text(quoted) => Ok(quoted),
            _ => Err((term.at)
                .mistake("expected text in quotes")
                .hint(format!("write `\"{}\"`", self.quote(term.at)))),
        }
    }

    pub(super) fn string(
        &mut self,
        count: &Term<'a>,
        letters: &Term<'a>,
        balanced: bool,
        first: Option<(&Term<'a>, Span)>,
    ) -> Compiled<SequenceId> {
        let alphabet = alphabet(&unescape(self.quoted(letters)?), letters.at)?;
        let choices = alphabet.letters.len();
        let (brackets, others): (String, String) =
            alphabet.letters.iter().partition(|letter| PAIRS.as_flattened().contains(letter));
        if balanced && !brackets.is_empty() && !others.is_empty() {
            return Err((letters.at)
                .mistake("`balanced` would pair off all these letters as brackets")
                .hint(format!(
                    "name the pairs that balance among the others: `balanced(\"{brackets}\")`"
                )));
        }
        if balanced && choices % 2 == 1 {
            return Err((letters.at)
                .mistake("a balanced string needs its brackets in pairs")
                .hint("write each opening bracket before its closing one: \"()[]\""));
        }
        let layout = if balanced { Layout::Brackets } else { Layout::Text };
        let usable = first.map(|(count, _)| self.integer(count)).transpose()?;
        self.sequence(count, layout, |this| {
            let last = Expr::from(choices as i128 - 1);
            let last = match usable {
                Some(usable) => usable.with(Op::Subtract, 1).with(Op::Min, last),
                None => last,
            };
            this.count_letters(letters.at, choices)?;
            let end = first.map_or(letters.at.end, |(_, flag)| flag.end);
            this.field(Span { end, ..letters.at }, Kind::Letter(alphabet), (0.into(), last))
                .map(drop)
        })
    }

    pub(super) fn pattern(&mut self, term: &Term<'a>, last: bool) -> Compiled<SequenceId> {
        let (pattern, alphabet) = Pattern::new(self.quoted(term)?, last).map_err(|cause| {
            (term.at.mistake(format!("this pattern cannot be used: {cause}"))).hint(
                "it may have classes `[a-z]`, counts `{1,9}` `*` `+` `?` and alternatives \
                 `(a|b)`; a backslash makes a symbol stand for itself",
            )
        })?;
        self.model.ambiguous |= pattern.space.is_some();
        let (shortest, longest) = pattern.lengths();
        let ends = (i128::from(shortest).into(), i128::from(longest).into());
        let choices = alphabet.letters.len();
        self.free(term.at, ends, Layout::Pattern(pattern), |this| {
            this.ranked(term.at, Kind::Letter(alphabet), choices).map(drop)
        })
    }
}

pub(super) fn invisible(at: Span) -> Mistake {
    at.mistake("a token cannot hold a space or an invisible character")
        .hint("a `pattern(\"[a-z ]+\")` that is last on its line may hold spaces")
}

/// The letters of an alphabet, in which `-` between two letters or digits is a range.
pub(super) fn alphabet(text: &str, at: Span) -> Compiled<Alphabet> {
    let written: Vec<char> = text.chars().collect();
    let (mut rest, mut letters) = (&written[..], Vec::new());
    while let [first, after @ ..] = rest {
        match after {
            ['-', last, after @ ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                if first > last {
                    return Err(at
                        .mistake(format!("the range `{first}-{last}` runs backwards"))
                        .hint(format!(
                            "write `{last}-{first}`, or put a `-` that is a letter first"
                        )));
                }
                letters.extend((*first..=*last).take(MAX_LETTERS.saturating_sub(letters.len())));
                rest = after;
            }
            _ => {
                letters.push(*first);
                rest = after;
            }
        }
    }
    if letters.is_empty() {
        return Err(at.mistake("this alphabet is empty").hint("list its letters, as in \"a-z\""));
    }
    if !letters.iter().all(|&letter| is_visible(letter)) {
        return Err(invisible(at));
    }
    Ok(Alphabet::new(letters))
}
