//! What the statement's own words stand for: "black" for a letter, "monsters" for a count, "the
//! capital" for a vertex.

use regex_lite::Captures;

use super::letters::{ends_with, spelling};
use super::subjects::{equality, words_of};
use super::{Fact, Findings, Reader, the_only};
use crate::statement::layout::Field;
use crate::statement::math::{Math, Name, Op, PartId};
use crate::statement::phrases::Cue;
use crate::statement::words::{Sentence, split_asides};

impl Reader<'_> {
    fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        let all = self.statement.story.iter().chain(self.statement.input);
        all.chain(self.statement.constraints).filter(|own| !std::ptr::eq(*own, self.sentence))
    }

    /// The one of `letters` that these words are said of, where no other is.
    pub(super) fn letter_meant(&self, words: &str, letters: &[String]) -> Option<String> {
        let glosses: Vec<(String, &str)> =
            self.sentences().flat_map(|sentence| self.glosses(sentence, letters)).collect();
        let said_of = |word: &str| {
            let tells = |(_, clause): &&(String, &str)| {
                clause.split(' ').any(|own| is_same_noun(own, word))
            };
            let named = self.phrases.letters.iter().find(|(name, _)| name.is_match(word));
            let named = named.map(|(_, letter)| (*letter).to_owned());
            named.or_else(|| {
                the_only(glosses.iter().filter(tells).map(|(letter, _)| letter.clone()))
            })
        };
        let is_telling = |word: &&str| !self.phrases.has(Cue::Filler, word);
        the_only(words.split_whitespace().filter(is_telling).filter_map(said_of))
    }

    /// That the only grid's cells `who` hold the letter that the `gloss` speaks of, or with `not` do not.
    pub(super) fn glossed_cells(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let grid = the_only(found.texts.iter().copied().filter(|&id| self.is_many(id)))?;
        let letters = self.alphabet_of(grid, found);
        let letter = Math::Text(self.letter_meant(words_of(phrase, "gloss")?, &letters)?);
        let op = equality(phrase);
        let holds = |cell: &Math| {
            let mut place =
                cell.of(Op::Tuple)?.iter().map(|index| self.resolve(index, found)?.pop());
            let cell = place
                .try_fold(Math::Whole(grid), |outer, index| Some(outer.with(Op::Index, index?)))?;
            Some(Fact::Holds(cell.with(op, letter.clone())))
        };
        self.group(phrase, "who").iter().map(holds).collect()
    }

    /// That the only text's `first` or `last` cell holds the letter that the `gloss` speaks of.
    pub(super) fn glossed_end(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let id = the_only(found.texts.iter().copied())?;
        let letter = self.letter_meant(words_of(phrase, "gloss")?, &self.alphabet_of(id, found))?;
        if !self.is_many(id) {
            return ends_with(id, phrase, &[Math::Text(letter)]);
        }
        let first = Math::Whole(id).with(Op::Index, Math::Integer(1));
        let corner = first.with(Op::Index, Math::Integer(1)).with(Op::Equal, Math::Text(letter));
        phrase.name("last").is_none().then(|| vec![Fact::Holds(corner)])
    }

    /// The letters that a text is said to have, and those that it has in the samples.
    pub(super) fn alphabet_of(&self, id: PartId, found: &Findings) -> Vec<String> {
        let facts = found.facts();
        let said = facts.filter_map(|fact| match fact {
            Fact::Letters(own, letters) if *own == id => Some(letters.chars()),
            _ => None,
        });
        let mut letters = self.seen[id].letters.clone();
        letters.extend(said.flatten());
        letters.iter().map(char::to_string).collect()
    }

    /// Whether the statement counts these things, as in "n cards" or "the number of cards".
    pub(super) fn is_counted(&self, noun: &str) -> bool {
        let counts = |sentence: &Sentence| {
            let words: Vec<&str> = sentence.shape.split(' ').collect();
            let is_count =
                |pair: &[&str]| sentence.values(pair[0]).next().is_some() && pair[1] == noun;
            let nouns = self.phrases.cue(Cue::Counted).captures_iter(&sentence.shape);
            words.windows(2).any(is_count)
                || nouns.into_iter().any(|it| it["nouns"].starts_with(noun))
        };
        self.sentences().any(counts)
    }

    /// The repeated fields that go by this noun: all of them if there is one, else those that the input's
    /// section tells of by it, else the one whose name follows it in the story.
    pub(super) fn fields_called(&self, noun: &str) -> Vec<PartId> {
        // "Beauty values"
        let noun = noun.split(' ').next().unwrap_or(noun);
        let many = || self.layout.fields().filter(|(id, _)| self.is_many(*id));
        if many().count() == 1 {
            return many().map(|(id, _)| id).collect();
        }
        let named_after = |sentence: &Sentence| -> Option<PartId> {
            let words = sentence.shape.split(' ').skip_while(|word| !is_same_noun(word, noun));
            let names = words.flat_map(|word| sentence.values(word)).filter_map(Math::name);
            let field = |name: &Name| many().find(|(_, field)| field.name.base == name.base);
            names.filter_map(field).map(|(id, _)| id).next()
        };
        let is_told_by_noun = |(id, field): &(PartId, &Field)| {
            let sentence = field.sentence.and_then(|number| self.statement.input.get(number));
            let has_noun =
                |own: &Sentence| own.shape.split(' ').any(|word| is_same_noun(word, noun));
            let is_alone =
                many().all(|(other, own)| other == *id || own.sentence != field.sentence);
            is_alone && sentence.is_some_and(has_noun)
        };
        let told: Vec<PartId> = many().filter(is_told_by_noun).map(|(id, _)| id).collect();
        match told.is_empty() {
            true => Vec::from_iter(the_only(self.statement.story.iter().filter_map(named_after))),
            false => told,
        }
    }

    /// The words that the input's section has for a field: those beside its name, or its share of a
    /// list of meanings, or else all of its sentence.
    pub(super) fn gloss_of(&self, id: PartId) -> String {
        let told = self.layout.sentence_of(id);
        let Some(sentence) = told.and_then(|number| self.statement.input.get(number)) else {
            return String::new();
        };
        let together = self.layout.fields().filter(|(_, field)| field.sentence == told);
        let together: Vec<PartId> = together.map(|(own, _)| own).collect();
        let shape = split_asides(&sentence.shape).0;
        let meanings = self.phrases.cue(Cue::Meanings).splitn(&shape, 2).nth(1).unwrap_or_default();
        let pieces: Vec<&str> = self.phrases.cue(Cue::NextMeaning).split(meanings).collect();
        let names = |piece: &&&str| {
            self.fields_of(&sentence.values(piece).cloned().collect::<Vec<_>>()) == [id]
        };
        let own = together.iter().position(|own| *own == id);
        let share = own.filter(|_| pieces.len() == together.len()).map(|at| &pieces[at]);
        // In "the hour and the row of a spark", the spark has both.
        let owner = pieces.last().and_then(|last| self.phrases.cue(Cue::Owner).find(last));
        let owner = owner.map_or("", |it| it.as_str());
        pieces.iter().find(names).or(share).map_or(shape.clone(), |piece| format!("{piece}{owner}"))
    }

    /// The clauses that mention just one of the letters, each with that letter.
    fn glosses<'s>(&self, sentence: &'s Sentence, letters: &[String]) -> Vec<(String, &'s str)> {
        let mentioned = |clause: &str| -> Vec<String> {
            let chains =
                sentence.formulas_in(clause).filter(|chain| matches!(chain.signs[..], [] | ['=']));
            let values = chains.filter_map(|chain| chain.lists.last()?.first());
            let spelt = values.filter(|value| value.name().is_none()).filter_map(spelling);
            spelt.filter(|letter| letters.contains(letter)).collect()
        };
        let clauses = self.phrases.cue(Cue::NextGloss).split(&sentence.shape).flat_map(|clause| {
            match mentioned(clause).len() {
                0 | 1 => vec![clause],
                _ => clause.split(" , ").collect(),
            }
        });
        let affirmed = clauses.filter(|clause| !self.phrases.has(Cue::Denies, clause));
        affirmed
            .filter_map(|clause| Some((the_only(mentioned(clause).into_iter())?, clause)))
            .collect()
    }

    /// The value that is told of as "the number of" these things.
    pub(super) fn count_of_noun(&self, noun: &str) -> Option<PartId> {
        let in_sentence = |(number, sentence): (usize, &Sentence)| {
            let fields = self.layout.fields().filter(|(_, field)| field.sentence == Some(number));
            let fields: Vec<PartId> = fields.map(|(id, _)| id).collect();
            let nouns = self.phrases.cue(Cue::Counted).captures(&sentence.shape)?.name("nouns")?;
            let nouns: Vec<&str> =
                nouns.as_str().split(" and ").flat_map(|it| it.split(" , ")).collect();
            let at =
                nouns.iter().position(|own| own.split(' ').take(4).any(|word| word == noun))?;
            fields.get(at).copied().filter(|_| at == 0 || nouns.len() == fields.len())
        };
        the_only(self.statement.input.iter().enumerate().filter_map(in_sentence))
    }

    /// Whether the sentence speaks of "all groups", where the repeat is over groups.
    pub(super) fn is_about_all_of(&self, repeat: PartId) -> bool {
        let nouns =
            self.sentence.shape.split(" all ").skip(1).filter_map(|rest| rest.split(' ').next());
        nouns
            .filter_map(|noun| self.count_of_noun(noun))
            .any(|id| self.layout.count(repeat) == Some(Math::Field(id)))
    }

    /// The vertex that goes by this word.
    pub(super) fn vertex_called(&self, word: &str) -> Option<Math> {
        the_only(self.sentences().flat_map(|sentence| {
            self.phrases.cue(Cue::Alias).captures_iter(&sentence.shape).filter_map(move |found| {
                let [called, vertex] = ["word", "vertex"].map(|group| words_of(&found, group));
                sentence.amounts(vertex?).pop().filter(|_| called == Some(word))
            })
        }))
    }
}

pub(super) fn is_same_noun(a: &str, b: &str) -> bool {
    a.trim_end_matches('s') == b.trim_end_matches('s')
}
