//! `banrye stress` with several solutions, and the tests that it exports.

use super::{RIGHT, VALIDATOR, WRONG_FROM_900, WRONG_ON_1, kattis, rows};
use crate::common::Desk;

const WRONG: [(&str, &str); 2] = [
    ("submissions/wrong_answer/capped.py", WRONG_FROM_900),
    ("submissions/wrong_answer/one.py", WRONG_ON_1),
];

fn without_the_large_test(desk: Desk) -> Desk {
    desk.write("k/data/secret/big.in", "6\n");
    desk.write("k/data/secret/big.ans", "6\n");
    desk
}

#[test]
fn one_command_finds_the_tests_that_a_package_lacks_from_edits_of_those_it_has() {
    let desk = without_the_large_test(kattis("", &WRONG));
    desk.run("test k").exits(1);
    let ran = desk
        .run("stress k --all --export-tests k/data/secret --cases 120 --seed 1 --json")
        .exits(0);
    assert_eq!(ran.json()["export"]["survivors"], serde_json::json!([]));
    for (name, number) in [("capped", "900\n"), ("one", "1\n")] {
        let test =
            ["in", "ans"].map(|end| desk.read(format!("k/data/secret/catches-{name}.{end}")));
        assert_eq!(test, [number, number]);
    }
    desk.run("test k").exits(0);
}

#[test]
#[ignore = "slow tier"]
fn with_so_many_cases_a_slow_machine_exports_the_same_test() {
    let slow = format!("import time\ntime.sleep(0.7)\n{VALIDATOR}");
    let files = [WRONG[0], ("input_validators/validate.py", &slow)];
    let desk = without_the_large_test(kattis("", &files));
    desk.run("stress k --all --export-tests new --cases 120 --seed 1").exits(0);
    assert_eq!(desk.read("new/catches-capped.in"), "900\n");
}

#[test]
fn a_survivor_is_named_and_the_audit_gives_the_bounds_that_no_test_is_at() {
    let desk = kattis("", &[WRONG[0], ("submissions/wrong_answer/sound.py", RIGHT)]);
    let ran = desk
        .run("stress k --all --input 'N: 5..1000' --export-tests new --cases 20 --seed 1 --json")
        .exits(1);
    let results = ran.json();
    assert_eq!(
        rows(&results)[1..],
        [
            "wrong_answer/capped.py wrong-answer secret/big as-expected",
            "wrong_answer/sound.py accepted - unexpected",
        ]
    );
    assert_eq!(
        results["export"],
        serde_json::json!({"tests": [], "survivors": ["wrong_answer/sound.py"]})
    );
    assert_eq!(
        results["audit"]["unreached_bounds"],
        serde_json::json!(["N = 1000 (the greatest is 950)"])
    );
    desk.run("report findings").exits(1).says("1 not as expected").says("fails, as expected");
}

#[test]
fn an_accepted_solution_that_disagrees_with_the_main_one_is_a_finding() {
    let files =
        [("submissions/accepted/unsound.py", WRONG_ON_1), ("problem.toml", "input = 'N: 1..1000'")];
    let desk = kattis("", &files);
    let found = desk.find("stress k --all --cases 20 --seed 1");
    assert_eq!(found.input, "1\n");
    desk.run(&format!("replay {}", found.path)).exits(1);
}

#[test]
fn with_nothing_to_vouch_for_a_new_input_none_is_tried_and_that_is_no_pass() {
    let desk = kattis(
        "",
        &[
            ("input_validators/validate.py", "exit(42)\n"),
            ("submissions/accepted/unsound.py", WRONG_ON_1),
        ],
    );
    desk.run("stress k --all --cases 20").exits(2).says("no new case was tried");
}

#[test]
fn many_solutions_cost_one_run_of_the_reference() {
    let desk = Desk::with(&[
        ("p/problem.toml", "reference = 'r.py'\ninput = 'N: 1..10^9'\n"),
        ("one.py", WRONG_ON_1),
    ]);
    desk.write("p/r.py", format!("open({:?}, 'a').write('x')\n{RIGHT}", desk.path("runs")));
    for name in ["a.py", "b.py", "c.py", "d.py"] {
        desk.write(name, RIGHT);
    }
    let results =
        desk.run("stress p a.py b.py c.py d.py --cases 20 --seed 1 --json").exits(0).json();
    assert_eq!(results["cases"], 20);
    assert!((10..=20).contains(&desk.read("runs").len()), "{}", desk.read("runs").len());

    let results = desk
        .run("stress p one.py a.py --cases 20 --seed 1 --export-tests new --json")
        .exits(1)
        .json();
    assert_eq!(rows(&results), ["one.py wrong-answer - unexpected", "a.py accepted - as-expected"]);
    assert_eq!(desk.read("new/catches-one.ans"), "1\n");
}

#[test]
fn the_solvers_of_a_built_in_can_run_side_by_side() {
    let results = Desk::new()
        .run("stress 1018 fast mutant:one-colouring --cases 200 --seed 1 --json")
        .exits(1)
        .json();
    assert_eq!(
        rows(&results),
        ["fast accepted - as-expected", "mutant:one-colouring wrong-answer - unexpected"]
    );
}

#[test]
#[ignore = "slow tier"]
fn the_audit_saves_an_input_that_is_slower_than_any_test() {
    let slow = "n = int(input())\nsum(range(n * n * 10))\nprint(n)\n";
    let desk = without_the_large_test(kattis(
        "",
        &[("submissions/accepted/right.py", slow), (".timelimit", "20")],
    ));
    let results =
        desk.run("stress k --all --input 'N: 1..1000' --cases 60 --seed 1 --json").exits(0).json();
    let input = desk.read(results["audit"]["slower_inputs"][0]["path"].as_str().unwrap());
    assert!(input.trim().parse::<u32>().unwrap() > 500, "{input}");
}

#[test]
fn the_statement_describes_the_inputs_where_nothing_else_does() {
    let statement = "\\section*{Input}\nThe first line contains an integer $N$ ($1 \\le N \\le 1000$).\n\n\\section*{Output}\nPrint $N$.\n";
    let desk = kattis("", &[WRONG[1], ("problem_statement/problem.en.tex", statement)]);
    let ran = desk.run("stress k --all --cases 10 --seed 1").exits(0);
    ran.says("described by the draft from").says("no test has N = 1 (the least is 5)");
}

#[test]
fn a_night_holds_a_package_to_what_stress_does() {
    let survivor = [("submissions/wrong_answer/sound.py", RIGHT)];
    for (wrong, code) in [(&WRONG[..1], 0), (&survivor, 1)] {
        let desk = kattis("", wrong);
        desk.write("nightly.list", "k --all --input 'N: 1..1000' --cases 20");
        desk.run("stress k --all --input 'N: 1..1000' --cases 20 --seed 1").exits(code);
        desk.run("night --skip built-ins --skip fuzz --time 1m -j1")
            .exits(code)
            .says("accepted/right.py");
    }
}

/// Wrong on a number that no search will come upon, as it is not spelt out.
const WRONG_ON_ONE_IN_A_BILLION: &str = "n = int(input())\nprint(n + (n == int('fzrq1', 36)))\n";

#[test]
fn several_solutions_meet_their_earlier_findings_again() {
    let desk = Desk::with(&[
        ("p/problem.toml", "reference = 'r.py'\ninput = 'N: 1..10^9'\n"),
        ("p/r.py", RIGHT),
        ("a.py", RIGHT),
        ("rare.py", WRONG_ON_ONE_IN_A_BILLION),
        ("copy.py", WRONG_ON_ONE_IN_A_BILLION),
        ("rare.txt", "26863129\n"),
    ]);
    let stress = "stress p a.py rare.py copy.py --cases 10 --seed 1 --json";
    desk.run(stress).exits(0);
    desk.run("shrink p rare.py rare.txt --shrink-runs 0").exits(1);
    let results = desk.run(&format!("{stress} --shrink-runs 0")).exits(1).json();
    assert_eq!(
        rows(&results),
        [
            "a.py accepted - as-expected",
            "rare.py wrong-answer - unexpected",
            "copy.py wrong-answer - unexpected"
        ]
    );
    assert_eq!(results["cases"], 10);
}

#[test]
fn a_package_replays_an_earlier_finding_only_while_its_validator_allows_it() {
    let rare = "n = int(input())\nprint(n + (n == int('hh', 36)))\n";
    let desk = kattis("", &[("submissions/accepted/second.py", rare)]);
    desk.write("rare.txt", "629\n");
    let stress = "stress k --all --cases 2 --seed 1 --shrink-runs 0";
    desk.run(stress).exits(0);
    desk.run("shrink k k/submissions/accepted/second.py rare.txt --shrink-runs 0").exits(1);
    desk.run(stress).exits(1).says("expected 629, got 630");
    desk.write("k/input_validators/more.py", "exit(43 if int(input()) == 629 else 42)\n");
    desk.run(stress).exits(0);
}

#[test]
fn a_finding_among_several_has_the_case_that_it_has_alone() {
    let case = |solutions: &str| {
        let line = format!("stress 1018 {solutions} --cases 200 --seed 1 --json");
        Desk::new().run(&line).exits(1).json()["findings"][0]["case"].as_u64().unwrap()
    };
    assert_eq!(case("fast mutant:one-colouring"), case("mutant:one-colouring"));
}
