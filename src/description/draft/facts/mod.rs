//! What a statement's sentences say of a layout's fields.
//!
//! Each rule blanks out the words that it has understood. A sentence with anything of weight left
//! over is reported as unread, so a condition is never passed over in silence.

mod compare;
mod letters;
mod limits;
mod names;
mod rules;
mod series;
mod subjects;

use std::collections::HashSet;

use super::layout::{Layout, PartId, Seen, Shape};
use super::math::{Math, Op};
use super::phrases::{Cue, Edges, Meaning, Phrases};
use super::words::{self, Sentence};

/// What stands in a shape for words that have been understood.
const BLANK: &str = " · ";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    Holds(Math),
    /// It follows from others, but may serve as a bound.
    Implied(Math),
    /// The field is text over this alphabet.
    Letters(PartId, String),
    /// The field, or each of its letters, is one of these.
    Among(PartId, Vec<String>),
    /// The statement says what happens if the field has this value.
    Case(PartId, i128),
    Is(PartId, Trait),
    Graph(Edges),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    /// Of a row's values or a string's letters.
    Distinct,
    Ascending,
    Descending,
    /// No two neighbours are equal.
    Varied,
    Balanced,
    /// A number too large for the language, of up to so many digits.
    Digits(i128),
    /// With so many decimals, if that is said.
    Real(Option<u32>),
}

/// Facts that stand or fall together.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub facts: Vec<Fact>,
    pub sentence: String,
    /// A claim from the story may be about something else, and the samples may show so.
    pub is_from_story: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub claims: Vec<Claim>,
    /// Sentences that may state a condition, and were not wholly understood.
    pub unread: Vec<String>,
    pub texts: HashSet<PartId>,
    pub is_directed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// With the sentence's number.
    Input(usize),
    Constraints,
    Story,
}

pub(super) struct Statement<'s> {
    pub story: &'s [Sentence],
    pub input: &'s [Sentence],
    pub constraints: &'s [Sentence],
    pub phrases: &'s Phrases,
}

/// Reads one sentence.
struct Reader<'r> {
    layout: &'r Layout,
    seen: &'r [Seen],
    phrases: &'r Phrases,
    sentence: &'r Sentence,
    place: Place,
    /// The kind of query that the sentence is about.
    branch: Option<PartId>,
    /// What is left of its shape.
    rest: String,
    is_misread: bool,
}

pub(super) fn read(statement: &Statement, layout: &Layout, seen: &[Seen]) -> Findings {
    let Statement { story, input, constraints, phrases } = *statement;
    let placed =
        (input.iter().enumerate().map(|(number, sentence)| (sentence, Place::Input(number))))
            .chain(constraints.iter().map(|sentence| (sentence, Place::Constraints)))
            .chain(story.iter().map(|sentence| (sentence, Place::Story)));
    let mut readers: Vec<Reader> = placed
        .map(|(sentence, place)| {
            let rest = sentence.shape.clone();
            Reader { layout, seen, phrases, sentence, place, branch: None, rest, is_misread: false }
        })
        .collect();
    let is_text =
        |&(id, field): &(PartId, &super::layout::Field)| field.is_text || seen[id].is_text;
    let mut found = Findings {
        texts: layout.fields().filter(is_text).map(|(id, _)| id).collect(),
        is_directed: readers.iter().any(|reader| phrases.has(Cue::Directed, &reader.rest)),
        ..Findings::default()
    };
    // Words come first, since they tell whether `|s|` is a length or a magnitude.
    let says_text = |meaning: Meaning| {
        matches!(
            meaning,
            Meaning::Letters | Meaning::Text | Meaning::Within(super::phrases::Measure::Length)
        )
    };
    for reader in readers.iter().filter(|reader| reader.place != Place::Story) {
        let mut scout = Findings { texts: found.texts.clone(), ..Findings::default() };
        Reader { rest: reader.rest.clone(), ..*reader }.apply_rules(&mut scout, says_text);
        found.texts = scout.texts;
    }
    for reader in &mut readers {
        reader.read(&mut found);
    }
    found
}

impl Reader<'_> {
    fn has(&self, cue: Cue) -> bool {
        self.phrases.has(cue, &self.sentence.shape)
    }

    fn read(&mut self, found: &mut Findings) {
        let is_promise = self.has(Cue::Promises);
        if self.place == Place::Story && !is_promise {
            return self.read_story(found);
        }
        self.find_branch();
        self.apply_rules(found, |_| true);
        self.apply_comparisons(found);
        let has_substance = || {
            let mut rest = self.rest.clone();
            // A filler word may share its space with the next.
            for _ in 0..2 {
                rest = self.phrases.cue(Cue::Filler).replace_all(&rest, " ").into_owned();
            }
            rest.split_whitespace().any(|word| word != BLANK.trim())
        };
        let is_explained = match self.place {
            Place::Input(_) => {
                (self.declared().next().is_some() || self.has(Cue::Explains)) && !is_promise
            }
            _ => false,
        };
        let is_unread =
            has_substance() && (!is_explained || self.phrases.has(Cue::Alarm, &self.rest));
        let is_in_doubt = self.sentence.is_doubtful && self.place != Place::Story;
        if is_unread || self.is_misread || is_in_doubt {
            found.unread.push(self.sentence.text.clone());
        }
    }

    /// The story is read only for what it says in introducing the input, and for bounds that
    /// nothing else gives.
    fn read_story(&mut self, found: &mut Findings) {
        let has_many =
            self.layout.fields().any(|(id, _)| self.is_many(id) || found.texts.contains(&id));
        if self.has(Cue::Introduces) && has_many {
            use Meaning::*;
            self.apply_rules(found, |meaning| {
                matches!(
                    meaning,
                    Nothing
                        | Letters
                        | Distinct
                        | DistinctTuples
                        | Permutation
                        | Balanced
                        | Graph(_)
                )
            });
            if self.phrases.has(Cue::Property, &self.rest) && !self.is_told_elsewhere(found) {
                found.unread.push(self.sentence.text.clone());
            }
        }
        let bounded: HashSet<PartId> =
            found.claims.iter().flat_map(|claim| fields(&claim.facts)).collect();
        for chain in self.sentence.formulas.iter().filter(|chain| chain.signs.len() > 1) {
            let facts = self.chain(chain, found).unwrap_or_default();
            if fields(&facts).any(|id| !bounded.contains(&id)) {
                self.claim(facts, found);
            }
        }
    }

    /// Whether the property that this sentence names is one that another has settled.
    fn is_told_elsewhere(&self, found: &Findings) -> bool {
        let property = self.phrases.cue(Cue::Property).find(&self.rest);
        let tells =
            |claim: &Claim| property.is_some_and(|word| claim.sentence.contains(word.as_str()));
        found.claims.iter().any(|claim| !claim.is_from_story && tells(claim))
    }

    fn claim(&self, facts: Vec<Fact>, found: &mut Findings) {
        if !facts.is_empty() {
            let is_from_story = self.place == Place::Story && !self.has(Cue::Promises);
            found.claims.push(Claim { facts, sentence: self.sentence.text.clone(), is_from_story });
        }
    }

    fn find_branch(&mut self) {
        let mut kinds = self.phrases.cue(Cue::QueryKind).captures_iter(&self.sentence.shape);
        let (Some(kind), None) = (kinds.next(), kinds.next()) else { return };
        let ordinals = ["first", "second", "third", "fourth"];
        let number = match kind.name("nth") {
            Some(nth) => ordinals
                .iter()
                .position(|own| *own == nth.as_str())
                .map(|index| (index + 1).to_string()),
            None => self.sentence.values(&kind[0]).next().and_then(letters::spelling),
        };
        let starts = |id: &PartId| {
            self.layout.parts[*id].shape == Shape::Literal(number.clone().unwrap_or_default())
        };
        self.branch =
            (0..self.layout.parts.len()).find(starts).and_then(|id| self.layout.parent(id));
        if self.branch.is_some() {
            self.rest = self.rest.replacen(&kind[0], BLANK, 1);
        }
    }

    fn apply_comparisons(&mut self, found: &mut Findings) {
        let shape = self.rest.clone();
        for (at, mark) in shape.char_indices().filter(|(_, mark)| words::is_mark(*mark)) {
            let (before, mark) = (&shape[..at], mark.to_string());
            let chain = self.sentence.formulas_in(&mark).find(|chain| !chain.signs.is_empty());
            let Some(chain) = chain else { continue };
            let is_aside = before.matches('(').count() > before.matches(')').count();
            let clause =
                if is_aside { before.rsplit('(').next().unwrap_or(before) } else { before };
            let is_prose =
                matches!(self.place, Place::Input(_)) && !is_aside && !self.has(Cue::Promises);
            let is_supposed = self.phrases.has(Cue::Supposes, clause) && !self.is_quantifier(chain);
            // Beside a sign that is not understood, it is only a piece of a formula.
            let neighbours =
                [before.split_whitespace().last(), shape[at..].split_whitespace().nth(1)];
            let is_operator =
                |word: &str| word.starts_with(['\\', '⊕', '&', '^', '√', '×', '+', '/']);
            let facts = match chain.signs[..] {
                // "If t = 1, print the sum" tells what to do, not what is given.
                ['='] if is_prose && self.has(Cue::Explains) && chain.lists[1].len() == 1 => {
                    Some(self.case(chain))
                }
                ['='] if is_prose && self.declared().next().is_none() => None,
                _ if is_supposed || neighbours.into_iter().flatten().any(is_operator) => None,
                _ => self.chain(chain, found),
            };
            if let Some(facts) = facts {
                // The plain limits are worth keeping even if the rest of a chain cannot be.
                let is_plain = |fact: &&Fact| matches!(fact, Fact::Holds(own) | Fact::Implied(own) if own.parts().iter().any(|side| side.constant().is_some()) && own.of(Op::Unequal).is_none());
                let plain: Vec<Fact> = facts.iter().filter(is_plain).cloned().collect();
                if plain.len() < facts.len() {
                    self.claim(plain, found);
                }
                self.claim(facts, found);
                self.rest = self.rest.replace(&mark, BLANK.trim());
            }
        }
    }
}

/// The fields that comparisons mention.
fn fields(facts: &[Fact]) -> impl Iterator<Item = PartId> {
    let conditions = facts
        .iter()
        .filter_map(|fact| if let Fact::Holds(holds) = fact { Some(holds) } else { None });
    conditions
        .flat_map(Math::all)
        .filter_map(|part| if let Math::Field(id) = part { Some(*id) } else { None })
}
