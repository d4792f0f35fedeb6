//! The cargo-fuzz targets, driven as a maintainer would. They need cargo-fuzz, which
//! scripts/test.sh installs before it runs these.

mod common;

use std::process::Command;

use common::{Desk, Ran, checkout};

const TARGETS: [&str; 6] =
    ["chessboard", "chessboard-k", "elements", "timeweaver", "parse", "description"];

/// `words` follow `cargo fuzz`. No sanitizer is used, so stable Rust is enough.
fn cargo_fuzz(subcommand: &str, words: &[&str], mutant: &str) -> Ran {
    let mut command = Command::new("cargo");
    command.args(["fuzz", subcommand, "-s", "none"]).args(words).current_dir(checkout(""));
    command.env("BANRYE_MUTANT", mutant).env("RUST_BACKTRACE", "0");
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

fn changes() -> Vec<u8> {
    Command::new("git")
        .args(["status", "--porcelain"])
        .current_dir(checkout(""))
        .output()
        .unwrap()
        .stdout
}

#[test]
#[ignore = "needs cargo-fuzz"]
fn every_target_starts_from_its_seeds_and_leaves_the_checkout_clean() {
    let before = changes();
    for target in TARGETS {
        let ran = cargo_fuzz("run", &[target, "--", "-runs=1000", "-seed=1"], "").exits(0);
        ran.says("seed corpus: files:").says("DONE");
        for seed in std::fs::read_dir(checkout(&format!("corpora/fuzz/{target}"))).unwrap() {
            let copy = format!("fuzz/corpus/{target}/{}", seed.unwrap().file_name().display());
            assert!(std::fs::exists(checkout(&copy)).unwrap(), "{copy}");
        }
    }
    assert_eq!(changes(), before);
}

#[test]
#[ignore = "needs cargo-fuzz"]
fn an_easy_mutant_stops_its_target_and_the_artifact_becomes_a_finding() {
    let problems = Desk::new().run("list --json").json();
    for problem in problems["problems"].as_array().unwrap() {
        let (target, mutant) =
            (problem["name"].as_str().unwrap(), problem["mutants"][0].as_str().unwrap());
        let desk = Desk::new();
        let path = |name: &str| desk.path(name).to_str().unwrap().to_owned();
        std::fs::create_dir(path("empty")).unwrap();
        let artifact = path("crash-1");
        let exact_path = format!("-exact_artifact_path={artifact}");
        let ran = cargo_fuzz(
            "run",
            &[target, &path("empty"), "--", "-runs=200000", "-seed=1", &exact_path],
            mutant,
        )
        .exits(1);

        let shown = cargo_fuzz("fmt", &[target, &artifact], "").exits(0).stderr;
        let input = shown.split_once("Debug`:").unwrap().1.trim();
        ran.says(&format!("on this input:\n{}", input.lines().next().unwrap()));
        desk.run_with_input(&format!("validate {target}"), input).exits(0);

        desk.run(&format!("replay crash-1 --problem {target}")).exits(0);
        desk.run(&format!("replay crash-1 --problem {target} --solution mutant:{mutant}")).exits(1);
        let found = desk.find(&format!("shrink {target} mutant:{mutant} crash-1"));
        desk.run(&format!("replay {}", found.path)).exits(1);

        // Padding gives tmin something to take away.
        let padded = [std::fs::read(&artifact).unwrap(), vec![0; 64]].concat();
        desk.write("crash-2", &padded);
        if desk.run(&format!("replay crash-2 --problem {target} --solution mutant:{mutant}")).code
            == Some(1)
        {
            let smaller = format!("-exact_artifact_path={}", path("crash-3"));
            cargo_fuzz("tmin", &[target, &path("crash-2"), "--", &smaller], mutant).exits(0);
            assert!(std::fs::read(path("crash-3")).unwrap().len() < padded.len());
        } else {
            cargo_fuzz("tmin", &[target, &artifact], mutant).exits(0);
        }
    }
}
