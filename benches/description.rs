//! CPU time and peak memory of `banrye gen`, which also prints, and of `banrye validate`.
//! Needs GNU time.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

/// Each case has a mix of its own, so one seed says little.
const SEEDS: u64 = 9;
const SIZES: [u64; 2] = [1_000_000, 10_000_000];

/// Descriptions of about `V` numbers.
const SHAPES: [(&str, &str); 8] = [
    ("array", "n: V..V\narray(n, -10^9..10^9)"),
    ("permutation", "n: V..V\npermutation(n)"),
    ("distinct array", "n: V..V\narray(n, 1..10^18, distinct)"),
    (
        "queries",
        "n: V/4..V/4, q: V/4..V/4\narray(n, 1..10^9)\n\
         repeat q { one of { 1, 1..n, 1..10^9; 2, l: 1..n, l..n } }",
    ),
    (
        "tests of 100",
        "t: V/100..V/100\nrepeat t { n: 1..V; array(n, 1..10^9) }\nrequire sum(n) <= V",
    ),
    ("distinct pairs", "n: V/2..V/2\nrepeat n { x: 1..10^9, y: 1..10^9 }\nrequire distinct(x, y)"),
    ("tree", "n: V/2..V/2\ntree(n)"),
    ("graph", "n: V/6..V/6, m: V/3..V/3\ngraph(n, m, 1..10^9, simple, connected)"),
];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!("| Input | `gen` | `validate` | Peak MB | Ten times the input: time, memory |");
    println!("|---|---|---|---|---|");
    for (name, description) in SHAPES {
        let [small, large] = SIZES.map(|size| typical_costs(folder.path(), description, size));
        let ([made, read], large) = (small?, together(large?));
        let small = together([made, read]);
        println!(
            "| {name} | {:.2} s | {:.2} s | {:.0} | {:.0}x, {:.0}x |",
            made.seconds,
            read.seconds,
            small.megabytes,
            large.seconds / small.seconds,
            large.megabytes / small.megabytes,
        );
    }
    Ok(())
}

fn together([made, read]: [Cost; 2]) -> Cost {
    Cost { seconds: made.seconds + read.seconds, megabytes: made.megabytes.max(read.megabytes) }
}

/// The median time and the most memory, of making an input and of reading it.
fn typical_costs(folder: &Path, description: &str, size: u64) -> Result<[Cost; 2], Box<dyn Error>> {
    let input = description.replace('V', &size.to_string());
    fs::write(folder.join("problem.toml"), format!("input = '''{input}'''"))?;
    let mut costs = [Vec::new(), Vec::new()];
    for seed in 0..SEEDS {
        let (seed, case) = (seed.to_string(), File::create(folder.join("case.txt"))?);
        let generate = ["gen", ".", "--size", "max", "--seed", &seed];
        costs[0].push(measure(folder, &generate, case.into())?);
        costs[1].push(measure(folder, &["validate", ".", "case.txt"], Stdio::null())?);
    }
    Ok(costs.map(|mut costs| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
        Cost { seconds: costs[costs.len() / 2].seconds, megabytes }
    }))
}

fn measure(folder: &Path, arguments: &[&str], stdout: Stdio) -> Result<Cost, Box<dyn Error>> {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%U %S %M", env!("CARGO_BIN_EXE_banrye")]).args(arguments);
    let output = command.current_dir(folder).stdout(stdout).output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    let figures = report.lines().last().unwrap_or_default().split(' ').flat_map(str::parse);
    match figures.collect::<Vec<f64>>()[..] {
        [user, system, kilobytes] if output.status.success() => {
            Ok(Cost { seconds: user + system, megabytes: kilobytes / 1024.0 })
        }
        _ => Err(report.into()),
    }
}
