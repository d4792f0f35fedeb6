//! How statements word things, as tables of patterns over a sentence's shape: one for each language.
//!
//! Besides the kinds of formula, a pattern may use `{VALUE}`, `{WHO}` (a list of names), `{RANGE}`
//! (one or more of the language's limits) and the language's own abbreviations.

mod cue;
mod english;
mod korean;
mod meaning;

use std::sync::LazyLock;

use regex_lite::Regex;

pub(super) use self::cue::Cue;
pub(super) use self::meaning::{Edges, Meaning, Measure, Need};
use super::pattern;
use super::words::{self, Sentence};

/// No phrase starts within a word: "invalid" does not say "valid".
const BETWEEN_WORDS: &str = r"(?:\b{start-half}|\b{end-half})";

struct Table {
    omits_nouns: bool,
    /// Wordings, each with the one that stands for it in the other patterns.
    paraphrases: &'static [(&'static str, &'static str)],
    abbreviations: &'static [(&'static str, &'static str)],
    /// Each limit, with how its subject compares to each of its values.
    limits: &'static [(&'static str, &'static str)],
    /// The words for each alphabet.
    alphabets: &'static [(&'static str, &'static str)],
    /// The words for each single letter.
    letters: &'static [(&'static str, &'static str)],
    cues: &'static [(Cue, &'static str)],
    rules: &'static [(Meaning, &'static str)],
    key_words: &'static [(Meaning, &'static str)],
}

pub(super) struct Phrases {
    /// Whether a line may be said to hold "the heights" with no word such as "integers".
    pub omits_nouns: bool,
    paraphrases: Vec<(Regex, &'static str)>,
    pub limits: Vec<(Regex, &'static str)>,
    pub alphabets: Vec<(Regex, &'static str)>,
    pub letters: Vec<(Regex, &'static str)>,
    cues: Vec<(Cue, Regex)>,
    /// In order: what one matches, later ones do not see.
    pub rules: Vec<(Meaning, Regex)>,
    /// What a clause that no rule reads may mean. A graph's properties are alternatives here.
    pub key_words: Vec<(Meaning, Regex)>,
}

impl Phrases {
    pub fn of(text: &str) -> &'static Self {
        static ENGLISH: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&english::TABLE));
        static KOREAN: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&korean::TABLE));
        if text.contains(|letter| ('가'..='힣').contains(&letter)) { &KOREAN } else { &ENGLISH }
    }

    fn new(table: &Table) -> Self {
        let limits: Vec<_> = table.limits.iter().map(|(limit, _)| *limit).collect();
        let range = format!("(?:{0})(?: (?:{{AND}} )?(?:{0}))*", limits.join("|"));
        let value = format!("{{NAME}}|{{NUMBER}}|{}", words::number_words());
        let shared = [
            ("{RANGE}", range.as_str()),
            ("{WHO}", "{ONE}(?: (?:{AND} ){ONE})*"),
            ("{ONE}", "{NAME}|{RUN}|{TUPLE}"),
        ];
        let compile = |source: &str| {
            let mut source = source.to_owned();
            // The two sets of abbreviations use each other.
            let all = shared.iter().chain(table.abbreviations).copied();
            let all = all.clone().chain(all);
            for (short, long) in all.chain([("{VALUE}", value.as_str())]) {
                source = source.replace(short, &format!("(?:{long})"));
            }
            for (kind, short) in words::KINDS.into_iter().enumerate() {
                source = source.replace(short, &words::class(kind));
            }
            pattern::compile(&format!("(?m){source}"))
        };
        let with_text = |rows: &[(&str, &'static str)]| {
            rows.iter().map(|(source, text)| (compile(source), *text)).collect()
        };
        let with_meaning = |rows: &[(Meaning, &str)]| {
            let from_word = |source| compile(&format!("{BETWEEN_WORDS}(?:{source})"));
            rows.iter().map(|(meaning, source)| (*meaning, from_word(source))).collect()
        };
        Self {
            omits_nouns: table.omits_nouns,
            paraphrases: with_text(table.paraphrases),
            limits: with_text(table.limits),
            alphabets: with_text(table.alphabets),
            letters: with_text(table.letters),
            cues: table.cues.iter().map(|(cue, source)| (*cue, compile(source))).collect(),
            rules: with_meaning(table.rules),
            key_words: with_meaning(table.key_words),
        }
    }

    pub fn in_one_wording(&self, mut sentences: Vec<Sentence>) -> Vec<Sentence> {
        for sentence in &mut sentences {
            for (wording, usual) in &self.paraphrases {
                sentence.shape = wording.replace_all(&sentence.shape, *usual).into_owned();
            }
        }
        sentences
    }

    pub fn cue(&self, cue: Cue) -> &Regex {
        let found = self.cues.iter().find(|(own, _)| *own == cue);
        &found.expect("each language has every cue").1
    }

    pub fn has(&self, cue: Cue, shape: &str) -> bool {
        self.cue(cue).is_match(shape)
    }
}
