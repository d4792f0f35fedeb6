//! The commands that judge nothing: `gen`, `solve`, `validate`, `list` and `export`.

use std::io::{BufReader, Write};
use std::path::Path;

use serde_json::json;

use super::arguments::{Building, GenArguments, InputArguments, SolveArguments};
use super::resolve::{self, with_task};
use super::{console, inputs, stress};
use crate::campaign::ProblemSpec;
use crate::engine::schedule;
use crate::findings::FORMAT;
use crate::problems::registry::{BuiltIn, with_built_in};
use crate::program::Settings;
use crate::task::{Solve, Task};
use crate::{Error, Problem};

/// A built-in runs no program here, so it has no use for `banrye.toml`.
fn open(name: &Path, building: &Building) -> Result<(ProblemSpec, Settings), Error> {
    let problem = resolve::problem(name)?;
    let settings = if matches!(problem, ProblemSpec::BuiltIn(_)) {
        Settings::default()
    } else {
        building.settings(None)?
    };
    Ok((problem, Settings { cold: true, ..settings }))
}

pub(super) fn generate(arguments: &GenArguments) -> Result<(), Error> {
    let (problem, settings) = open(&arguments.problem, &arguments.building)?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = stress::random_seed();
        console::log(&format!("seed {seed}"));
        seed
    });
    with_task!(&problem, &settings, task => console::print(&task.print(&schedule::case(task, arguments.size, seed, arguments.case)?)))
}

pub(super) fn solve(arguments: &SolveArguments) -> Result<(), Error> {
    let InputArguments { problem, file, artifact, building } = &arguments.input;
    let (problem, settings) = open(problem, building)?;
    let (how, file) = (Solve { naive: arguments.naive, bits: arguments.bits }, file.as_deref());
    let output = &mut std::io::BufWriter::new(console::Stdout);
    with_task!(&problem, &settings, task => {
        if *artifact || file.is_some_and(inputs::has_artifact_name) {
            task.solve(how, &mut task.print(&inputs::read(task, file, true)?).as_bytes(), output)
        } else {
            task.solve(how, &mut BufReader::new(inputs::open(file)?), output)
        }
    })
    .map_err(|error| {
        if error.position().is_some() { error.in_file(inputs::name(file).display()) } else { error }
    })?;
    output.flush().map_err(|cause| Error::new(format!("cannot write the answer: {cause}")))
}

pub(super) fn validate(arguments: &InputArguments) -> Result<(), Error> {
    let (problem, settings) = open(&arguments.problem, &arguments.building)?;
    let size = with_task!(&problem, &settings, task => {
        task.describe_size(&inputs::read(task, arguments.file.as_deref(), arguments.artifact)?)
    });
    console::print(&format!("valid: {size}\n"))
}

pub(super) fn list(as_json: bool) -> Result<(), Error> {
    let problems = BuiltIn::PROBLEMS
        .map(|built_in| (built_in.names(), with_built_in!(built_in, task => task.mutants())));
    if as_json {
        let problems = problems.map(
            |(names, mutants)| json!({"name": names[0], "aliases": names[1..], "mutants": mutants}),
        );
        return console::print(&format!("{}\n", json!({"format": FORMAT, "problems": problems})));
    }
    let mut listing = String::new();
    for (names, mutants) in problems {
        listing += &format!("{}\n", names.join(", or "));
        listing.extend(mutants.iter().map(|name| format!("  mutant:{name}\n")));
    }
    console::print(&listing)
}

pub(super) fn export(name: &Path) -> Result<(), Error> {
    let source = match resolve::problem(name)? {
        ProblemSpec::BuiltIn(built_in) => with_built_in!(built_in, task => task.export()),
        ProblemSpec::Folder(_) | ProblemSpec::Diff(_) => None,
    };
    console::print(&source.ok_or_else(|| {
        Error::new(format!(
            "{} has no fast solver to export; the built-in problems do",
            name.display()
        ))
    })?)
}
