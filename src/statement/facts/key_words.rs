//! A guess at a condition that no phrase reads, from a key word such as "distinct" or "sorted".
//!
//! A draft that is too tight only tries less, and one that is too loose gives invalid
//! counterexamples. So the guess is stated if the samples bear it out, and its sentence stays listed.

use regex_lite::Captures;

use super::gloss::is_same_noun;
use super::{Fact, Findings, Origin, Place, Reader, Trait, fields_in, the_only};
use crate::statement::math::{Math, Op, PartId};
use crate::statement::phrases::{Cue, Edges, Meaning, Measure};

/// Ways to take a key word, the likeliest first.
type Readings = Vec<Vec<Fact>>;

/// A statement with more unread sentences has been misread, and guessing at each would be slow.
const MAX_GUESSED: usize = 12;

pub(super) fn guess(readers: &[Reader], found: &mut Findings) {
    let unread = found.unread.clone();
    for reader in readers.iter().filter(|it| unread.contains(&it.sentence.text)).take(MAX_GUESSED) {
        reader.guess(found);
    }
}

impl Reader<'_> {
    /// The claims that what is left of the sentence may be making.
    fn guess(&self, found: &mut Findings) {
        let clauses = self.rest.lines().filter(|it| !self.phrases.has(Cue::Unguessable, it));
        for clause in clauses {
            for (meaning, pattern) in &self.phrases.key_words {
                let Some(phrase) = pattern.captures(clause) else { continue };
                for facts in self.readings(*meaning, &phrase, clause, found) {
                    self.claim_from(Origin::KeyWord(*meaning), facts, found);
                }
            }
        }
    }

    fn readings(
        &self,
        meaning: Meaning,
        phrase: &Captures,
        clause: &str,
        found: &Findings,
    ) -> Readings {
        let last_word = phrase.get(0).and_then(|it| clause[..it.end()].rfind(' ')).unwrap_or(0);
        let ids = self.spoken_of(clause, &clause[last_word..]);
        let orders = |signs: &str| -> Readings {
            let signs = signs.chars().skip(usize::from(phrase.name("strict").is_none()));
            let each = |sign| ids.iter().filter_map(move |&id| self.order(id, sign));
            signs.flat_map(each).collect()
        };
        match meaning {
            Meaning::Distinct if ids.iter().any(|&id| is_distinct(id, found)) => Vec::new(),
            Meaning::Distinct => self.ways_to_differ(&ids, phrase, clause, found),
            Meaning::Ascending => orders("<≤"),
            Meaning::Descending => orders(">≥"),
            Meaning::Varied => orders("≠≠"),
            Meaning::Within(Measure::Total) => {
                let limited = |&id: &PartId| {
                    let term = Math::Field(id);
                    let term = if found.texts.contains(&id) { term.under(Op::Len) } else { term };
                    self.limited(&[self.total(term)?], &self.limits(phrase), found)
                };
                ids.iter().filter(|_| ids.len() == 1).filter_map(limited).collect()
            }
            // A line's own sentence tells what one edge is.
            Meaning::Graph([Edges::Mutual, ..]) if self.declared().next().is_some() => Vec::new(),
            Meaning::Graph(edges) => edges.iter().map(|own| vec![Fact::Graph(*own)]).collect(),
            _ => Vec::from_iter(self.facts(meaning, phrase, found)),
        }
    }

    fn ways_to_differ(
        &self,
        ids: &[PartId],
        phrase: &Captures,
        clause: &str,
        found: &Findings,
    ) -> Readings {
        let parent = the_only(ids.iter().map(|&id| self.layout.parent(id))).flatten();
        let Some(repeat) = parent.filter(|&own| self.layout.count(own).is_some()) else {
            let alone = |&id: &PartId| {
                self.distinct(self.layout.sole_field(self.layout.parent(id)?)?, false, found)
            };
            let each = ids.iter().map(alone).collect::<Option<_>>();
            return self.apart(ids, found).into_iter().chain(each).collect();
        };
        if let [id] = *ids {
            let is_of_each =
                self.declared().next().is_some() || self.phrases.has(Cue::Each, clause);
            let ways = [!is_of_each, false].map(|is_whole| self.distinct(id, is_whole, found));
            let but_blanks = self.distinct_but(phrase, found);
            return match self.phrases.has(Cue::Excepts, clause) {
                true => Vec::from_iter(but_blanks),
                false => ways.into_iter().flatten().map(|fact| vec![fact]).collect(),
            };
        }
        let lines = |members| vec![Fact::Holds(Math::Over(repeat, Op::Distinct, members))];
        let first = |count| ids.iter().take(count).copied().map(Math::Field).collect::<Vec<_>>();
        let places = ids.iter().copied().filter(|&id| self.is_coordinate(id)).map(Math::Field);
        let places: Vec<Math> = places.collect();
        let part = self.phrases.cue(Cue::LinePart).captures(clause);
        let says = |group| part.as_ref().is_some_and(|words| words.name(group).is_some());
        let is_graph =
            self.only_lines().is_some() && found.facts().any(|fact| matches!(fact, Fact::Graph(_)));
        match ids.iter().find(|id| found.texts.contains(id)) {
            Some(&name) if says("name") => vec![lines(vec![Math::Field(name)])],
            _ if says("ends") => vec![vec![Fact::Apart(ids.to_vec())]],
            _ if says("place") => vec![lines(if places.is_empty() { first(2) } else { places })],
            _ if says("edge") || is_graph => {
                vec![vec![Fact::Graph(Edges::NoRepeats)], lines(first(2))]
            }
            _ => vec![lines(first(ids.len()))],
        }
    }

    /// The repeated fields that a clause names, or has a noun for, or else those last told of. In "no two
    /// cars have the same speed", the noun `after` the key word tells most.
    fn spoken_of(&self, clause: &str, after: &str) -> Vec<PartId> {
        let told = |id: PartId| self.layout.sentence_of(id);
        let is_known = |id: &PartId| match self.place {
            Place::Input(number) => self.is_many(*id) && told(*id) <= Some(number),
            _ => self.is_many(*id),
        };
        let known: Vec<PartId> = self.layout.fields().map(|(id, _)| id).filter(is_known).collect();
        let among = |wanted: &dyn Fn(PartId) -> bool| -> Vec<PartId> {
            known.iter().copied().filter(|&id| wanted(id)).collect()
        };
        let named = self.fields_of(&self.sentence.values(clause).cloned().collect::<Vec<_>>());
        let called = |words| {
            let most = known.iter().map(|&id| self.nouns_shared(id, words)).max();
            among(&|id| most > Some(0) && Some(self.nouns_shared(id, words)) == most)
        };
        let is_one_repeat = the_only(known.iter().map(|&id| self.layout.parent(id))).is_some();
        let is_latest = |id: PartId| match self.place {
            _ if !self.phrases.has(Cue::Quantifies, clause) => false,
            Place::Input(_) => known.last().is_some_and(|&last| told(last) == told(id)),
            Place::Constraints => is_one_repeat,
            Place::Story => is_one_repeat && self.is_promised,
        };
        let tiers = [
            among(&|id| named.contains(&id)),
            among(&|id| self.declared().any(|own| own == id)),
            called(after),
            called(clause),
            among(&is_latest),
        ];
        tiers.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default()
    }

    /// How many of these words the field's gloss has too, less those that are about any value.
    fn nouns_shared(&self, id: PartId, words: &str) -> usize {
        let gloss = self.gloss_of(id);
        let is_common = |word| {
            [Cue::Filler, Cue::Caution, Cue::Explains]
                .iter()
                .any(|cue| self.phrases.has(*cue, word))
        };
        let nouns = self.phrases.cue(Cue::Noun).find_iter(words).map(|it| it.as_str());
        let is_shared = |noun: &&str| gloss.split(' ').any(|own| is_same_noun(own, noun));
        nouns.filter(is_shared).filter(|noun| !is_common(noun)).count()
    }
}

/// Whether something that was read keeps this field's values apart.
fn is_distinct(id: PartId, found: &Findings) -> bool {
    found.facts().any(|fact| match fact {
        Fact::Is(own, Trait::Distinct | Trait::DistinctCells | Trait::DistinctAboveLeast(_)) => {
            *own == id
        }
        Fact::Holds(math @ Math::Over(_, Op::Distinct, _)) => fields_in(math).any(|own| own == id),
        Fact::Apart(ids) => ids.contains(&id),
        _ => false,
    })
}
