//! The command contract, on the built-in problems.

use std::io::Read;
use std::process::Stdio;

use crate::common::{Desk, checkout};
use serde_json::{Value, json};

const BOARDS: [&str; 3] = ["chessboard", "chessboard-k", "elements"];

fn buggy() -> Desk {
    let source = std::fs::read_to_string(checkout("examples/solutions/repaint.py")).unwrap();
    Desk::with(&[
        ("sol.py", &source),
        ("fixed.py", &source.replace("len(board) * len(board[0]) // 2", "32")),
    ])
}

fn easy_mutant(desk: &Desk, problem: &str) -> String {
    let listed = desk.run("list --json").exits(0).json();
    let entry = listed["problems"]
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["name"] == problem)
        .unwrap();
    format!("mutant:{}", entry["mutants"][0].as_str().unwrap())
}

#[test]
fn the_accepted_but_wrong_solution_ends_at_one_odd_square_on_72() {
    for seed in 1..=3 {
        let found = buggy().find(&format!("stress 1018 sol.py --seed {seed}"));
        let (size, squares) = found.input.split_once('\n').unwrap();
        assert!(["8 9", "9 8"].contains(&size));
        assert_eq!(squares.matches('B').count().min(squares.matches('W').count()), 1);
        assert_eq!((&*found.expected, &*found.actual), ("31\n", "32\n"));
        assert!(found.entry["shrink_runs"].as_u64().unwrap() <= 100);
    }
}

#[test]
fn a_finding_shows_what_is_needed_to_understand_and_replay_it() {
    let desk = buggy();
    let ran = desk.run("stress 1018 sol.py --seed 11 --out 'my findings'").exits(1);
    ran.says("expected 31, got 32").says("seed 11").says("best window").says("BBBBBBBB");
    assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains(['\x1b', '\r']));
    let replay = ran.stdout.lines().find_map(|line| line.strip_prefix("replay  banrye ")).unwrap();
    desk.run(replay).exits(1).says("expected 31, got 32");
    desk.run(&format!("{replay} --solution fixed.py")).exits(0);
    desk.write("sol.py", desk.read("fixed.py"));
    desk.run(replay).exits(0).says("sol.py passes");
}

#[test]
fn json_and_finding_json_hold_the_contract() {
    let found = buggy().find("stress 1018 sol.py --seed 11");
    let run = found.ran.json();
    assert_eq!(
        (&run["format"], &run["problem"], &run["seed"]),
        (&json!(1), &json!("chessboard"), &json!(11))
    );
    assert_eq!(run["cases"].as_u64(), found.entry["case"].as_u64().map(|case| case + 1));
    assert!(run["seconds"].is_f64() && found.path.starts_with("findings/chessboard-"));
    let record = &found.record;
    assert_eq!(
        (&record["format"], &record["version"]),
        (&json!(1), &json!(env!("CARGO_PKG_VERSION")))
    );
    assert_eq!(
        (&record["verdict"], &record["seed"], &record["case"]),
        (&json!("wrong-answer"), &json!(11), &found.entry["case"])
    );
    assert_eq!(record["solution"]["path"], "sol.py");
    assert_eq!(record["solution"]["sha256"].as_str().unwrap().len(), 64);
    assert_eq!(Desk::new().run("stress nothing --json").exits(2).json()["format"], 1);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let outcome = |solution: &str, jobs| {
        let found =
            buggy().find(&format!("stress 1018 {solution} --seed 5 --cases 500 --jobs {jobs}"));
        (found.input, found.entry, found.ran.json()["cases"].clone())
    };
    for solution in ["sol.py", &easy_mutant(&Desk::new(), "chessboard")] {
        assert_eq!(outcome(solution, 1), outcome(solution, 5));
    }
}

#[test]
fn gen_prints_the_very_case_that_stress_used() {
    let desk = Desk::new();
    for problem in BOARDS {
        let found = desk.find(&format!(
            "stress {problem} {} --seed 3 --shrink-runs 0",
            easy_mutant(&desk, problem)
        ));
        found.ran.says("may not be the smallest");
        assert_eq!(
            desk.run(&format!("gen {problem} --seed 3 --case {}", found.entry["case"]))
                .exits(0)
                .stdout,
            found.input
        );
        for solver in ["", "--naive"] {
            assert_eq!(
                desk.run_with_input(&format!("solve {problem} {solver}"), &found.input)
                    .exits(0)
                    .stdout,
                found.expected
            );
        }
    }
    desk.run("gen 1018").exits(0).says("seed ");
}

#[test]
fn a_clean_run_says_what_it_covered_and_an_empty_one_is_no_pass() {
    let desk = Desk::new();
    desk.run("stress 25682 --cases 300 --seed 1")
        .exits(0)
        .says("no failure in 300 cases")
        .says("largest: 2000x2000");
    desk.run("stress elements naive --cases 40").exits(0);
    desk.run("stress 1018 --cases 0").exits(2);
    desk.run("stress 1018 --time 0s").exits(2);
    desk.run("stress 1018 --cases 2 --shard 3/4").exits(2).says("nothing was tested");
    desk.run("replay findings").exits(2).says("nothing to replay");
}

#[test]
fn an_earlier_finding_runs_first_for_its_own_solution_alone() {
    let desk = buggy();
    desk.find("stress 1018 sol.py --seed 1");
    let again = desk.find("stress 1018 ./sol.py --seed 2");
    assert_eq!(
        (&again.entry["case"], &again.ran.json()["cases"], &again.ran.json()["stored"]),
        (&Value::Null, &json!(0), &json!(1))
    );
    assert_eq!(desk.run("stress 1018 fixed.py --cases 5 --json").exits(0).json()["stored"], 0);
    let mutant = format!("stress 1018 {} --seed 1", easy_mutant(&desk, "chessboard"));
    assert_eq!(desk.find(&mutant).entry, desk.find(&mutant).entry);
}

#[test]
fn shrink_takes_a_pasted_file() {
    let desk = buggy();
    desk.write("big.txt", format!("12 11\r\n{}", "wwwwwwwwwww\r\n".repeat(11)) + "wwwwwwwwwwb");
    assert_eq!(desk.find("shrink 1018 sol.py big.txt").record["items"], 72);
    desk.run("shrink 1018 fixed.py big.txt").exits(0);
    desk.run_with_input("shrink 1018 --cmd 'python3 fixed.py' -", desk.read("big.txt")).exits(0);
    desk.run("shrink 1018 big.txt").exits(2);
}

#[test]
fn a_finding_replays_from_elsewhere_and_after_a_move() {
    let desk = buggy();
    let path = desk.find("stress 1018 sol.py --seed 1").path;
    std::fs::create_dir_all(desk.path("far/away")).unwrap();
    let from_afar = desk
        .command(&format!("replay ../../{path}"))
        .current_dir(desk.path("far/away"))
        .output()
        .unwrap();
    crate::common::Ran::from(from_afar).exits(1);
    std::fs::rename(desk.path(&path), desk.path("far/away/moved")).unwrap();
    desk.run("replay far").exits(1);
    std::fs::remove_file(desk.path("sol.py")).unwrap();
    desk.run("replay far").exits(2).says("needs sol.py");
}

#[test]
fn replay_never_runs_a_stored_command() {
    let desk = Desk::new();
    desk.write("sol.sh", format!("touch {:?}; echo 99", desk.path("ran")));
    let found = desk.find("stress 1018 --cmd 'sh sol.sh' --seed 1 --shrink-runs 5");
    std::fs::remove_file(desk.path("ran")).unwrap();
    desk.run(&format!("replay {}", found.path)).exits(2).says("--cmd 'sh sol.sh'");
    assert!(!desk.path("ran").exists());
    desk.run(&format!("replay {} --cmd 'sh sol.sh'", found.path)).exits(1);
}

#[test]
fn a_solutions_output_cannot_steer_the_terminal() {
    let desk = Desk::with(&[(
        "sol.py",
        "import sys\nprint('\\x1b[2J\\x07')\nsys.stderr.write('\\x1b]0;title\\x07')",
    )]);
    let ran = desk.run("stress 1018 sol.py --seed 1 --shrink-runs 3").exits(1);
    ran.says("\\x1b[2J\\x07").says("\\x1b]0;title");
}

#[test]
fn inputs_are_read_however_they_were_saved() {
    let desk = Desk::new();
    for (problem, clean, answer) in [
        ("25682", "4 4 4\nWBBB\nBWBB\nBWBW\nWBWB\n", "6\n"),
        ("34145", "2 3 1\nEWE\nFAF\n1 1 1 2 1\n", "2\n2\n"),
    ] {
        let utf16 = format!("\u{feff}{}", clean.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let texts = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            format!("\n{}", clean.replace('\n', " \t\n\n")),
            clean.replace(' ', "\u{a0}"),
            clean.to_lowercase(),
            clean.trim_end().to_owned(),
            clean.replace('\n', " "),
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            desk.write("in.txt", saved);
            assert_eq!(desk.run(&format!("solve {problem} in.txt")).exits(0).stdout, answer);
            desk.run(&format!("validate {problem} in.txt")).exits(0);
        }
    }
}

#[test]
fn a_bad_input_is_placed_by_every_command_that_reads_one() {
    let desk = Desk::new();
    for (input, place) in [
        ("2 3 2\nBWB\nBW\n", "line 3, column 3"),
        ("2 3 2\nBWB\nBXW\n", "line 3, column 2"),
        ("99999999999 3 2\n", "line 1, column 1"),
        ("2 3 3\nBWB\nBWB\n", "line 1, column 5"),
        ("2 3 2\nBWB\nBWB\nBWB\n", "line 4, column 1"),
        ("2 3 2\nBWB\n", "line "),
        ("", "line 1, column 1"),
    ] {
        desk.write("bad.txt", input);
        for command in
            ["validate 25682", "solve 25682", "shrink 25682 fast", "replay --problem 25682"]
        {
            desk.run(&format!("{command} bad.txt")).exits(2).says(&format!("bad.txt: {place}"));
        }
    }
}

#[test]
fn only_a_fuzzers_name_or_the_flag_makes_a_file_an_artifact() {
    let desk = Desk::new();
    for name in ["chessboard/crash-1f", "chessboard/bytes", "timeout-2e"] {
        desk.write(name, b"\x01\x05any bytes at all\xff");
    }
    desk.run("replay chessboard/crash-1f").exits(0);
    desk.run("replay chessboard/bytes").exits(2).says("line 1, column 1");
    desk.run("replay chessboard/bytes --artifact").exits(0);
    desk.run("replay timeout-2e").exits(2).says("--problem");
    desk.run("replay timeout-2e --problem elements").exits(0);
}

#[test]
fn a_reader_that_leaves_early_ends_gen_quietly() {
    let desk = Desk::new();
    let mut command = desk.command("gen 25682 --seed 1 --size max");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    assert_eq!(crate::common::Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn usage_errors_name_the_cause() {
    let desk = Desk::new();
    desk.run("stress chesboard").exits(2).says("did you mean chessboard?");
    desk.run("stress 1018 mutant:none").exits(2).says("its mutants are");
    desk.run("stress 1018 --shard 2/2").exits(2).says("from 0 to N - 1");
    desk.run("stress 1018 --time soon").exits(2).says("not a time");
    desk.run("solve 1018 --bits 3").exits(2).says("--bits");
    desk.run("completions bash").exits(0).says("shrink");
}

#[test]
#[ignore = "slow tier"]
fn every_export_compiles_alone_and_passes_within_the_limits() {
    let desk = Desk::new();
    for problem in BOARDS {
        desk.write("export.rs", desk.run(&format!("export {problem}")).exits(0).stdout);
        let compiled = std::process::Command::new("rustc")
            .args(["-O", "export.rs"])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert_eq!(crate::common::Ran::from(compiled).exits(0).stderr, "");
        desk.run(&format!("stress {problem} export --seed 1 --cases 100")).exits(0);
    }
}
