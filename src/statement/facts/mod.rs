//! What a statement's sentences say of a layout's fields.
//!
//! Each rule blanks out the words that it has understood. A sentence with anything of weight left
//! over is reported as unread, so a condition is never passed over in silence.

mod claims;
mod compare;
mod counts;
mod distinct;
mod formulas;
mod gloss;
mod key_words;
mod kinds;
mod letters;
mod limits;
mod names;
mod ratios;
mod resolve;
mod rules;
mod scope;
mod series;
mod stock;
mod story;
mod subjects;
mod subtasks;
mod unnamed;

pub(super) use self::claims::{Claim, Fact, Findings, Origin, Trait};

use super::layout::{Field, Layout, PartId, Seen};
use super::math::{Math, Op};
use super::phrases::{Cue, Meaning, Measure, Phrases};
use super::words::{self, Sentence};

/// What stands in a shape for words that have been understood.
const BLANK: &str = " · ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// With the sentence's number.
    Input(usize),
    Constraints,
    Story,
}

#[derive(Clone, Copy)]
pub(super) struct Statement<'s> {
    pub story: &'s [Sentence],
    pub input: &'s [Sentence],
    pub constraints: &'s [Sentence],
    /// The section on subtasks.
    pub scoring: &'s [Sentence],
    /// What is said of the output, and the notes.
    pub afterword: &'s [Sentence],
    pub phrases: &'s Phrases,
}

/// Reads one sentence.
struct Reader<'r> {
    layout: &'r Layout,
    seen: &'r [Seen],
    repeats_tests: bool,
    phrases: &'r Phrases,
    statement: &'r Statement<'r>,
    sentence: &'r Sentence,
    place: Place,
    /// The kinds of query that the sentence is about.
    branches: Vec<PartId>,
    /// Whether it, or the heading of its list, says that it is guaranteed.
    is_promised: bool,
    /// What is left of its shape.
    rest: String,
    is_misread: bool,
}

pub(super) fn read<'s>(statement: &Statement<'s>, layout: &Layout, seen: &[Seen]) -> Findings {
    let Statement { story, input, constraints, scoring, afterword, phrases } = *statement;
    let has_tests = input.iter().any(|sentence| phrases.has(Cue::Tests, &sentence.shape));
    let reader = |sentence: &'s Sentence, place| Reader {
        layout,
        seen,
        repeats_tests: names::repeats_tests(layout, has_tests),
        phrases,
        statement,
        sentence,
        place,
        branches: Vec::new(),
        is_promised: phrases.has(Cue::Promises, &sentence.shape),
        rest: sentence.shape.clone(),
        is_misread: false,
    };
    let (mut readers, mut subtasks) = (Vec::new(), Vec::new());
    subtasks.extend(scoring.iter().map(|sentence| reader(sentence, Place::Constraints)));
    let in_input: fn(usize) -> Place = Place::Input;
    let sections =
        [(input, in_input), (constraints, |_| Place::Constraints), (story, |_| Place::Story)];
    for (section, place) in sections {
        let mut own: Vec<Reader> =
            section.iter().zip(0..).map(|(it, at)| reader(it, place(at))).collect();
        scope::spread_kinds(section, &mut own);
        scope::spread_promises(section, &mut own);
        for (own, is_partial) in own.into_iter().zip(scope::are_partial(section, phrases)) {
            match is_partial {
                true => subtasks.push(Reader { place: Place::Constraints, ..own }),
                false => readers.push(own),
            }
        }
    }
    let is_text = |&(id, field): &(PartId, &Field)| {
        (field.is_text || seen[id].is_text) && !layout.is_size(id)
    };
    let mut found = Findings {
        texts: layout.fields().filter(is_text).map(|(id, _)| id).collect(),
        lengths: (readers.iter().filter(|reader| reader.has(Cue::Length)))
            .flat_map(|reader| {
                let named: Vec<Math> = reader.sentence.values(&reader.rest).cloned().collect();
                reader.declared().chain(reader.fields_of(&named))
            })
            .collect(),
        // The first word on it counts, since a story may go on to speak of other graphs.
        is_directed: (readers.iter())
            .find_map(|reader| phrases.cue(Cue::Direction).captures(&reader.rest))
            .is_some_and(|found| found.name("directed").is_some()),
        has_two_graphs: input
            .iter()
            .chain(constraints)
            .any(|it| phrases.has(Cue::BothGraphs, &it.shape)),
        has_parents: readers.iter().any(|reader| reader.has(Cue::Parent)),
        has_tests,
        ..Findings::default()
    };
    // Words come first, since they tell whether `|s|` is a length or a magnitude.
    let says_text = |meaning: Meaning| {
        matches!(
            meaning,
            Meaning::Letters
                | Meaning::FirstLetters
                | Meaning::Text
                | Meaning::Within(Measure::Length)
        )
    };
    for reader in readers.iter().filter(|reader| reader.place != Place::Story) {
        let mut scout = Findings { texts: found.texts.clone(), ..Findings::default() };
        Reader { rest: reader.rest.clone(), branches: Vec::new(), ..*reader }
            .apply_rules(&mut scout, says_text);
        found.texts = scout.texts;
    }
    for reader in &mut readers {
        reader.read(&mut found);
    }
    subtasks::widest(&mut subtasks, &mut found);
    key_words::guess(&readers, &mut found);
    // What is promised of the answer narrows the inputs in a way that no description can state.
    let is_promise = |sentence: &&Sentence| {
        let has = |cue| phrases.has(cue, &sentence.shape);
        has(Cue::PromisesAnswer) && !has(Cue::Follows)
    };
    found.unread.extend(afterword.iter().filter(is_promise).map(|sentence| sentence.text.clone()));
    found
}

impl Reader<'_> {
    fn has(&self, cue: Cue) -> bool {
        self.phrases.has(cue, &self.sentence.shape)
    }

    fn read(&mut self, found: &mut Findings) {
        let is_promise = self.is_promised && !self.has(Cue::Follows);
        if self.place == Place::Story && !is_promise {
            return self.read_story(found);
        }
        self.rest = self.clauses();
        // "There is a query of type 2" is not about that kind's fields.
        let counts = |meaning| {
            matches!(
                meaning,
                Meaning::Within(Measure::Occurrences) | Meaning::Exists | Meaning::Covers
            )
        };
        self.apply_rules(found, counts);
        self.find_branch();
        self.apply_rules(found, |meaning| !counts(meaning));
        self.apply_comparisons(found);
        self.pass_over_restatement();
        let is_bounding = self.sentence.compared_names().next().is_some()
            && self.sentence.formulas_in(&self.rest).all(|chain| chain.signs.is_empty());
        let is_explained = match self.place {
            Place::Input(_) => {
                let is_about_values = self.declared().next().is_some() || is_bounding;
                let explains = self.has(Cue::Explains) || self.has(Cue::Alias);
                (is_about_values || explains) && !is_promise
            }
            // "1 ≤ n ≤ 100, where n is the number of cities"
            Place::Constraints => self.has(Cue::ExplainsBound) && !is_promise,
            Place::Story => false,
        };
        let unglossed = self.phrases.cue(Cue::Gloss).replace_all(&self.rest, BLANK);
        let is_unread = self.has_substance(&self.rest)
            && (!is_explained
                || self.phrases.has(Cue::Alarm, &self.rest)
                || self.phrases.has(Cue::Caution, &unglossed)
                || self.has_stray_number(&unglossed));
        let is_in_doubt = self.sentence.is_doubtful && self.place != Place::Story;
        let lacks_tests =
            self.has(Cue::ManyTests) && !found.has_tests && self.layout.tests().is_none();
        if is_unread || self.is_misread || is_in_doubt || lacks_tests {
            found.unread.push(self.sentence.text.clone());
        }
    }

    fn has_substance(&self, rest: &str) -> bool {
        let filler = self.phrases.cue(Cue::Filler);
        // A filler word may share its space with the next.
        let once = filler.replace_all(rest, " ");
        filler.replace_all(&once, " ").split_whitespace().any(|word| word != BLANK.trim())
    }

    /// Of a clause that says one thing in two ways, either half will do.
    fn pass_over_restatement(&mut self) {
        let Some(second) = self.phrases.cue(Cue::Restates).find(&self.rest) else { return };
        let clause = self.rest[..second.start()].rfind(['\n', '(']).map_or(0, |at| at + 1);
        let is_formula = self.sentence.compared_names().next().is_some()
            && second.as_str().contains(BLANK)
            && !self.has_substance(second.as_str());
        let mut first = self.rest[clause..second.start()].trim_end_matches([' ', ',']).split(' ');
        let says_one_thing = self.declared().next().is_none()
            && first.all(|word| !words::LIST_WORDS.contains(&word));
        let start = if is_formula && says_one_thing { clause } else { second.start() };
        self.rest.replace_range(start..second.end(), BLANK);
    }

    /// Its shape with each clause on a line of its own, less the words that lead in to it, and with a stop.
    fn clauses(&self) -> String {
        let next = self.phrases.cue(Cue::NextClause);
        let shape = &self.sentence.shape;
        let stop = if shape.trim_end().ends_with(['.', ':']) { "" } else { ". " };
        let lines = next.replace_all(shape, " . \n $next").into_owned() + stop;
        self.phrases.cue(Cue::LeadIn).replace_all(&lines, "").into_owned()
    }

    /// Whether a number is left that neither counts, nor numbers, nor names anything.
    fn has_stray_number(&self, rest: &str) -> bool {
        let rest = self.phrases.cue(Cue::PlainNumber).replace_all(rest, " ");
        let is_number = |value: &Math| {
            matches!(value, Math::Decimal(_) | Math::Apply(Op::Divide | Op::Floor, _))
                || value.constant().is_some()
        };
        self.sentence.values(&rest).any(is_number)
    }

    fn claim(&self, facts: Vec<Fact>, found: &mut Findings) {
        let is_of_story = self.place == Place::Story && !self.is_promised;
        self.claim_from(if is_of_story { Origin::Story } else { Origin::Stated }, facts, found);
    }

    fn claim_from(&self, origin: Origin, facts: Vec<Fact>, found: &mut Findings) {
        if !facts.is_empty() {
            let number = if let Place::Input(number) = self.place { Some(number) } else { None };
            let sentence = self.sentence.text.clone();
            found.claims.push(Claim { facts, sentence, origin, number });
        }
    }
}

/// The fields that comparisons mention.
fn fields(facts: &[Fact]) -> impl Iterator<Item = PartId> {
    let conditions = facts
        .iter()
        .filter_map(|fact| if let Fact::Holds(holds) = fact { Some(holds) } else { None });
    conditions.flat_map(fields_in)
}

fn fields_in(math: &Math) -> impl Iterator<Item = PartId> {
    math.all()
        .into_iter()
        .filter_map(|part| if let Math::Field(id) = part { Some(*id) } else { None })
}

/// Keeps the wanted fields, if there are any.
fn prefer(ids: &mut Vec<PartId>, is_wanted: impl Fn(PartId) -> bool) {
    if ids.iter().any(|&id| is_wanted(id)) {
        ids.retain(|&id| is_wanted(id));
    }
}

/// The value, if there is one and all are the same.
fn the_only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}
