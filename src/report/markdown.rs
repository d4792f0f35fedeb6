//! The report as GitHub's Markdown, for a job summary.

use super::{Exhibit, Report, Series};
use crate::base::text::{counted, grouped, printable};

/// GitHub drops a summary of over 1 MiB, so findings stop short of that.
const ROOM_FOR_FINDINGS: usize = 700 << 10;

pub(crate) fn write(report: &Report) -> String {
    let mut page = format!("# banrye: {}\n", inline(&report.headline));
    if !report.troubles.is_empty() {
        page += "\n## Trouble\n";
    }
    for trouble in &report.troubles {
        let (summary, detail) = trouble.describe();
        page += &format!("\n**Trouble:** {}\n", inline(&summary));
        if !detail.is_empty() {
            page += &fenced(detail);
        }
    }
    page += &runs(&report.runs);
    if !report.findings.is_empty() {
        page += "\n## Findings\n";
    }
    for (index, exhibit) in report.findings.iter().enumerate() {
        let section = finding(index + 1, exhibit);
        if page.len() + section.len() > ROOM_FOR_FINDINGS {
            let rest = counted((report.findings.len() - index) as u64, "more finding");
            page += &format!("\nThe HTML report has {rest}.\n");
            break;
        }
        page += &section;
    }
    let covered: String =
        report.runs.iter().filter(|series| series.has_coverage()).map(coverage).collect();
    if !covered.is_empty() {
        page += &format!("\n## What the cases covered\n\n{covered}");
    }
    page
}

fn runs(runs: &[Series]) -> String {
    let row = |cells: [String; 7]| format!("| {} |\n", cells.join(" | "));
    let rule =
        |column| if Series::NUMERIC_COLUMNS.contains(&column) { "--:" } else { "---" }.into();
    let mut table = "\n## What ran\n\n".to_owned();
    table += &row(Series::COLUMNS.map(String::from));
    table += &row(std::array::from_fn(rule));
    table.extend(runs.iter().map(|series| row(series.cells().map(|cell| inline(&cell)))));
    for series in runs {
        for warning in &series.warnings {
            table += &format!("\n**Warning:** {}: {}\n", inline(&series.label()), inline(warning));
        }
    }
    table
}

fn finding(number: usize, exhibit: &Exhibit) -> String {
    let mut section = format!("\n### {number}. {}\n", inline(&exhibit.title()));
    section += &format!("\n**Cause:** {}\n", inline(&exhibit.message));
    for (title, text) in &exhibit.evidence.texts {
        section += &format!("\n**{}**\n{}", inline(title), fenced(text));
    }
    if let Some(picture) = &exhibit.evidence.picture {
        section += &format!("\n**Why**\n{}", fenced(&picture.plain()));
    }
    section.push('\n');
    for (name, value) in &exhibit.evidence.facts {
        section += &format!("- {name}: {}\n", inline(value));
    }
    section + "\n**Replay**\n" + &fenced(&exhibit.replay)
}

fn coverage(series: &Series) -> String {
    let mut lines = series.reach();
    for (title, counts) in [("cases by items", series.sizes()), ("by shape", series.shapes())] {
        let counts: Vec<_> =
            counts.iter().map(|(name, count)| format!("{name} ({})", grouped(*count))).collect();
        lines.extend((!counts.is_empty()).then(|| format!("{title}: {}", counts.join(", "))));
    }
    format!("- **{}**: {}\n", inline(series.label().trim()), inline(&lines.join("; ")))
}

/// Text for the middle of a line or a table's cell. Entities, unlike backslashes, mean the same
/// to every renderer.
pub(super) fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '\n' | '\t' => escaped.push(' '),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '|' | '~' | '$' | '@' => escaped.push_str(&format!("&#{};", character as u32)),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A block whose fence is longer than any run of backticks in it.
pub(super) fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("\n{fence}text\n{}\n{fence}\n", printable(text).trim_end_matches('\n'))
}
