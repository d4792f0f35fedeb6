//! The `banrye` command: the layers that run other people's programs, on top of the library's.

mod campaign;
mod cli;
mod findings;
mod host;
mod intake;
mod judging;
mod night;
mod package;
mod program;
mod report;

use banrye::{
    Complexity, Error, Problem, Scale, Shrinker, base, builtin, description, engine, statement,
};

fn main() -> std::process::ExitCode {
    cli::main(|_| true)
}
