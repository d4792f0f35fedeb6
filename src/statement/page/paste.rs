//! Undoes what a browser does to formulas when a page is copied: it breaks lines around them and
//! their indices, and gives each two or three times over.

use crate::statement::pattern::Pattern;

/// The longest formula whose copies are looked for, in characters.
const MAX_FORMULA: usize = 240;
/// How often a formula's first character may come again within it.
const MAX_RECURRENCES: usize = 12;

static SUM_LIMITS: Pattern = Pattern::new(r"∑ ?\n?([ijk]=[01])\n?([a-zA-Z])(?:\n\u200b\n )?");
static SUBSCRIPT: Pattern = Pattern::new(r" \n([^\n]{1,16})\n\u200b\n ");
static SUPERSCRIPT: Pattern = Pattern::new(r"([\w)]) \n(-?\w{1,4})\n ");
static FRACTION: Pattern = Pattern::new(r" \n(\d)\n([^\n]{1,24})\n\u200b\n ");
/// A line break before a formula, and one after it. A word with a capital starts a sentence.
static BROKEN_BEFORE: Pattern =
    Pattern::new(r"([^.:\s] |[(,] ?|\b[a-z]{2,})\n ?([^\n>*•A-Z-]|-\d|[A-Z](?:[^a-z]|[a-z]\b))");
static BROKEN_AFTER: Pattern = Pattern::new(r"\n( [a-z(—가-힣]|[),;]|\.\s|-th|[가-힣]{1,2} )");
static SPACES: Pattern = Pattern::new(r"(\S) {2,}");
/// The dash before a subtask's score is no minus.
static SCORE: Pattern = Pattern::new(r"(?m) [-–—] (\d+ points?\.?)$");
/// A line that was wrapped within a sentence.
static WRAPPED: Pattern = Pattern::new(r"([^\n]{50}[^.:;\s])\n *([a-z]{2,}[ .,]|[(≤<×]|\$?\()");

/// `is_doubled` is of the whole statement: one part may hold too few formulas to tell.
pub(super) fn mend(text: &str, is_doubled: bool) -> String {
    let scripted = scripts(text);
    let is_broken_up =
        is_doubled || (!text.contains('$') && (scripted != text || BROKEN_AFTER.is_match(text)));
    // Only where formulas broke the lines does a space at the end of one mean that it goes on.
    let text = match is_broken_up {
        true if is_doubled => single(&scripted),
        true => scripted,
        false => scripted.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"),
    };
    let text = SCORE.replace_all(&text, ": $1");
    let text = WRAPPED.replace_all(&text, "$1 $2");
    let text = BROKEN_AFTER.replace_all(&text, "$1");
    SPACES.replace_all(&BROKEN_BEFORE.replace_all(&text, "$1 $2"), "$1 ").into_owned()
}

fn scripts(text: &str) -> String {
    let text = SUM_LIMITS.replace_all(text, "∑_{$1}^{$2}");
    let text = FRACTION.replace_all(&text, "÷{$2}{$1}");
    let text = SUBSCRIPT.replace_all(&text, "_{$1}");
    SUPERSCRIPT.replace_all(&text, "$1^{$2}").replace('\u{200b}', "")
}

/// Whether some comparison comes twice in a row, or several names do.
pub(super) fn is_doubled(text: &str) -> bool {
    let characters: Vec<char> = scripts(text).chars().collect();
    let doubled = (0..characters.len()).filter_map(|start| copies(&characters, start));
    let weight = |found: Copies| match found.best {
        [_, _, _, ..] if found.best.iter().any(|character| "≤<".contains(*character)) => 2,
        [letter] => usize::from(letter.is_ascii_uppercase()),
        _ => 0,
    };
    doubled.map(weight).sum::<usize>() >= 2
}

fn single(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let (mut kept, mut at) = (String::new(), 0);
    while at < characters.len() {
        match copies(&characters, at) {
            Some(found) => {
                kept.push('$');
                kept.extend(found.best.iter().filter(|character| **character != '\n'));
                kept.push('$');
                at = found.end;
            }
            None => {
                kept.push(characters[at]);
                at += 1;
            }
        }
    }
    kept
}

struct Copies<'t> {
    best: &'t [char],
    end: usize,
}

/// What one copy of a formula may have and another lack.
fn is_markup(character: char) -> bool {
    character.is_whitespace() || "_^{}÷".contains(character)
}

/// The longest formula that starts here and is followed by itself.
fn copies(text: &[char], start: usize) -> Option<Copies<'_>> {
    let is_word = |at: usize| text.get(at).is_some_and(char::is_ascii_alphanumeric);
    if is_markup(text[start]) || (start > 0 && is_word(start - 1) && is_word(start)) {
        return None;
    }
    let ahead = start + 1..text.len().min(start + MAX_FORMULA);
    let seconds: Vec<usize> =
        ahead.filter(|&second| text[second] == text[start]).take(MAX_RECURRENCES).collect();
    seconds.into_iter().rev().find_map(|second| {
        let first = &text[start..second];
        let middle = copy_end(text, second, first)?;
        let end = copy_end(text, middle, first).filter(|&end| !is_word(end)).unwrap_or(middle);
        let all = [trim_end(first), &text[second..middle], &text[middle..end]];
        let has_content = first.iter().any(|own| own.is_alphanumeric() || *own == '…');
        let count =
            |copy: &[char], wanted: &str| copy.iter().filter(|own| wanted.contains(**own)).count();
        // The copy that shows its powers and indices, or else the one that is least broken up.
        let merit = |copy: &&[char]| (count(copy, "_^÷"), std::cmp::Reverse(count(copy, "\n")));
        let best = all.into_iter().filter(|copy| !copy.is_empty()).max_by_key(merit)?;
        let goes_on =
            (is_word(end - 1) && is_word(end)) || matches!(text.get(end), Some('_' | '^'));
        (has_content && !goes_on).then_some(Copies { best, end })
    })
}

/// Where a copy of `formula` that starts at `at` ends.
fn copy_end(text: &[char], mut at: usize, formula: &[char]) -> Option<usize> {
    let start = at;
    for wanted in formula.iter().filter(|character| !is_markup(**character)) {
        at += text[at..].iter().take(MAX_FORMULA).take_while(|own| is_markup(**own)).count();
        text.get(at).filter(|own| *own == wanted)?;
        at += 1;
    }
    let count = |brace| text[start..at].iter().filter(|own| **own == brace).count();
    let unclosed = count('{').saturating_sub(count('}'));
    Some(at + text[at..].iter().take(unclosed).take_while(|own| **own == '}').count())
}

fn trim_end(text: &[char]) -> &[char] {
    &text[..text.iter().rposition(|own| !own.is_whitespace()).map_or(0, |last| last + 1)]
}
