//! What a statement says besides its input: limits, files, and how answers are judged.

use super::answers::{self, sentences_of};
use crate::statement::Sample;
use crate::statement::pattern::Pattern;

static TIME: Pattern = Pattern::new(
    r"(?i)time limit(?: per test)?[\s:*$]*(\d{1,5}(?:\.\d+)?)[\s$]*(ms|milli|s)|
    시간 제한[^\d]{0,120}(\d{1,3}(?:\.\d+)?) ?초",
);
static MEMORY: Pattern = Pattern::new(
    r"(?i)(?:memory limit(?: per test)?[\s:*$]*|메모리 제한[^M]{0,160}?)(\d{1,7})[\s$]*([KMG])(?:i?B|[a-z]+bytes?)",
);
/// A line, or the start of one, that gives limits and is no part of the story.
static LIMITS: Pattern = Pattern::new(
    r"(?im)^[\s*#-]*(?:(?:time|memory) limit(?: per test)?[\s:*$]*[\d.]+[\s$]*[a-z]+[ */]*)+|^.*(?:시간|메모리) 제한\s.*$",
);
static NAMES_TIME: Pattern = Pattern::new(r"(?im)^[\s*#-]*(?:time limit|시간 제한)");
static NAMES_MEMORY: Pattern =
    Pattern::new(r"(?im)(?:^[\s*#-]*|[/\t] ?)(?:memory limit|메모리 제한)");
static BAEKJOON: Pattern = Pattern::new(r"시간 제한[\s|*]+메모리 제한|acmicpc\.net");
static TITLE: Pattern = Pattern::new(
    r"(?m)^\s*([A-Z][a-z\d]?(?:\.| -) [^\n]{1,80}?)(?: ?Editorial)?\s*$|\\problemname\{([^}\n]+)\}",
);
static HEADLINE: Pattern = Pattern::new(r"(?m)^# +([^\n]{1,100})$");
static FILE: Pattern =
    Pattern::new(r"(?m)^\s*(in|out)put(?: file)?:?\s*(\w{1,40}\.(?:txt|in|out))\s*$");
static STREAM: Pattern =
    Pattern::new(r"^\s*(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))\s*$");
static ERROR: Pattern =
    Pattern::new(r"(?i)\b(?:errors?|precision|accuracy|differs?|difference)\b|오차");
static ABSOLUTE: Pattern = Pattern::new(
    r"(?i)\babsolute\b[^.]{0,30}\b(?:errors?|precision|accuracy|difference|tolerance)|(?:error|or|and)[^.]{0,12}\babsolute\b|절대[^.]{0,12}오차",
);
static RELATIVE: Pattern = Pattern::new(r"(?i)\brelative(?:ly)?\b|상대[^.]{0,12}오차");
static SMALL: Pattern = Pattern::new(r"10 ?\^? ?\{? ?- ?(\d{1,2})\b|1e-(\d{1,2})|\b0\.(0*)1\b");
static PLACES: Pattern = Pattern::new(
    r"(?i)(?:at least|no[t ]+(?:less|fewer) than|accura\w+|precision|correct (?:up )?to)[a-z ]{0,12}[\s$]*(\d{1,2})[\s$]*
    (?:(?:decimal )?(?:digits?|places?|signs?) after (?:the )?(?:decimal|point)|decimal (?:places?|digits?))",
);
static ANY_CASE: Pattern = Pattern::new(
    r"(?i)[\w`\x22',)$] \(?in (?:any|arbitrary|either) (?:letter )?(?:case|register)\s*(?:$|[.(;)]|,? *(?:for|e\.g|i\.e|upper|lower|so|you|that is))|
    case[- ]insensitive|
    not case[- ]sensitive|(?:\bin |\()(?:either )?(?:upper|lower)[- ]?(?:case)? or (?:upper|lower)[- ]?case|
    대소문자[를는]? 구[분별]하지",
);
static JUDGING: Pattern =
    Pattern::new(r"(?i)\b(?:print|output|answer|judg|checker|accept|respon|yes\b)|출력|채점");
static INTERACTIVE: Pattern =
    Pattern::new(r"(?i)is an? interactive|problem is interactive|인터랙티브");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub title: Option<String>,
    pub milliseconds: Option<u64>,
    pub megabytes: Option<u64>,
    /// The limits that the judge stretches for slower languages: `time`, `memory`, both or neither.
    pub stretched: Vec<&'static str>,
    /// The keys of the limits that the page names, in a way that could not be read.
    pub unread_limits: Vec<&'static str>,
    /// The tolerance is ten to the minus this.
    pub digits: Option<u32>,
    /// The one kind of error that it is for, `absolute` or `relative`, unless either will do.
    pub only_error: Option<&'static str>,
    pub ignores_case: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The words that say that more than one answer is right.
    pub many_answers: Option<String>,
    pub is_interactive: bool,
}

pub(super) fn names_stream(line: &str) -> bool {
    line.len() < 60 && STREAM.is_match(line)
}

pub(super) fn without_limits(head: &str) -> String {
    LIMITS.replace_all(head, "").into_owned()
}

/// Only Baekjoon stretches limits by the rule that is known, and its pages say where it does not.
pub fn stretched_by(head_or_address: &str) -> Vec<&'static str> {
    let limits = [("time", "추가 시간 없음"), ("memory", "추가 메모리 없음")].into_iter();
    let is_stretched = |(_, refusal): &(&str, &str)| {
        BAEKJOON.is_match(head_or_address) && !head_or_address.contains(refusal)
    };
    limits.filter(is_stretched).map(|(limit, _)| limit).collect()
}

/// Whether it spells one word with two different capitals, as "yes and YES are accepted" does.
fn shows_letter_case(sentence: &str) -> bool {
    let words: Vec<&str> = sentence.split(|own: char| !own.is_ascii_alphabetic()).collect();
    let is_odd = |word: &&&str| word.chars().skip(1).any(|letter| letter.is_ascii_uppercase());
    let has_twin = |odd: &&str| words.iter().any(|own| own != odd && own.eq_ignore_ascii_case(odd));
    words.iter().filter(is_odd).take(8).any(has_twin)
}

impl Terms {
    /// `head` is the text above the input's section, as it was written.
    pub(super) fn read(
        head: &str,
        prose @ [.., output]: [&str; 3],
        notes: &str,
        samples: &[Sample],
    ) -> Self {
        let file = |side: &str| {
            FILE.captures_iter(head)
                .find(|found| &found[1] == side)
                .map(|found| found[2].to_owned())
        };
        let title = TITLE.captures(head).or_else(|| HEADLINE.captures(head));
        let sentences = || prose.iter().copied().flat_map(sentences_of);
        let digits = sentences().filter(|sentence| ERROR.is_match(sentence)).find_map(digits);
        let digits = digits.or_else(|| PLACES.captures(output)?[1].parse().ok());
        let is_about_form = |sentence: &str| {
            ANY_CASE.is_match(sentence)
                || shows_letter_case(sentence)
                || (digits.is_some() && ERROR.is_match(sentence))
        };
        // The letters of the input have a case too.
        let ignores_case = (sentences().chain(sentences_of(notes)))
            .any(|sentence| ANY_CASE.is_match(sentence) && JUDGING.is_match(sentence));
        // With these, a note on another right output is most likely about its form.
        let is_form_free = ignores_case || digits.is_some();
        let many_answers = answers::allowing_many(prose, samples, is_about_form)
            .or_else(|| answers::noting_another(notes).filter(|_| !is_form_free));
        let [milliseconds, megabytes] =
            [milliseconds(head), megabytes(head)].map(|limit| limit.filter(|&limit| limit > 0));
        let limits =
            [("time-limit", milliseconds, &NAMES_TIME), ("memory-limit", megabytes, &NAMES_MEMORY)];
        let unread =
            limits.into_iter().filter(|(_, read, named)| read.is_none() && named.is_match(head));
        Self {
            title: title
                .and_then(|found| Some(found.get(1).or(found.get(2))?.as_str().trim().to_owned())),
            milliseconds,
            megabytes,
            stretched: stretched_by(head),
            unread_limits: unread.map(|(key, ..)| key).collect(),
            digits,
            only_error: match [&ABSOLUTE, &RELATIVE]
                .map(|kind| prose.iter().any(|it| kind.is_match(it)))
            {
                [true, false] => Some("absolute"),
                [false, true] => Some("relative"),
                _ => None,
            },
            ignores_case,
            input_file: file("in"),
            output_file: file("out"),
            many_answers: many_answers.map(str::to_owned),
            is_interactive: prose.iter().any(|text| INTERACTIVE.is_match(text)),
        }
    }
}

fn milliseconds(head: &str) -> Option<u64> {
    let found = TIME.captures(head)?;
    let amount: f64 = found.get(1).or(found.get(3))?.as_str().parse().ok()?;
    let is_in_milliseconds = found.get(2).is_some_and(|unit| unit.len() > 1);
    Some((amount * if is_in_milliseconds { 1.0 } else { 1000.0 }).round() as u64)
}

fn megabytes(head: &str) -> Option<u64> {
    let found = MEMORY.captures(head)?;
    let amount: u64 = found[1].parse().ok()?;
    Some(match &found[2] {
        "K" | "k" => amount >> 10,
        "G" | "g" => amount << 10,
        _ => amount,
    })
}

fn digits(sentence: &str) -> Option<u32> {
    let found = SMALL.captures(sentence)?;
    match found.get(3) {
        Some(zeros) => Some(zeros.len() as u32 + 1),
        None => found.get(1).or(found.get(2))?.as_str().parse().ok(),
    }
}
