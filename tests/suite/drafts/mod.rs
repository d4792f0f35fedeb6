//! Folders drafted from statements, and from what a browser sends.

mod listen;

use crate::common::Desk;

const STATEMENT: &str = "\
A. Tallest \"tower\" \u{1b}[31m'''
time limit per test2 seconds

Input
The first line contains an integer n (1≤n≤105) — the number of towers.
The second line contains n integers h1,h2,…,hn (−109≤hi≤109).

Output
Print the greatest height.

Example
Input
3
4 9 2
Output
9
";
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
const WRONG: &str = "input()\nprint(max(0, *map(int, input().split())))\n";

#[test]
fn two_commands_lead_from_a_statement_to_the_smallest_counterexample() {
    let desk = Desk::with(&[("right.py", RIGHT), ("wrong.py", WRONG)]);
    let ran =
        desk.run_with_input("new towers --statement - --reference right.py", STATEMENT).exits(0);
    ran.says("h: array(n, -10^9..10^9)");
    assert!(!ran.stdout.contains("unconfirmed"), "{ran:?}");
    assert_eq!(desk.read("towers/sample-1.out"), "9\n");
    assert_eq!(desk.find("stress towers wrong.py --seed 1 --cases 200").input, "1\n-1\n");
}

#[test]
fn what_is_unconfirmed_is_printed_as_text_and_kept_for_the_findings() {
    let promise = "It is guaranteed that no tower is \u{1b}[2J\"\"\" ugly.\n\nOutput\nPrint the";
    let statement = STATEMENT.replace("\nOutput\nPrint the", promise);
    let desk = Desk::with(&[("right.py", RIGHT), ("wrong.py", WRONG), ("page.txt", &statement)]);
    let drafted = desk.run("new towers --statement page.txt --reference right.py").exits(0);
    let found = desk.run("stress towers wrong.py --seed 1 --cases 200").exits(1);
    for ran in [drafted, found] {
        assert!(!ran.says("\"\"\" ugly.").stdout.contains('\u{1b}'), "{ran:?}");
    }
}

#[test]
fn nothing_is_overwritten_and_a_bad_statement_writes_nothing() {
    let desk = Desk::with(&[
        ("page.txt", STATEMENT),
        ("mine/problem.toml", "# mine\n"),
        ("old/sample-1.in", "1\n5\n"),
        ("sol.py", RIGHT),
    ]);
    desk.run("new mine --statement page.txt").exits(2).says("exists already");
    assert_eq!(desk.read("mine/problem.toml"), "# mine\n");
    assert!(!desk.path("mine/sample-1.in").exists());
    desk.run("new old --statement page.txt").exits(0);
    assert_eq!(
        [desk.read("old/sample-1.in"), desk.read("old/sample-2.in")],
        ["1\n5\n", "3\n4 9 2\n"]
    );
    desk.run("new none --statement sol.py").exits(2).says("no statement");
    desk.run("new none --statement /dev/zero").exits(2).says("4 MiB");
    assert!(!desk.path("none").exists());
}
