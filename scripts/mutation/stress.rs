//! Has `banrye stress` judge the program of main.rs.

use std::process::Command;

fn assert_passes(problem: &str, cases: &str) {
    let solution = format!("'{}' {problem}", env!("CARGO_BIN_EXE_solvers"));
    let findings = concat!(env!("CARGO_TARGET_TMPDIR"), "/findings");
    let _ = std::fs::remove_dir_all(findings);
    let mut banrye = Command::new(std::env::var_os("BANRYE").unwrap());
    banrye.args(["stress", problem, "--cmd", &solution, "--cases", cases, "--out", findings]);
    banrye.args("--seed 1 --jobs 1 --shrink-runs 0 --time-limit 1s".split(' '));
    assert!(banrye.status().unwrap().success());
}

#[test]
fn chessboard() {
    assert_passes("chessboard-k", "300");
}

#[test]
fn elements() {
    assert_passes("elements", "300");
}

#[test]
fn timeweaver() {
    assert_passes("timeweaver", "3");
}
