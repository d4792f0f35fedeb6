//! The `banrye` command, less the strategies that `WITHOUT` lists.

#[path = "../../src/campaign/mod.rs"]
mod campaign;
#[path = "../../src/cli/mod.rs"]
mod cli;
#[path = "../../src/findings/mod.rs"]
mod findings;
#[path = "../../src/host/mod.rs"]
mod host;
#[path = "../../src/intake/mod.rs"]
mod intake;
#[path = "../../src/judging/mod.rs"]
mod judging;
#[path = "../../src/night/mod.rs"]
mod night;
#[path = "../../src/package/mod.rs"]
mod package;
#[path = "../../src/program/mod.rs"]
mod program;
#[path = "../../src/report/mod.rs"]
mod report;

use banrye::{
    Complexity, Error, Problem, Scale, Shrinker, base, builtin, description, engine, statement,
};

#[expect(clippy::disallowed_methods, reason = "this setting is the benchmark's own")]
fn main() -> std::process::ExitCode {
    let without = std::env::var("WITHOUT").unwrap_or_default();
    cli::main(|strategy| without.split(',').all(|left_out| left_out != strategy))
}
