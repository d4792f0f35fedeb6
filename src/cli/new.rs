//! `banrye new`.

use std::path::{Path, PathBuf};

use super::{Status, console};
use crate::Error;
use crate::base::{disk, text};

const FILES: [(&str, &str); 5] = [
    ("brute.py", include_str!("template/brute.py")),
    ("solution.py", include_str!("template/solution.py")),
    ("sample-1.in", "4\n2 -5 3 4\n"),
    ("sample-1.out", "7\n"),
    ("problem.toml", include_str!("template/problem.toml")),
];

#[derive(clap::Args)]
pub(super) struct Arguments {
    dir: PathBuf,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Error> {
    let folder = arguments.dir.as_path();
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
    // A bare name could be taken for a built-in's.
    let folder = if folder.components().count() == 1 {
        Path::new(".").join(folder)
    } else {
        folder.to_owned()
    };
    let word = |path: &Path| text::shell_word(&path.to_string_lossy());
    let (problem, solution) = (word(&folder), word(&folder.join("solution.py")));
    let advice = format!(
        "Wrote a problem whose solution.py has a bug. See it caught:\n\n  banrye stress {problem} {solution}\n\n\
         Then edit problem.toml, brute.py and the sample to match your own problem.\n"
    );
    console::tell(false, &text::printable(&advice));
    Ok(Status::Clean)
}
