//! Failures that need a large input of a special form.

use std::process::Command;

use crate::common::{Desk, checkout};

#[test]
fn a_long_finding_has_its_pattern_and_a_script_that_prints_it() {
    let desk = Desk::with(&[
        ("sol.py", "print(min(700, len(set(input().split()))))\n"),
        ("ref.py", "print(len(set(input().split())))\n"),
    ]);
    let found = desk.find(
        "diff sol.py ref.py --input 'a: array(701, 1..701)' --seed 1 --time 5m --shrink-runs 60",
    );
    found.ran.says("pattern a = ").says("generator.py prints the input");
    assert!(found.record["pattern"].as_str().unwrap().len() < 200);
    let script = desk.path(format!("{}/generator.py", found.path));
    assert_eq!(
        Command::new("python3").arg(script).output().unwrap().stdout,
        found.input.as_bytes()
    );
}

#[test]
#[ignore = "slow tier"]
fn slow_inputs_that_no_shape_has_are_found() {
    for (name, extension) in [
        ("closest-pair", "cpp"),
        ("longest-rise", "cpp"),
        ("lookup", "cpp"),
        // The kinds of query and their fields must fit one another.
        ("both-ends", "cpp"),
        ("running-mex", "cpp"),
        // The time goes in the runtime's own loops.
        ("erase-word", "py"),
        ("stack-maximum", "py"),
    ] {
        let problem = checkout(&format!("benches/large/tuning/{name}"));
        let flags = "--seed 1 -j1 --time 5m --shrink-runs 0";
        let found =
            Desk::new().find(&format!("stress '{problem}' '{problem}/wrong.{extension}' {flags}"));
        assert_eq!(found.verdict, "time-limit", "{name}");
    }
}

#[test]
#[ignore = "slow tier"]
fn answers_are_compared_on_the_large_inputs_that_the_reference_is_quick_on() {
    // Only equal values are quick to count so.
    let counting = "input()\nseen = []\nfor value in (a := input().split()):\n    \
                    if value not in seen: seen.append(value)\n";
    let desk = Desk::with(&[
        ("sol.py", "input()\na = input().split()\nprint(len(set(a)), len(a) % 2**18)\n"),
        ("ref.py", &format!("{counting}print(len(seen), len(a))\n")),
    ]);
    let input = "--input 'n: 1..400000; array(n, 1..10^9)'";
    let found =
        desk.find(&format!("diff sol.py ref.py {input} --seed 1 -j1 --time 1m --shrink-runs 0"));
    assert_eq!(found.verdict, "wrong-answer");
}

#[test]
#[ignore = "slow tier"]
fn extremes_of_several_kinds_meet_in_one_input() {
    let program = |flaw: &str| {
        format!(
            "import math, time\nn, p, q = map(int, input().split())\n\
             print(n * p // max(1, math.gcd(p, q)) {flaw})\n"
        )
    };
    let slow = program("if not time.sleep(n / 10**6) else 0");
    let flawed = program("if n * p // max(1, math.gcd(p, q)) > -19 * 10**12 else 0");
    let desk = Desk::with(&[("sol.py", &flawed), ("ref.py", &slow)]);
    let input = "--input 'n: 1..200000, -10^8..10^8, -10^8..10^8'";
    let found =
        desk.find(&format!("diff sol.py ref.py {input} --seed 1 -j1 --time 1m --shrink-runs 0"));
    assert_eq!(found.actual, "0\n");
}
