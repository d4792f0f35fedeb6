//! `banrye new`.

use std::path::{Component, Path, PathBuf};

use super::{Status, console};
use crate::Error;
use crate::base::text;
use crate::host::disk;
use crate::host::terminal;
use crate::intake::{self, Filed};
use crate::judging::MANIFEST;
use crate::statement::Draft;

const FILES: [(&str, &str); 5] = [
    ("brute.py", include_str!("template/brute.py")),
    ("solution.py", include_str!("template/solution.py")),
    ("sample-1.in", "4\n2 -5 3 4\n"),
    ("sample-1.out", "7\n"),
    ("problem.toml", include_str!("template/problem.toml")),
];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder to write
    dir: PathBuf,
    /// Draft the folder from this statement: copied text, Markdown or HTML; `-` is standard input
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A right solution, such as a brute force, for the draft to name as its reference
    #[arg(long, value_name = "PROGRAM", requires = "statement")]
    reference: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Error> {
    let Some(statement) = &arguments.statement else { return write_example(&arguments.dir) };
    let filed = intake::from_statement(&arguments.dir, statement, arguments.reference.as_deref())?;
    console::tell(false, &text::printable(&describe(&filed, arguments)));
    for (sample, why) in &filed.draft.refused {
        console::warning(&format!(
            "the draft refuses {}: {why}",
            filed.sample_files[*sample].display()
        ));
    }
    Ok(Status::Clean)
}

fn describe(
    Filed { draft, keeps_old_input, skeleton, .. }: &Filed,
    arguments: &Arguments,
) -> String {
    let samples = text::counted(
        draft.samples.len() as u64,
        if draft.terms.is_interactive { "sample dialogue" } else { "sample" },
    );
    let mut told = format!("Wrote {} with {samples}.\n", arguments.dir.join(MANIFEST).display());
    told += &settings(draft);
    if !draft.input.is_empty() {
        told += "\n";
        told.extend(draft.input.lines().map(|line| format!("  {line}\n")));
        told += "\n";
    }
    told += &unconfirmed(draft);
    if *keeps_old_input {
        told += "The `input` that you wrote is kept as a comment at the end of the file.\n";
    }
    let command = format!("banrye stress {} SOLUTION", path_word(&arguments.dir));
    told += &match skeleton {
        Some(path) => format!("Next: fill in {}, and run: {command}\n", path.display()),
        None => format!("Next: {command}\n"),
    };
    told
}

pub(super) fn settings(draft: &Draft) -> String {
    let line = |(key, value)| format!("  {key} = {value}\n");
    intake::settings(&draft.terms).into_iter().map(line).collect()
}

pub(super) fn unconfirmed(draft: &Draft) -> String {
    if draft.doubts.is_empty() {
        return String::new();
    }
    let entries: String = draft
        .unconfirmed()
        .iter()
        .map(|entry| format!("  - {}\n", text::printable(entry)))
        .collect();
    format!(
        "These are unconfirmed, so a counterexample may be invalid until you check them:\n{entries}"
    )
}

/// A path as a word of a command. A bare name could be taken for a built-in's, or for a flag.
pub(super) fn path_word(path: &Path) -> String {
    let is_bare = matches!(path.components().next(), Some(Component::Normal(_)));
    terminal::shell_word(&Path::new(if is_bare { "." } else { "" }).join(path).to_string_lossy())
}

fn write_example(folder: &Path) -> Result<Status, Error> {
    if let Some(taken) = FILES
        .iter()
        .rev()
        .map(|(name, _)| folder.join(name))
        .find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Error::new(format!(
            "{} exists already, so nothing was written",
            taken.display()
        )));
    }
    for (name, content) in FILES {
        disk::replace(&folder.join(name), content.as_bytes())?;
    }
    let (problem, solution) = (path_word(folder), path_word(&folder.join("solution.py")));
    let advice = format!(
        "Wrote a problem whose solution.py has a bug. See it caught:\n\n  banrye stress {problem} {solution}\n\n\
         Then edit problem.toml, brute.py and the sample to match your own problem.\n"
    );
    console::tell(false, &text::printable(&advice));
    Ok(Status::Clean)
}
