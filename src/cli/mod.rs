//! The command line: arguments and rendering. It holds no policy, and may use every other folder.

mod arguments;
mod choices;
mod commands;
mod console;
mod defining;
mod flags;
mod listen;
mod new;
mod night;
mod plain_commands;
mod progress;
mod render;
mod replay;
mod report;
mod scorecard;
mod shrink;
mod stress;
mod summary;
mod table;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::commands::{Cli, Command};
use crate::Error;
use crate::base::interrupt;
use crate::engine::search::strategies::table::Family;
use crate::findings::{FORMAT, RunRecord, RunState};
use crate::program::System;

/// The exit codes of the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Clean = 0,
    Found = 1,
    CouldNotRun = 2,
    Interrupted = interrupt::EXIT_CODE as isize,
}

/// Runs the command that the process's arguments name. `stress` has only the strategies that are wanted,
/// which is for the benchmark to choose.
pub(crate) fn main(is_wanted: impl Fn(&str) -> bool + Sync) -> ExitCode {
    System::enter(|| run(&is_wanted))
}

fn run(is_wanted: &dyn Fn(&str) -> bool) -> ExitCode {
    let command = Cli::parse().command;
    let wants_json = command.wants_json();
    let is_wanted = |family: &Family| is_wanted(&format!("{family:?}").to_lowercase());
    let families = Family::ALL.into_iter().filter(is_wanted).collect::<Vec<_>>().leak();
    let status = dispatch(command, families).unwrap_or_else(|error| {
        // Whatever an interrupt broke off is not the news.
        let (status, message) = if interrupt::is_requested() {
            (Status::Interrupted, "interrupted".to_owned())
        } else {
            (Status::CouldNotRun, error.to_string())
        };
        console::error(&message);
        if wants_json {
            let _ = console::print(&format!(
                "{}\n",
                serde_json::json!({"format": FORMAT, "error": message})
            ));
        }
        status
    });
    ExitCode::from(status as u8)
}

fn dispatch(command: Command, families: &'static [Family]) -> Result<Status, Error> {
    if matches!(
        command,
        Command::Stress(_)
            | Command::Test(_)
            | Command::Diff(_)
            | Command::Shrink(_)
            | Command::Replay(_)
    ) {
        System::listen_for_interrupts()
            .map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))?;
    }
    match command {
        Command::Stress(arguments) => return stress::stress(&arguments, families),
        Command::Diff(arguments) => return stress::diff(&arguments),
        Command::Test(arguments) => return test::run(&arguments),
        Command::Shrink(arguments) => return shrink::run(&arguments),
        Command::Replay(arguments) => return replay::run(&arguments),
        Command::Report(arguments) => return report::run(&arguments),
        Command::Gen(arguments) => plain_commands::generate(&arguments),
        Command::Solve(arguments) => plain_commands::solve(&arguments),
        Command::Validate(arguments) => plain_commands::validate(&arguments),
        Command::Read { problem, file } => plain_commands::read(&problem, &file),
        Command::List { json } => plain_commands::list(json),
        Command::Export { problem } => plain_commands::export(&problem),
        Command::New(arguments) => return new::run(&arguments),
        Command::Listen(arguments) => return listen::run(&arguments),
        Command::Night(arguments) => return night::run(&arguments),
        Command::Promote(arguments) => plain_commands::promote(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
            console::print(&String::from_utf8_lossy(&script))
        }
    }
    .map(|()| Status::Clean)
}

/// Prints the end of a run, and gives its exit code.
fn conclude(record: &RunRecord, json: bool) -> Result<Status, Error> {
    for warning in &record.warnings {
        console::warning(warning);
    }
    match &record.error {
        Some(error) if record.state != RunState::Interrupted => console::error(error),
        _ => console::tell(json, &summary::render(record)),
    }
    if json {
        console::print(&record.to_json())?;
    }
    Ok(match record.state {
        RunState::Interrupted => Status::Interrupted,
        RunState::Failed | RunState::Unfinished => Status::CouldNotRun,
        RunState::Finished if record.findings.is_empty() => Status::Clean,
        RunState::Finished => Status::Found,
    })
}
