//! The Timeweaver judge, solver and export, through the binary.

use std::fs;
use std::process::Command;

use crate::common::{BINARY, Desk, Found, Ran, checkout};

fn fixture(name: &str) -> String {
    fs::read_to_string(checkout(&format!("tests/timeweaver/{name}"))).unwrap()
}

fn broken(source: &str, right: &str, wrong: &str) -> String {
    assert_eq!(source.matches(right).count(), 1, "{right}");
    source.replace(right, wrong)
}

fn export() -> String {
    Desk::new().run("export timeweaver").exits(0).stdout
}

#[track_caller]
fn assert_passes(desk: &Desk, arguments: &str, bits: u32, score: u32) {
    let report =
        desk.run(&format!("stress timeweaver {arguments} --seed 1 --json")).exits(0).json();
    assert_eq!([&report["bits"], &report["score"]], [bits, score], "{arguments}");
}

/// Checks the verdict, the start of the report and the score.
#[track_caller]
fn find(desk: &Desk, arguments: &str, verdict: &str, report: &str) -> Found {
    let found = desk.find(&format!("stress timeweaver {arguments} --seed 1 --cases 300"));
    let message = found.record["message"].as_str().unwrap();
    assert!(message.starts_with(report), "{message}\nis not\n{report}");
    assert_eq!((found.verdict.as_str(), &found.ran.json()["score"]), (verdict, &0.into()));
    found
}

/// Breaks `counting.py`, and checks what it shrinks to as well.
#[track_caller]
fn assert_fault([right, wrong]: [&str; 2], verdict: &str, report: &str, input: &str) {
    let desk = Desk::with(&[("sol.py", &broken(&fixture("counting.py"), right, wrong))]);
    assert_eq!(find(&desk, "sol.py --time-limit 1s", verdict, report).input, input, "{wrong}");
}

const SIMPLEST: &str = "message 0 row 1\n";
const PAINT: &str = "reply(paint(message))";
const DECODE: &str = "message = len(word) - 1";

#[test]
fn correct_solutions_pass_and_get_their_scores() {
    for (name, cases, bits, score) in [
        ("counting.py", 4, 3, 4),
        ("unusual.py", 5, 2, 3),
        ("parity.cpp", 8, 4, 5),
        ("Counting.java", 1, 6, 8),
    ] {
        let desk = Desk::with(&[(name, &fixture(name))]);
        assert_passes(&desk, &format!("{name} --cases {cases}"), bits, score);
    }
}

#[test]
#[ignore = "slow tier"]
fn a_bad_opening_is_named() {
    for (edit, report) in [
        (["BITS = 3", "BITS = 0"], "bad L: expected a number from 1 to 100, got `0`"),
        (["BITS = 3", "BITS = 101"], "bad L"),
        (["BITS = 3", "BITS = 'L = 3'"], "bad L"),
        (["0000011111", "0000011112"], "bad grid: row 1 must be ten of `1` and `0`"),
        (["\"] * 10", "\"] * 9 + ['0']"], "bad grid: row 10"),
        (
            ["\"] * 10", "\"] * 9"],
            "reply never flushed: it waits for input, but row 10 of the grid",
        ),
        ([", flush=True", ""], "reply never flushed: it waits for input, but L was not printed"),
        (["grid = [", "sys.exit(); grid = ["], "early exit"),
    ] {
        assert_fault(edit, "protocol-error", &format!("registrar run: {report}"), SIMPLEST);
    }
}

#[test]
#[ignore = "slow tier"]
fn a_bad_painting_is_named_with_its_message() {
    let second = "registrar run, message 2 of 2: ";
    for (wrong, verdict, report) in [
        (
            "reply(['x' * 10] * 10)",
            "protocol-error",
            "bad painting: row 1 must be ten of `X` and `.`",
        ),
        ("reply(paint(-1))", "protocol-error", "empty painting"),
        ("reply([''] + paint(0))", "protocol-error", "blank line"),
        (
            "sys.exit()",
            "protocol-error",
            "early exit: it ended with exit code 0 before printing the painting",
        ),
        ("1 / 0", "runtime-error", "ended with exit code 1"),
    ] {
        let edit = [PAINT, &format!("{wrong} if _index == 1 else {PAINT}")];
        assert_fault(edit, verdict, &format!("{second}{report}"), &SIMPLEST.repeat(2));
    }
    // The last reply is flushed by the exit, so this takes a third message.
    let unflushed = [PAINT, &format!("print(*paint(0), sep='\\n') if _index == 1 else {PAINT}")];
    let report = "registrar run, message 2 of 3: reply never flushed";
    assert_fault(unflushed, "protocol-error", report, &SIMPLEST.repeat(3));
    let extra = [PAINT, "reply(paint(message) + ['done'])"];
    assert_fault(extra, "protocol-error", "registrar run: extra output: `done` follows", SIMPLEST);
}

fn assert_decoders_fault(wrong: &str, verdict: &str, report: &str) {
    let edit = [DECODE, &format!("{DECODE}\n        if word == '00?': {wrong}")];
    let report = format!("brue run, message 1 of 1, column 3 erased: {report}");
    assert_fault(edit, verdict, &report, "message 10 column 3\n");
}

#[test]
fn a_decoders_fault_is_named_with_its_message_and_line() {
    assert_decoders_fault("message = 7", "wrong-answer", "wrong decode: expected 010, got 111");
}

#[test]
#[ignore = "slow tier"]
fn every_kind_of_fault_in_a_decoder_is_named() {
    for (wrong, verdict, report) in [
        ("message = 8", "wrong-answer", "wrong decode: expected 010, got `1000` of length 4"),
        ("print('010'); sys.stdin.readline()", "protocol-error", "reply never flushed"),
        (
            "print('010', end='', flush=True); input()",
            "protocol-error",
            "reply never flushed: it waits for input, but no newline follows `010`",
        ),
        ("return", "protocol-error", "early exit"),
        ("__import__('os').abort()", "runtime-error", "ended with signal 6"),
    ] {
        assert_decoders_fault(wrong, verdict, report);
    }
}

#[test]
#[ignore = "slow tier"]
fn a_decoder_that_sleeps_is_named_with_its_message_and_line() {
    assert_decoders_fault("__import__('time').sleep(60)", "time-limit", "slept or waited");
}

#[test]
fn two_messages_with_one_word_are_the_encoders_fault() {
    let report = "brue run, message 1 of 1, row 1 erased: the encoder's fault: 100 and 000";
    assert_fault(
        [PAINT, "reply(paint(message % 4))"],
        "wrong-answer",
        report,
        "message 100 row 1\n",
    );
}

#[test]
fn a_finding_is_drawn_and_replays_until_it_is_fixed() {
    let right = fixture("parity.cpp");
    let desk = Desk::with(&[("sol.cpp", &broken(&right, "'?', parity(line)", "'?', '0'"))]);
    let report = "brue run, message 1 of 1, row 4 erased: wrong decode: expected 0001, got 0000";
    let found = find(&desk, "sol.cpp", "wrong-answer", report);
    assert_eq!(
        [found.input, found.expected, found.actual],
        ["message 1 row 4\n", "0001\n", "0000\n"]
    );
    desk.run("replay findings").exits(1).says(report);

    desk.write("case.txt", "word 01\nmessage 0\nmessage ~0\n");
    let shrunk = desk.run("shrink timeweaver sol.cpp case.txt").exits(1);
    shrunk.says("> . . . . . . . . X .   > . . . . . . . . ? .").says("word    000?1");
    desk.write("sol.cpp", &right);
    desk.run("replay findings").exits(0);
}

#[test]
fn each_message_meets_every_line_once_and_in_its_place() {
    let desk = Desk::with(&[("case.txt", "message 111\nword 0101\nmessage 11\n")]);
    let spy = format!("{DECODE}; open({:?}, 'a').write(word + ' ')", desk.path("log"));
    desk.write("spy.py", broken(&fixture("counting.py"), DECODE, &spy));
    desk.run("shrink timeweaver spy.py case.txt").exits(0);
    let erased = |word: &str, line: usize| -> String {
        let mark = |(cell, digit)| if line == 0 || line == cell + 10 { '?' } else { digit };
        word.chars().enumerate().map(mark).chain([' ']).collect()
    };
    let runs = (0..20).flat_map(|run| [erased("00000111", run), erased("0000", (run + 1) % 20)]);
    assert_eq!(desk.read("log"), runs.collect::<String>());
}

#[test]
fn the_export_compiles_cleanly_and_scores_100() {
    let desk = Desk::with(&[("main.rs", &export())]);
    for flags in ["-O", "--edition 2021 --emit metadata", "--edition 2024 --emit metadata"] {
        let mut rustc = Command::new("rustc");
        let built = rustc.current_dir(desk.path("")).args(flags.split(' ')).arg("main.rs").output();
        assert_eq!(Ran::from(built.unwrap()).exits(0).stderr, "");
    }
    assert_passes(&desk, "./main --cases 1 --size max --memory-limit 64MB", 62, 100);
}

#[test]
#[ignore = "slow tier"]
fn a_broken_export_is_caught_shrunk_and_replayed() {
    let desk = Desk::with(&[("main.rs", &broken(&export(), "u + 8 - u_total", "u + u_total"))]);
    let found = find(&desk, "main.rs", "runtime-error", "brue run, message 1 of 1, row ");
    let bits = found.input.split(' ').nth(1).unwrap();
    assert_eq!((found.input.lines().count(), bits.matches('1').count()), (1, 1), "{}", found.input);
    desk.run("replay findings").exits(1);
}

#[test]
#[ignore = "slow tier"]
fn solve_passes_as_a_program_with_65_bits() {
    let stress =
        format!("stress timeweaver --cases 1 --cmd \"'{BINARY}' solve timeweaver --bits 65\"");
    Desk::new().run(&stress).exits(0).says("L = 65, score 100").says("table ends at L = 62");
}
