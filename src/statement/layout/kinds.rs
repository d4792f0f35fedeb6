//! The kinds of query that a statement tells of, each with its own fields.

use super::{Layout, Shape};
use crate::statement::math::{Math, Name};
use crate::statement::pattern::Pattern;
use crate::statement::phrases::{Cue, Phrases};
use crate::statement::words::{self, LIST_WORDS, Sentence, Style, Token};

/// The number of the sentence that tells of it, and its line.
pub(super) type Kind = (usize, Vec<Shape>);

static QUERY_FORMAT: Pattern = Pattern::new(
    r#"^(?:(?:Type|Query|Operation) \$?\d\$? ?[:.] ?|\d[.)] )?((?:[\w`"$~{} +?!,-])+?)[\s$]*(?:[:(—–]| - |$)"#,
);

/// The formats that a list of kinds of query gives, as in "`1 l r`: reverse a range", each with
/// the number of its sentence.
pub(in crate::statement) fn listed(sentences: &[Sentence], phrases: &Phrases) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let opening = sentence.starts_line.then(|| sentence.text.clone());
        let quoted = sentence.values(&sentence.shape).filter_map(|value| match value {
            Math::Text(text) if text.contains(' ') => Some(format!("`{text}`")),
            _ => None,
        });
        let spelt = |word: &str| match sentence.values(word).next() {
            Some(Math::Integer(number)) => Some(number.to_string()),
            Some(value) => Some(value.name()?.without_running()).map(|it| it.written()),
            None => Some(word.to_owned()).filter(|_| !LIST_WORDS.contains(&word)),
        };
        let inline = phrases.cue(Cue::Format).captures_iter(&sentence.shape).map(|found| {
            found["format"].split_whitespace().filter_map(spelt).collect::<Vec<_>>().join(" ")
        });
        let formats = opening.into_iter().chain(quoted).chain(inline);
        for kind in formats.filter_map(|text| query_kind(&text)) {
            if kinds.iter().all(|(_, earlier)| earlier[0] != kind[0]) {
                kinds.push((number, kind));
            }
        }
    }
    several(kinds)
}

fn several(kinds: Vec<Kind>) -> Vec<Kind> {
    let has_values = kinds.iter().any(|(_, kind)| kind.len() > 1);
    if kinds.len() > 1 && has_values { kinds } else { Vec::new() }
}

/// The kinds that prose tells of in turn, as in "If t = 2, two integers l and r follow". `plain` is
/// the layout as it reads without them.
pub(in crate::statement) fn described(
    sentences: &[Sentence],
    phrases: &Phrases,
    plain: &Layout,
) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let shape = words::split_asides(&sentence.shape).0;
        let Some(opening) = phrases.cue(Cue::OpensKind).captures(&shape) else { continue };
        let Some(literal) = opening.iter().skip(1).flatten().next() else { continue };
        let first = match (opening.name("other"), kinds.last().map(|(_, kind)| &kind[0])) {
            (None, _) => kind_literal(sentence, literal.as_str()),
            (_, Some(Shape::Literal(last))) => {
                last.parse::<u8>().ok().map(|it| (u16::from(it) + 1).to_string())
            }
            _ => None,
        };
        let Some(first) = first else { continue };
        // "If t = 1, a station is built. Then two integers c and g follow."
        let next =
            sentences.get(number + 1).filter(|next| phrases.has(Cue::ContinuesKind, &next.shape));
        let (number, sentence, rest) = match next {
            Some(next) => (number + 1, next, words::split_asides(&next.shape).0),
            None => (number, sentence, shape[literal.end()..].to_owned()),
        };
        let tail = phrases.cue(Cue::EndsKind).find(&rest).map_or(rest.len(), |end| end.start());
        let words: Vec<&str> = rest[..tail].split(' ').chain([""]).collect();
        let listed = words.windows(2).filter(|pair| pair[1] != "-th").map(|pair| pair[0]);
        let is_earlier = |name: &Name| {
            plain.fields().any(|(id, field)| {
                field.name.base == name.base
                    && plain
                        .repeats_around(id)
                        .all(|outer| Some(outer) == plain.tests() || plain.is_row(outer))
                    && field
                        .sentence
                        .is_some_and(|told| told < kinds.first().map_or(number, |it| it.0))
            })
        };
        let mut kind = vec![Shape::Literal(first)];
        for name in listed.flat_map(|word| sentence.values(word)).filter_map(Math::name) {
            let field = Shape::named(name.without_running());
            kind.extend(Some(field).filter(|field| !is_earlier(name) && !kind.contains(field)));
        }
        if kinds.iter().all(|(_, earlier)| earlier[0] != kind[0]) {
            kinds.push((number, kind));
        }
    }
    several(kinds)
}

/// The token that opens a kind's line, from `t = 2`, `2`, `"add"`, `+` or `second`.
pub(in crate::statement) fn kind_literal(sentence: &Sentence, word: &str) -> Option<String> {
    let ordinals = ["first", "second", "third", "fourth", "fifth"];
    if let Some(index) = ordinals.iter().position(|own| *own == word) {
        return Some((index + 1).to_string());
    }
    let Some(chain) = sentence.formulas_in(word).next() else { return Some(word.to_owned()) };
    match (&chain.signs[..], &chain.lists.last()?[..]) {
        ([] | ['='], [Math::Integer(number)]) => Some(number.to_string()),
        ([] | ['='], [Math::Text(text)]) => text.split(' ').next().map(str::to_owned),
        _ => None,
    }
}

fn query_kind(text: &str) -> Option<Vec<Shape>> {
    let format = QUERY_FORMAT.captures(text)?[1].replace(['`', '"', '~', ','], " ");
    let lexemes = words::lexemes(&format!("${format}$"), &Style::marked());
    let (first, rest) = lexemes.split_first()?;
    let literal = match &first.token {
        Token::Atom(Math::Integer(number @ 0..=9)) => number.to_string(),
        Token::Atom(Math::Name(name))
            if text.starts_with(['`', '"']) && name.indices.is_empty() =>
        {
            name.base.clone()
        }
        Token::Sign(sign @ ('+' | '-' | '?' | '!')) => sign.to_string(),
        _ => return None,
    };
    let fields = rest.iter().map(|lexeme| match &lexeme.token {
        Token::Atom(Math::Name(name)) if name.base.len() <= 3 => {
            Some(Shape::named(name.without_running()))
        }
        _ => None,
    });
    std::iter::once(Some(Shape::Literal(literal))).chain(fields).collect()
}
