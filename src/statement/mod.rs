//! Drafts a description from a problem's statement, or from its samples alone.
//!
//! `page` turns a statement into plain sections, `words` finds their formulas, `readings` lists the
//! ways in which `layout` may order what the input holds, `facts` reads what is said of it by the tables in
//! `phrases`, and `write` sets both down in the language. The samples have the last word on each.

mod coincidences;
pub mod doubt;
mod facts;
mod layout;
mod math;
mod page;
mod pattern;
mod phrases;
mod readings;
mod settle;
#[cfg(test)]
mod tests;
mod words;
mod write;

pub use self::page::Terms;
pub use self::page::stretched_by;

use self::doubt::Doubt;
use self::facts::Statement;
use self::layout::{Samples, block};
use self::math::Math;
use self::page::Page;
use self::pattern::Pattern;
use self::phrases::Phrases;
use self::readings::Reading;
use self::words::{Sentence, Style};
use crate::Error;

/// The largest statement that is read, with its markup and samples.
pub const MAX_STATEMENT_BYTES: usize = 4 << 20;

static FRACTION: Pattern = Pattern::new(r"(?:^|\s)-?\d+\.\d+(?:\s|$)");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

impl Sample {
    fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.input.split_whitespace().eq(self.input.split_whitespace()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// A description that compiles, or nothing.
    pub input: String,
    /// The conditions that it does not state, and all that was guessed.
    pub doubts: Vec<Doubt>,
    pub samples: Vec<Sample>,
    /// The samples that it refuses, by their index, and why.
    pub refused: Vec<(usize, String)>,
    pub terms: Terms,
}

pub fn check_size(bytes: usize) -> Result<(), Error> {
    let limit = MAX_STATEMENT_BYTES >> 20;
    match bytes {
        ..=MAX_STATEMENT_BYTES => Ok(()),
        _ => {
            Err(Error::new(format!("this is too large for a statement: the limit is {limit} MiB")))
        }
    }
}

/// Drafts from a statement in any of its usual forms. `samples` come before the statement's own.
pub fn from_statement(statement: &str, samples: &[Sample]) -> Result<Draft, Error> {
    check_size(statement.len())?;
    if statement.starts_with("%PDF") || statement.contains('\0') {
        return Err(Error::new("this is no statement that can be read: it is not text")
            .with_hint("copy the statement's text into a file, or save its page as HTML"));
    }
    let page = Page::read(statement)?;
    let all: Vec<Sample> = samples
        .iter()
        .chain(page.samples.iter().filter(|sample| !sample.is_among(samples)))
        .cloned()
        .collect();
    let draft = match page.input.trim() {
        _ if page.terms.is_interactive => Draft { samples: all, ..Draft::default() },
        "" => {
            return Err(Error::new("this is no statement: it has no section on the input").with_hint(
                "give the whole page as text, Markdown or HTML, with its \"Input\" heading on a line of its own",
            ));
        }
        _ => describe(&page, all)?,
    };
    Ok(draft.with(page.terms))
}

/// Drafts a layout from samples alone, if they show one. All its bounds are guesses.
pub fn from_samples(samples: Vec<Sample>, terms: Terms) -> Draft {
    let tokens = Samples::new(samples.iter().map(|sample| sample.input.as_str()));
    let statement = Statement {
        story: &[],
        input: &[],
        constraints: &[],
        scoring: &[],
        afterword: &[],
        phrases: Phrases::of(""),
    };
    let layout = layout::infer(&tokens).filter(|_| !terms.is_interactive);
    let drafted =
        layout.and_then(|layout| settle::draft(&statement, &layout, &tokens, samples.clone()).ok());
    let draft = match drafted.filter(|draft| draft.refused.is_empty()) {
        Some(mut draft) => {
            draft.doubts.insert(0, Doubt::GuessedLayout);
            draft
        }
        None => Draft { samples, ..Draft::default() },
    };
    draft.with(terms)
}

impl Draft {
    /// Its doubts, as problem.toml lists them.
    pub fn unconfirmed(&self) -> Vec<String> {
        self.doubts.iter().map(Doubt::to_string).collect()
    }

    fn guesses(&self) -> usize {
        let weight = |doubt: &Doubt| match doubt {
            // It guesses the lines, their counts and their names.
            Doubt::GuessedLayout => 3,
            Doubt::UnsureLayout(_) | Doubt::Guess(_) => 1,
            _ => 0,
        };
        self.doubts.iter().map(weight).sum()
    }

    fn with(mut self, terms: Terms) -> Self {
        self.doubts.extend(match &terms.many_answers {
            _ if terms.is_interactive => Some(Doubt::Interactor),
            Some(words) => Some(Doubt::Checker(settle::quotation(&words::readable(words)))),
            None => None,
        });
        let unread = |key: &&str| Doubt::key(key, "the page gives a limit that could not be read");
        self.doubts.extend(terms.unread_limits.iter().map(unread));
        let mut answers = self.samples.iter().filter_map(|sample| sample.output.as_deref());
        if terms.digits.is_none() && answers.any(|answer| FRACTION.is_match(answer)) {
            let why = "the answers have decimals, so if the judge allows an error";
            self.doubts.push(Doubt::key("tolerance", why));
        }
        Self { terms, ..self }
    }
}

fn describe(page: &Page, mut samples: Vec<Sample>) -> Result<Draft, Error> {
    let style = Style::of(&format!("{}\n{}", page.constraints, page.input), page.is_flattened);
    let (blocks, input) = block::split(&page.input, &style);
    let phrases = Phrases::of(&page.input);
    let [story, constraints, scoring, afterword, around_blocks, whole] =
        [&page.story, &page.constraints, &page.scoring, &page.afterword, &input, &page.input]
            .map(|text| phrases.in_one_wording(words::sentences(text, &style)));
    let statement = Statement {
        story: &story,
        input: &whole,
        constraints: &constraints,
        scoring: &scoring,
        afterword: &afterword,
        phrases,
    };
    let told = readings::as_told(&statement, &blocks, &around_blocks);
    for text in &page.unparted_samples {
        let parted = told.first().and_then(|(layout, _)| readings::parted(text, layout));
        samples.extend(parted.filter(|sample| !sample.is_among(&samples)));
    }
    let tokens = Samples::new(samples.iter().map(|sample| sample.input.as_str()));
    let draft = |Reading { mut layout, sentences, doubt }| {
        layout.name_lengths(&constraints, phrases);
        let statement = Statement { input: sentences, ..statement };
        let mut draft = settle::draft(&statement, &layout, &tokens, samples.clone())?;
        draft.doubts.splice(..0, doubt);
        Ok(draft)
    };
    let mut drafts = Vec::new();
    for reading in readings::all(&statement, told, &tokens) {
        let own: Result<Draft, Error> = draft(reading);
        let is_settled = own.as_ref().is_ok_and(|own| own.guesses() == 0);
        drafts.push(own);
        if is_settled {
            break;
        }
    }
    // The reading that accounts for the most of the statement is the likeliest.
    let unaccounted = |draft: &Result<Draft, Error>| match draft {
        Ok(draft) => (draft.refused.len(), draft.doubts.len() + draft.guesses()),
        Err(_) => (usize::MAX, 0),
    };
    drafts.into_iter().min_by_key(unaccounted).unwrap_or_else(|| {
        Err(Error::new("neither the statement nor its samples show how the input is laid out")
            .with_hint(
                "include the samples, or write `input` by hand: `banrye new DIR` gives a start",
            ))
    })
}

/// The single letters that sentences put in quotes.
fn quoted_letters<'s>(sentences: impl IntoIterator<Item = &'s Sentence>) -> String {
    let values = sentences
        .into_iter()
        .flat_map(|sentence| &sentence.formulas)
        .flat_map(|chain| chain.lists.iter().flatten());
    let mut letters = String::new();
    for value in values {
        if let Math::Text(text) = value
            && text.chars().count() == 1
            && !letters.contains(text)
        {
            letters += text;
        }
    }
    letters
}
