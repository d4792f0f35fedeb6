//! A statement, in whatever form it was saved, as sections of plain text and samples.

mod answers;
mod html;
mod latex;
mod markdown;
mod paste;
mod samples;
mod terms;
mod tex;
mod visible;

pub use terms::Terms;
pub use terms::stretched_by;

use super::Sample;
use super::pattern::Pattern;
use crate::Error;

/// The most prose that is read, once markup and samples are set aside.
const MAX_PROSE_BYTES: usize = 128 << 10;
/// The most that the input's section and the constraints may hold together.
const MAX_INPUT_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// A table of two columns: both labels, then the input, then the output.
    SampleColumns,
    Notes,
    /// Its limits are those of some tests only.
    Scoring,
}

static HEADINGS: [(Section, Pattern); 10] = [
    (
        Section::SampleInput,
        Pattern::new(r"^(?:(?:sample|example) input|예제 입력|입력 예시) ?#?\d*$"),
    ),
    (
        Section::SampleOutput,
        Pattern::new(r"^(?:(?:sample|example) output|예제 출력|출력 예시) ?#?\d*$"),
    ),
    (
        Section::Input,
        Pattern::new(
            r"^(?:inputs?(?: format| specification|file| data| description| ?section)?(?: ?#?\d)?|입력(?: 형식)?)$",
        ),
    ),
    (
        Section::Output,
        Pattern::new(
            r"^(?:outputs?(?: format| specification|file| data| description| ?section)?(?: ?#?\d)?|출력(?: 형식)?)$",
        ),
    ),
    (
        Section::Constraints,
        Pattern::new(
            r"^(?:(?:input )?constraints?(?: and (?:scoring|subtasks|grading))?|limits|제한(?: ?사항)?|제약 조건)$",
        ),
    ),
    (
        Section::Interaction,
        Pattern::new(r"^(?:interaction(?: protocol)?|input and output|인터랙션)$"),
    ),
    (Section::Examples, Pattern::new(r"^(?:examples?|samples?)(?: tests?)?(?: ?cases?)? ?#?\d*$")),
    (Section::Story, Pattern::new(r"^(?:problem(?: statement)?|description|문제(?: 설명)?)$")),
    (Section::Notes, Pattern::new(r"^(?:notes?|hints?|explanation|힌트|노트|출처|알고리즘 분류)$")),
    (
        Section::Scoring,
        Pattern::new(
            r"^(?:(?:partial |sub)?(?:scor(?:es?|ing)|points|credits?)|sub ?tasks?|test (?:sets?|groups?)|grading|서브태스크|배점|(?:부분 ?)?점수)(?: \d+)?(?: ?\(.*\))?$",
        ),
    ),
];
static DECORATION: Pattern = Pattern::new(
    r"^[#*\s]+|^\\(?:(?:sub)*section\*?\s*|begin)\{|^\\|[}*:\s]*(?:Copy|복사)?[*:\s]*$",
);
static LIST_ITEM: Pattern = Pattern::new(r"^[-*•] ");
/// A name between two constants, and nothing else.
static LISTED_BOUND: Pattern =
    Pattern::new(r"^[-*•] [$ ]*-?\d[\d^{}×$ ]*[≤<][^≤<]{1,20}[≤<][$ ]*\d[\d^{}×,$ ]*\.?$");

pub(super) struct Page {
    pub story: String,
    pub constraints: String,
    pub input: String,
    pub scoring: String,
    /// The section on the output, and the notes.
    pub afterword: String,
    /// Whether it was copied in a way that drops the marks of powers.
    pub is_flattened: bool,
    pub terms: Terms,
    pub samples: Vec<Sample>,
    /// Samples whose output runs on from their input.
    pub unparted_samples: Vec<String>,
}

impl Page {
    pub fn read(source: &str) -> Result<Self, Error> {
        let source = markdown::without_front_matter(source);
        let text = match html::is_document(source) {
            true => html::document(source),
            false => html::within_markdown(source),
        };
        let is_markup = text != source;
        let text = markdown::with_backtick_fences(visible::normalised(&text));
        let is_latex = latex::is_document(&text);
        let text = if is_latex { latex::expanded(&text) } else { text };
        let sections = sections(&text);
        let gather = |wanted: Section| {
            let parts = sections.iter().filter(|(section, _)| *section == wanted);
            parts.flat_map(|(_, lines)| lines.iter().copied()).collect::<Vec<_>>().join("\n")
        };
        let kinds = [
            Section::Story,
            Section::Constraints,
            Section::Input,
            Section::Output,
            Section::Scoring,
        ];
        let mut raw = kinds.map(gather);
        if raw[1].trim().is_empty() {
            [raw[0], raw[1]] = without_bounds(&raw[0]);
        }
        if is_latex {
            raw = raw.map(|source| latex::running_text(&source));
        }
        let (interaction, notes) = (gather(Section::Interaction), gather(Section::Notes));
        check_size(&raw, interaction.len() + notes.len())?;
        let prose = [&terms::without_limits(&raw[0]), &raw[1], &raw[2], &raw[3], &raw[4]];
        let plain = prose.map(|text| tex::plain(&markdown::unmarked(text)));
        let is_doubled = !raw[2].contains('$')
            && !raw[1].contains('$')
            && paste::is_doubled(&plain[1..3].join("\n"));
        let marks = ["\\", "^", "$"];
        let is_marked = |text: &String| marks.iter().any(|mark| text.contains(mark));
        let mut mended = plain.map(|text| paste::mend(&text, is_doubled));
        for length in given_lengths(&mended[2]) {
            let name = format!("len{}", length.trim_matches('|'));
            mended = mended.map(|text| text.replace(&length, &name));
        }
        let [story, constraints, input, output, scoring] = mended;
        // A setter may use TeX for the input, and paste the bounds without it.
        let bounds = if constraints.trim().is_empty() { &raw[2] } else { &raw[1] };
        let is_flattened =
            !is_markup && !is_marked(bounds) && !constraints.contains('^') && !input.contains('^');
        // AtCoder explains each sample below it, with no heading.
        let below = gather(Section::SampleOutput);
        let below: String = below.chars().take(MAX_INPUT_BYTES).collect();
        let remarks = format!("{notes}\n{below}");
        let samples = samples::collect(&sections);
        let mut terms = Terms::read(&raw[0], [&story, &input, &output], &remarks, &samples);
        terms.is_interactive |=
            sections.iter().any(|(section, _)| *section == Section::Interaction);
        Ok(Self {
            story,
            constraints,
            input,
            scoring,
            afterword: format!("{output}\n{}", tex::plain(&notes)),
            is_flattened,
            terms,
            samples,
            unparted_samples: samples::unparted(&sections),
        })
    }
}

/// Lengths such as `|s|` that the input gives as numbers of their own.
fn given_lengths(input: &str) -> Vec<String> {
    static GIVEN: Pattern = Pattern::new(r"(?:integer|number) \$(\|[a-zA-Z]\|)\$");
    GIVEN.captures_iter(input).map(|found| found[1].to_owned()).collect()
}

/// A story less its lists of bounds, and those lists: constraints may lack their heading.
fn without_bounds(story: &str) -> [String; 2] {
    let mut parts = [String::new(), String::new()];
    let lines: Vec<&str> = story.lines().collect();
    for run in lines.chunk_by(|a, b| LIST_ITEM.is_match(a) == LIST_ITEM.is_match(b)) {
        let bounds = run.iter().filter(|line| LISTED_BOUND.is_match(&tex::plain(line))).count();
        parts[usize::from(bounds > 1)].extend(run.iter().flat_map(|line| [line, "\n"]));
    }
    parts
}

fn check_size(prose: &[String], other_bytes: usize) -> Result<(), Error> {
    let (what, limit) =
        if prose.iter().map(String::len).sum::<usize>() + other_bytes > MAX_PROSE_BYTES {
            ("its text, without markup and samples, is", MAX_PROSE_BYTES)
        } else if prose[1].len() + prose[2].len() > MAX_INPUT_BYTES {
            ("its Input and Constraints sections are", MAX_INPUT_BYTES)
        } else {
            return Ok(());
        };
    Err(Error::new(format!("this is too large for a statement: {what} over {} KiB", limit >> 10))
        .with_hint("give the statement of one problem"))
}

fn heading(line: &str) -> Option<Section> {
    let line = line.trim();
    if line.len() > 48 {
        return None;
    }
    let bare = DECORATION.replace_all(line, "").to_lowercase();
    HEADINGS.iter().find(|(_, pattern)| pattern.is_match(&bare)).map(|(section, _)| *section)
}

fn sections(text: &str) -> Vec<(Section, Vec<&str>)> {
    use Section::*;
    let mut found: Vec<(Section, Vec<&str>)> = vec![(Story, Vec::new())];
    let (mut is_fenced, mut has_examples) = (false, false);
    let headings: Vec<Option<Section>> = text.lines().map(heading).collect();
    // Up to a heading that says "sample", a second "Input" is more of the statement.
    let first_sample = headings.iter().position(|own| *own == Some(SampleInput));
    let mut lines = text.lines().enumerate().peekable();
    while let Some((number, line)) = lines.next() {
        let fence = markdown::fence_label(line);
        let started = match fence {
            Some(label) if label.starts_with("input") => Some(SampleInput),
            Some(label) if label.starts_with("output") => Some(SampleOutput),
            Some(_) => None,
            // One block may hold both halves of a sample, each under its label.
            None if is_fenced => headings[number].filter(|own| {
                has_examples && matches!(own, Input | Output | SampleInput | SampleOutput)
            }),
            // Above a Codeforces statement, these words label the streams that it uses.
            _ if lines.peek().is_some_and(|(_, next)| terms::names_stream(next)) => None,
            _ => headings[number],
        };
        is_fenced ^= fence.is_some_and(|label| !label.contains("```"));
        let has_had = |wanted| found.iter().any(|(section, _)| *section == wanted);
        let is_sample = (has_examples || (has_had(Input) && has_had(Output)))
            && (first_sample < Some(number) || (has_examples && has_had(Input)));
        has_examples |= started == Some(Examples);
        let has_no_text = |lines: &[&str]| lines.iter().all(|line| line.trim().is_empty());
        let follows_bare_label =
            matches!(found.last(), Some((SampleInput, lines)) if has_no_text(lines));
        match started {
            Some(Input) if is_sample => found.push((SampleInput, Vec::new())),
            Some(Output) if follows_bare_label => {
                found.pop();
                found.push((SampleColumns, Vec::new()));
            }
            Some(Output) if is_sample => found.push((SampleOutput, Vec::new())),
            Some(section) => found.push((section, Vec::new())),
            None => {}
        }
        if let Some((_, own)) = found.last_mut().filter(|_| started.is_none() || fence.is_some()) {
            own.push(line);
        }
    }
    found
}
