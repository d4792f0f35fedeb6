//! Whether a statement allows more than one right answer.

use crate::statement::Sample;
use crate::statement::pattern::Pattern;

static MANY_ANSWERS: Pattern = Pattern::new(
    r"(?i)\b(?:print|output|find|return|report|construct) any\b|\bany (?:one )?of them|in any order|
    \bany suitable|\bany (?:valid|such|correct|possible|optimal) (?:solution|answer|one|way|\w+ if (?:many|several|there are))|
    (?:find|show|print|output|representing) one (?:such|possible)\b|(?:not|n't) (?:have|need) to minimi[sz]e|possible, construct an?\b|
    (?:multiple|several|many|more than one) (?:\w+ ){0,2}(?:solutions?|answers?)\b|
    (?:task is to|you (?:have|need) to|you (?:should|must)) (?:build|construct)\b|
    (?:print|output|construct) one(?: such|\.?\s*$)|\bany\b[^.]*\b(?:be|is) (?:accepted|considered correct)|
    아무 ?거나|아무 것이나|여러 ?(?:가지|개)[^.]*(?:아무|하나만|하나를)|스페셜 저지",
);
/// A task that asks for "a" thing with some property, and not for "the" thing, has many answers.
static ASKS_FOR_SOME: Pattern = Pattern::new(
    r"(?i)(?:^\W*|[,:] |\b(?:is to|and|then|please|additionally|also) )(?:
    construct (?:an?|one)\b|
    (?:find|print|output|show|provide) (?:an?|one) (?:
    (?:such|possible|valid|suitable|good|way|example|instance|sequence of (?:operations|moves))\b|
    [^.]{0,120}?\b(?:satisfying|that satisf\w+|that is (?:consistent|an? valid|a rearrangement)|(?:that|which) (?:maximi|minimi)[sz]es)\b))|
    \bif\b[^.]{0,30}\bsolution\b[^.]{0,30}\b(?:print|output) \S+ (?:numbers|integers)\b|
    \b(?:print|output)\b[^.]{0,80}[—–,-] the number of (?:operations|moves|steps|swaps|instructions|actions)(?: (?:you|performed|in your|used)\b|\.?\s*$)|
    \boutput (?:is|will be) (?:accepted|considered correct) (?:only )?(?:if|when),? (?:all|for|it satisfies)\b",
);
/// So has one whose output shows how a thing is done, and not only whether or at what cost.
static ASKS_FOR_WITNESS: Pattern = Pattern::new(
    r#"(?i)\b(?:otherwise|if (?:it is possible|(?:a |the )?(?:solution|answer) exists|there(?: is|'s) (?:an?|at least one) (?:solution|answer)|the answer is (?:positive|\W?yes\W?))),?
     (?:\w+ ){0,6}(?:print|output)\b[^.]{0,60}\b(?:lines|integers|numbers|matrix|grid|table|permutation|sequence|painting|colou?ring|arrangement)\b|
    \b(?:then|after th\w+|next \S+ lines),? (?:print|output)\b[^.]{0,50}\b(?:describ\w+|description|the edges)\b|
    \b(?:print|output) \S+ (?:[a-z-]+ )?integers\b[^.]{0,40}\bthat satisfy|
    \bnumber of \w+ (?:that )?(?:you (?:want|perform)|your solution|in your)\b"#,
);
/// What is to be printed is a best value or a count.
static ASKS_FOR_VALUE: Pattern = Pattern::new(
    r"(?i)\b(?:minim|maxim|smallest|largest|shortest|longest)|(?:print|output) the number of",
);
static REQUEST: Pattern = Pattern::new(r"(?i)\b(?:print|output|should contain)\b");
static BREAKS_TIES: Pattern = Pattern::new(
    r"(?i)\b(?:several|multiple|more than one)\b[^.]*\b(?:choose|print|output|find) the (?:one (?:that is |which is )?)?(?:lexicographically )?(?:small|large|mini|maxi)",
);
static FIXES_ORDER: Pattern = Pattern::new(
    r"(?i)\bin (?:the )?(?:(?:(?:in|de)creasing|ascending|input|same) order|order of)|\bmodulo\b",
);
/// It says that there is only one, or "a" is said of the form of the output.
static ONE_ANSWER: Pattern = Pattern::new(
    r"(?i)\bunique(?:ly)?\b|lexicographically (?:small|large|mini|maxi)|print an? (?:single line|integer representing)",
);
static ALSO_RIGHT: Pattern = Pattern::new(
    r"(?i)\balso (?:be )?(?:accepted|considered correct|judged (?:as )?correct)|\b(?:be|is|are) accepted,? (?:too|as well)",
);

/// The sentence that says so, or else one that asks for a witness. `is_about_form` knows those that
/// only allow one answer to be written in several ways.
pub(super) fn allowing_many<'p>(
    prose @ [.., output]: [&'p str; 3],
    samples: &[Sample],
    is_about_form: impl Fn(&str) -> bool,
) -> Option<&'p str> {
    let is_one_answer = prose.iter().any(|text| ONE_ANSWER.is_match(text));
    let allows = |sentence: &&str| {
        let asked = || ASKS_FOR_SOME.find(sentence).filter(|_| !is_one_answer);
        let found = MANY_ANSWERS.find(sentence).or_else(asked).map(|found| found.as_str());
        let is_an_order_of_moves = found == Some("in any order")
            && !["print", "output"].iter().any(|verb| sentence.to_lowercase().contains(verb));
        found.is_some()
            && !is_an_order_of_moves
            && !is_about_form(sentence)
            && !BREAKS_TIES.is_match(sentence)
    };
    let asks = |it: &&str| ASKS_FOR_WITNESS.is_match(it) && !ASKS_FOR_VALUE.is_match(it);
    let witness = || {
        sentences_of(output).find(asks).filter(|_| !is_one_answer && !FIXES_ORDER.is_match(output))
    };
    // A story may speak of many ways, of which the output shows none.
    let telling = if shows_no_witness(output, samples) { &prose[2..] } else { &prose[..] };
    telling.iter().copied().flat_map(sentences_of).filter(allows).last().or_else(witness)
}

/// Whether the samples' answers are all yes or no, or are the single best values that are asked for.
fn shows_no_witness(output: &str, samples: &[Sample]) -> bool {
    let answers = samples.iter().filter_map(|sample| sample.output.as_deref());
    let lines: Vec<&str> = answers.flat_map(str::lines).map(str::trim).collect();
    let count = |word| lines.iter().filter(|line| line.eq_ignore_ascii_case(word)).count();
    let is_one_request = sentences_of(output).filter(|it| REQUEST.is_match(it)).count() == 1;
    let are_values = !lines.is_empty() && lines.iter().all(|line| line.parse::<f64>().is_ok());
    (count("yes") > 0 && count("yes") + count("no") == lines.len())
        || (are_values && is_one_request && ASKS_FOR_VALUE.is_match(output))
}

/// The note on a sample that calls another output right too.
pub(super) fn noting_another(notes: &str) -> Option<&str> {
    sentences_of(notes).find(|note| ALSO_RIGHT.is_match(note))
}

pub(super) fn sentences_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(". "))
}
