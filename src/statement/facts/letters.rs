//! Alphabets, from words such as "lowercase letters and digits" or "`.` and `#`".

use regex_lite::Captures;

use super::subjects::{Wanted, equality, words_of};
use super::{Fact, Findings, Reader, Trait};
use crate::statement::math::{Math, Op, PartId};
use crate::statement::pattern::Pattern;
use crate::statement::phrases::Cue;

/// A bracketed gloss on a letter, as in "'*' (an asterisk)".
static GLOSS: Pattern = Pattern::new(r"\( [a-z -]+ \)");
static SPAN: Pattern = Pattern::new(r"(?:\S (?:to|through|–|-|~|…)|between \S and) \S(?: |$)");

/// A value as the input would spell it.
pub(super) fn spelling(value: &Math) -> Option<String> {
    match value {
        Math::Text(text) => {
            Some(text.clone()).filter(|text| !text.is_empty() && !text.contains(' '))
        }
        // In copied text nothing tells a quoted letter from a name.
        Math::Name(name) if name.indices.is_empty() && name.base.len() == 1 => {
            Some(name.base.clone())
        }
        _ => value.constant().map(|value| value.to_string()),
    }
}

/// That a text has these letters at the phrase's `first` end, its `last`, or both.
pub(super) fn ends_with(id: PartId, phrase: &Captures, what: &[Math]) -> Option<Vec<Fact>> {
    let ends: Vec<_> =
        ["first", "last"].into_iter().filter(|end| words_of(phrase, end).is_some()).collect();
    let op = equality(phrase);
    let mut facts = Vec::new();
    for (end, letters) in ends.iter().zip(what.iter().cycle()) {
        let letters: Vec<char> = spelling(letters)?.chars().collect();
        if op == Op::Unequal && letters.len() > 1 {
            return None;
        }
        let start = match *end {
            "first" => Math::Integer(1),
            _ => Math::Field(id).under(Op::Len).plus(1 - letters.len() as i128),
        };
        facts.extend((0..).zip(letters).map(|(at, letter)| {
            let cell = Math::Field(id).with(Op::Index, start.clone().plus(at));
            Fact::Holds(cell.with(op, Math::Text(letter.into())))
        }));
    }
    (ends.len() >= what.len()).then_some(facts)
}

pub(super) fn span(first: &Math, last: &Math) -> Option<Vec<char>> {
    let letter = |end| spelling(end)?.parse::<char>().ok().filter(char::is_ascii_alphanumeric);
    Some((letter(first)?..=letter(last)?).collect())
}

impl Reader<'_> {
    pub(super) fn letters(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let (alphabet, length) = self.alphabet(words_of(phrase, "what")?)?;
        let length = length.or(self.group(phrase, "count").pop());
        let length = length.and_then(|length| self.resolve(&length, found)?.pop());
        let mut facts = Vec::new();
        for id in self.subjects(phrase, Wanted::Text, found) {
            facts.extend(phrase.name("distinct").map(|_| Fact::Is(id, Trait::Distinct)));
            facts
                .extend(Some(Fact::Letters(id, alphabet.clone())).filter(|_| !alphabet.is_empty()));
            facts.extend(
                length.clone().map(|length| {
                    Fact::Holds(Math::Field(id).under(Op::Len).with(Op::Equal, length))
                }),
            );
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// That the `nth` letter of a string is `what`, or with `not` is another.
    pub(super) fn nth_letter(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let [text] = &self.resolve(self.group(phrase, "who").first()?, found)?[..] else {
            return None;
        };
        let place = self.resolve(self.group(phrase, "nth").first()?, found)?.pop()?;
        let letter = Math::Text(spelling(self.group(phrase, "what").first()?)?);
        let op = equality(phrase);
        Some(vec![Fact::Holds(text.clone().with(Op::Index, place).with(op, letter))])
    }

    /// Its letters are the first `count` of the alphabet, in the case that the samples have.
    pub(super) fn first_letters(
        &self,
        phrase: &Captures,
        count: &Math,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let count = self.resolve(count, found)?.pop()?;
        let of_text = |id: PartId| {
            let is_capital = self.seen[id].letters.iter().any(char::is_ascii_uppercase)
                || self.has(Cue::Capitals);
            let all = if is_capital { 'A'..='Z' } else { 'a'..='z' };
            Some(match count {
                Math::Field(size) => {
                    vec![Fact::Letters(id, all.collect()), Fact::Is(id, Trait::FirstLetters(size))]
                }
                _ => {
                    vec![Fact::Letters(id, all.take(count.constant()?.try_into().ok()?).collect())]
                }
            })
        };
        let facts: Option<Vec<_>> =
            self.subjects(phrase, Wanted::Text, found).into_iter().map(of_text).collect();
        Some(facts?.concat()).filter(|facts| !facts.is_empty())
    }

    /// Numbers have none as it is, so this bears on strings of digits alone.
    pub(super) fn without_leading_zeros(
        &self,
        phrase: &Captures,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let of_text = |id: PartId| {
            let first = Math::Field(id).with(Op::Index, Math::Integer(1));
            let is_alone = Math::Field(id).under(Op::Len).with(Op::Equal, Math::Integer(1));
            let is_nonzero = first.with(Op::Unequal, Math::Text("0".to_owned()));
            Fact::Holds(if self.has(Cue::Positive) {
                is_nonzero
            } else {
                is_nonzero.with(Op::Or, is_alone)
            })
        };
        let texts = self.subjects(phrase, Wanted::Text, found).into_iter();
        Some(texts.filter(|id| found.texts.contains(id)).map(of_text).collect())
    }

    /// The letters that a phrase lists, and the length that it gives, as "n digits" does.
    pub(super) fn alphabet(&self, phrase: &str) -> Option<(String, Option<Math>)> {
        let phrase = GLOSS.replace_all(phrase, "");
        let (mut letters, mut length) = (Vec::new(), None);
        let opening = phrase.split_whitespace().take(2).collect::<Vec<_>>();
        let is_counted = matches!(opening[..], [_, noun] if noun.len() > 4 && noun.is_ascii() && noun != "through");
        let members = |value| Math::of(value, Op::Set).unwrap_or(std::slice::from_ref(value));
        for (index, value) in self.sentence.values(&phrase).flat_map(members).enumerate() {
            let is_first = index == 0 && self.sentence.values(opening[0]).next().is_some();
            match value {
                Math::Apply(Op::Run | Op::Subtract, ends)
                    if ends.iter().all(|end| spelling(end).is_some())
                        && span(&ends[0], &ends[1]).is_some() =>
                {
                    letters.extend(span(&ends[0], &ends[1])?);
                }
                Math::Text(text) => match text.chars().collect::<Vec<_>>()[..] {
                    [first, '-' | '–', last] if first.is_ascii_alphanumeric() => {
                        letters.extend(first..=last.min('z'))
                    }
                    [letter] => letters.push(letter),
                    _ if self.sentence.values(&phrase).count() == 1
                        && self.phrases.has(Cue::ListsLetters, &self.rest) =>
                    {
                        letters.extend(text.chars())
                    }
                    _ => return None,
                },
                _ if is_first && is_counted => length = Some(value.clone()),
                _ => letters.push(spelling(value)?.parse().ok()?),
            }
        }
        for found in SPAN.captures_iter(&phrase) {
            if let [first, last] = self.sentence.values(&found[0]).collect::<Vec<_>>()[..] {
                letters.extend(span(first, last)?);
            }
        }
        for (words, named) in &self.phrases.alphabets {
            let class: Vec<char> = match named.chars().collect::<Vec<_>>()[..] {
                [first, '-', last] => (first..=last).collect(),
                _ => named.chars().collect(),
            };
            // In "the digits 0 and 1" the word only introduces the list.
            if words.is_match(&phrase) && !class.iter().any(|letter| letters.contains(letter)) {
                letters.extend(class);
            }
        }
        let is_plausible = letters.len() > 1 || (letters.is_empty() && length.is_some());
        is_plausible.then(|| (letters.into_iter().collect(), length))
    }
}
