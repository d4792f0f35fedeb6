//! The samples of a statement, less the explanations that follow them.

use super::{Section, markdown};
use crate::statement::Sample;
use crate::statement::pattern::Pattern;

static PROSE: Pattern = Pattern::new(
    r"(?i)\b(?:the|is|are|we|you|for|of|in|and|so|if|it|that|can|be|has) [a-z(]|^[A-Z][a-z]+:|
    (?-i)^[A-Z][a-z]*,?(?: [a-z']+,?){2}|^[A-Z][a-z]+(?: [a-z]+)*, ?$|[a-z]{2}[.:]$|
    [≤≥×−…\u200b\x{1d400}-\x{1d7ff}]|[가-힣] [가-힣]",
);

static WORDS: Pattern = Pattern::new(r"[a-z]{2} [a-z]{2,} [a-z]|[a-z]{3}, |\w=\w");

pub(super) fn collect(sections: &[(Section, Vec<&str>)]) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for (section, lines) in sections {
        if *section == Section::SampleInput {
            samples.push(Sample { input: content(lines, false), output: None });
        }
        if *section == Section::SampleColumns {
            samples.extend(columns(lines));
        }
        // An output that no input is waiting for belongs to an explanation.
        let waiting = samples.iter_mut().find(|sample| sample.output.is_none());
        if let Some(sample) = waiting.filter(|_| *section == Section::SampleOutput) {
            sample.output = Some(content(lines, true));
        }
    }
    samples.retain(|sample| !sample.input.is_empty());
    samples
}

/// The lines of each table of two columns in which nothing shows where the input ends.
pub(super) fn unparted(sections: &[(Section, Vec<&str>)]) -> Vec<String> {
    let tables = sections.iter().filter(|(section, _)| *section == Section::SampleColumns);
    let bare = tables.filter(|(_, lines)| !lines.iter().any(is_fence));
    bare.map(|(_, lines)| content(lines, false)).collect()
}

fn is_fence(line: &&str) -> bool {
    markdown::fence_label(line).is_some()
}

fn columns(lines: &[&str]) -> Option<Sample> {
    let (second, _) = lines.iter().enumerate().filter(|(_, line)| is_fence(line)).nth(2)?;
    let (input, output) = lines.split_at(second);
    Some(Sample { input: content(input, false), output: Some(content(output, true)) })
}

fn is_blank(line: &&str) -> bool {
    matches!(line.trim(), "" | "Copy" | "복사")
}

fn is_in_indented_block(line: &&str) -> bool {
    line.trim().is_empty() || line.starts_with("    ")
}

/// A section from its first line of text. A rule counts as one only beside a marked block, since a
/// row of a grid may look the same.
fn without_rules<'l>(lines: &'l [&'l str]) -> &'l [&'l str] {
    let starts_block = |line: &&str| is_fence(line) || line.starts_with("    ");
    let first = lines.iter().position(|line| !is_blank(line) && !markdown::is_rule(line));
    let Some(first) = first.filter(|&first| starts_block(&lines[first])) else {
        return &lines[lines.iter().take_while(|line| is_blank(line)).count()..];
    };
    let lines = &lines[first..];
    let end = lines.iter().take_while(|line| is_in_indented_block(line)).count();
    let is_ruled_off = end > 0 && lines[end - 1].trim().is_empty();
    match lines.get(end) {
        Some(line) if is_ruled_off && markdown::is_rule(line) => &lines[..end],
        _ => lines,
    }
}

fn content(lines: &[&str], may_be_explained: bool) -> String {
    let lines = without_rules(lines);
    let lines = match lines.split_first() {
        Some((first, rest)) if is_fence(first) => rest.split(is_fence).next().unwrap_or(rest),
        // The block began above its label.
        Some(_) if lines.iter().any(is_fence) => lines.split(is_fence).next().unwrap_or(lines),
        // An answer that is itself a sentence ends at the first blank line.
        Some((first, _)) if may_be_explained && PROSE.is_match(first) => {
            lines.split(is_blank).next().unwrap_or(lines)
        }
        Some(_) if may_be_explained => &lines[..explanation_start(lines)],
        _ => lines,
    };
    // Markdown also marks a block by indenting it.
    let is_indented = lines.iter().all(is_in_indented_block);
    let trim = |line: &&str| {
        let line = line.strip_prefix("    ").filter(|_| is_indented).unwrap_or(line);
        // Pages that were turned into Markdown keep these inside their blocks.
        let leftovers = [("<br>", ""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
        leftovers
            .into_iter()
            .fold(line.trim_end().to_owned(), |line, (left, meant)| line.replace(left, meant))
    };
    match lines.iter().map(trim).collect::<Vec<_>>().join("\n").trim_matches('\n') {
        "" => String::new(),
        text => format!("{text}\n"),
    }
}

fn explanation_start(lines: &[&str]) -> usize {
    let is_unlike_first = |line: &str| {
        let differs = |sign: &dyn Fn(&str) -> bool| sign(line) && !sign(lines[0]);
        differs(&|line| WORDS.is_match(line))
            || differs(&|line| line.ends_with(' ') && line.contains(char::is_alphabetic))
    };
    let Some(prose) = lines.iter().position(|line| PROSE.is_match(line) || is_unlike_first(line))
    else {
        return lines.len();
    };
    // An explanation may open with a formula whose first copy has a line for each symbol.
    let is_copy = |start: &usize| {
        let opening = lines[*start..prose].concat();
        !opening.is_empty()
            && lines[prose..]
                .iter()
                .take(12)
                .flat_map(|line| line.split_whitespace())
                .collect::<String>()
                .starts_with(&opening)
    };
    let copy = (prose.saturating_sub(12).max(1)..prose).find(is_copy);
    let paragraph = lines[..prose].iter().rposition(|line| line.is_empty());
    paragraph.or(copy).unwrap_or(prose)
}
