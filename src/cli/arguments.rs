//! The commands' flags.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::defining::{Checking, Making};
use crate::engine::limits::MEGABYTE;
use crate::engine::search::Shard;
use crate::engine::search::schedule::Size;
use crate::host::units::parse_memory;
use crate::host::units::parse_time;

#[derive(Args)]
pub(super) struct StressArguments {
    /// A built-in's name or number, a folder with a problem.toml, or a Kattis or Polygon package
    pub problem: PathBuf,
    /// A source file, an executable, `fast` (the default), `naive` or `mutant:NAME`; several are
    /// tried on the same cases
    #[arg(value_name = "SOLUTION", conflicts_with = "cmd")]
    pub solutions: Vec<PathBuf>,
    /// A package's own solutions: the accepted ones must agree, and the wrong ones must fall
    #[arg(long, conflicts_with_all = ["solutions", "cmd"])]
    pub all: bool,
    /// Write a few tests that fail the wrong solutions which the package's tests let through
    #[arg(long, value_name = "DIR")]
    pub export_tests: Option<PathBuf>,
    /// Where the regression inputs that run first for `fast` are
    #[arg(long, value_name = "DIR", default_value = "corpora")]
    pub corpora: PathBuf,
    /// The program whose answers are right, in place of the folder's
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<PathBuf>,
    #[command(flatten)]
    pub making: Making,
    #[command(flatten)]
    pub checking: Checking,
    #[command(flatten)]
    pub searching: Searching,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub judging: Judging,
    #[command(flatten)]
    pub table: super::scorecard::TableFiles,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("cases-from").args(["generator", "input"]).multiple(true).required(true))]
pub(super) struct DiffArguments {
    /// The solution, unless --cmd gives it, then the reference
    #[arg(value_name = "PROGRAM", required = true)]
    pub programs: Vec<PathBuf>,
    #[command(flatten)]
    pub making: Making,
    #[command(flatten)]
    pub checking: Checking,
    #[command(flatten)]
    pub searching: Searching,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct ShrinkArguments {
    /// PROBLEM (unless --problem gives it), SOLUTION (unless --cmd does), then FILE: text, a fuzz
    /// artifact, a folder of either, or - for standard input
    #[arg(value_name = "WORD", required = true)]
    pub words: Vec<PathBuf>,
    /// The program whose answers are right, in place of the folder's
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<PathBuf>,
    #[command(flatten)]
    pub making: Making,
    #[command(flatten)]
    pub checking: Checking,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct ReplayArguments {
    /// Findings, input files, fuzz artifacts, or folders of any of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Run this instead of a finding's own solution, or of `fast`
    #[arg(long, conflicts_with = "cmd")]
    pub solution: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct GenArguments {
    /// A built-in's name or number, or a folder with a problem.toml
    pub problem: PathBuf,
    /// [default: random, and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The case's index
    #[arg(long, value_name = "I", default_value_t = 0)]
    pub case: u64,
    /// As given to `stress`
    #[arg(long, value_parser = super::choices::size(), default_value = "mixed")]
    pub size: Size,
    #[command(flatten)]
    pub building: Building,
}

#[derive(Args)]
pub(super) struct InputArguments {
    /// A built-in's name or number, or a folder with a problem.toml
    pub problem: PathBuf,
    /// [default: standard input]
    pub file: Option<PathBuf>,
    /// Take the file for a fuzz artifact, whatever its name
    #[arg(long)]
    pub artifact: bool,
    #[command(flatten)]
    pub building: Building,
}

#[derive(Args)]
pub(super) struct SolveArguments {
    /// Use the naive solver
    #[arg(long)]
    pub naive: bool,
    /// For timeweaver, the message length to announce [default: 62]
    #[arg(long, value_name = "L")]
    pub bits: Option<u32>,
    #[command(flatten)]
    pub input: InputArguments,
}

#[derive(Args)]
pub(super) struct PromoteArguments {
    /// The finding's folder
    pub finding: PathBuf,
    /// The new files' name, less `.in` and `.ans` [default: the finding's]
    #[arg(long)]
    pub name: Option<String>,
    /// Where a built-in's regression inputs are; your own problem keeps its own
    #[arg(long, value_name = "DIR", default_value = "corpora")]
    pub corpora: PathBuf,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct Searching {
    /// Chooses the cases [default: random, and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Search for this long [default: 10s, and up to 50s more for a run at the limits and enough answers]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Search this many cases, counted over all shards
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// How large the cases are
    #[arg(long, value_parser = super::choices::size(), default_value = "mixed")]
    pub size: Size,
    /// Go on after a finding, and keep one for each distinct failure
    #[arg(long)]
    pub keep_going: bool,
    /// Only the cases whose index is I mod N, from 0
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,
    /// Spend the budget on the slowest input, and save it even if it is within the limit
    #[arg(long)]
    pub slowest: bool,
    /// Where the search keeps the inputs that it learnt from, between runs
    #[arg(long, value_name = "DIR")]
    pub learnt: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Findings")]
pub(super) struct Saving {
    /// Where findings and the run's record go
    #[arg(long, value_name = "DIR", default_value = "findings")]
    pub out: PathBuf,
    /// The most runs that one shrink may take [default: 20000]
    #[arg(long, value_name = "N")]
    pub shrink_runs: Option<u64>,
    /// The longest that one shrink may take [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub shrink_time: Option<Duration>,
}

#[derive(Args)]
#[command(next_help_heading = "Input files")]
pub(super) struct Reading {
    /// Take files for fuzz artifacts, whatever their names
    #[arg(long)]
    pub artifact: bool,
    /// The problem, where the path does not name it
    #[arg(long = "problem", value_name = "PROBLEM")]
    pub named_problem: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Judging {
    /// The solution as a command, such as "pypy3 sol.py"; no shell runs it
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
    /// Runs at once [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The exact CPU time allowed [default: the problem's, stretched if its judge does that]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// The exact memory allowed [default: likewise]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
    /// The size of the solution's stack [default: the memory limit, up to 512MB]
    #[arg(long, value_name = "SIZE", value_parser = parse_stack)]
    pub stack_limit: Option<u64>,
    /// Judge a C or C++ solution by its ASan and UBSan build alone
    #[arg(long)]
    pub sanitize: bool,
    /// Do not look for undefined behaviour in C and C++
    #[arg(long, conflicts_with = "sanitize")]
    pub no_sanitize: bool,
    /// Print one JSON object; all else goes to standard error
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub building: Building,
}

#[derive(Args)]
#[command(
    next_help_heading = "Languages (these override banrye.toml; LANG defaults to the solution's)"
)]
pub(super) struct Building {
    /// Such as cpp=clang++
    #[arg(long, value_name = "[LANG=]PROGRAM")]
    pub compiler: Vec<String>,
    /// Such as python=pypy3
    #[arg(long, value_name = "[LANG=]PROGRAM")]
    pub interpreter: Vec<String>,
    /// For the compiler, or for an interpreter that has none, such as cpp="-std=c++17 -O0"
    #[arg(long, value_name = "[LANG=]FLAGS", allow_hyphen_values = true)]
    pub flags: Vec<String>,
    /// A folder of C and C++ headers, such as testlib.h
    #[arg(long, short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// Start every program afresh for every run
    #[arg(long)]
    pub cold: bool,
}

fn parse_stack(text: &str) -> Result<u64, String> {
    let bytes = parse_memory(text)?;
    let is_usable = (MEGABYTE..=64 * 1024 * MEGABYTE).contains(&bytes);
    is_usable.then_some(bytes).ok_or_else(|| "a stack is from 1MB to 64GB".to_owned())
}

pub(super) fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.parse().ok()?, count.parse::<u32>().ok()?.into())));
    match numbers {
        Some((index, count)) if index < count => Ok(Shard { index, count }),
        _ => Err("a shard is I/N, with I from 0 to N - 1".to_owned()),
    }
}
