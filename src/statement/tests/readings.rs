//! Where a statement allows several layouts, the samples and its own bounds choose.

use super::{assert_exact, compact, drafted, with_prose};

#[test]
fn test_cases_go_by_any_name() {
    assert_exact(&[
        (
            with_prose(
                r"The first line contains $g$ ($1 \le g \le 40$) — the number of gardens. The first line of a garden contains an integer $n$ ($1 \le n \le 90$) — the number of trees. The next line contains $n$ integers $h_i$ ($0 \le h_i \le 7$). The total number of trees in all gardens is at most $500$.",
                "2\n2\n1 7\n1\n0",
            ),
            "g: 1..40; repeat g { n: 1..90; h: array(n, 0..7) }; require sum(n) <= 500",
        ),
        (
            with_prose(
                r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). Each test case consists of three lines. Each line contains two integers $x$ and $y$ ($0 \le x, y \le 50$).",
                "1\n0 1\n2 3\n4 5",
            ),
            "t: 1..9; repeat t { repeat 3 { x: 0..50, y: 0..50 } }",
        ),
    ]);
}

#[test]
fn a_first_value_of_one_counts_tests_only_by_its_name() {
    let input = |first: &str| {
        let lines = format!(
            r"The first line contains ${first}$ ($1 \le {first} \le 9$). The next line contains $b$ ($0 \le b \le 7$)."
        );
        with_prose(&lines, "1\n5")
    };
    assert_exact(&[
        (input("T"), "T: 1..9; repeat T { b: 0..7 }"),
        (input("a"), "a: 1..9; b: 0..7"),
    ]);
}

#[test]
fn a_layout_from_the_samples_takes_the_statements_names_bounds_and_counts() {
    let draft = drafted(&with_prose(
        r"The first line contains two integers $n$ and $q$ ($1 \le n, q \le 60$). The next $q$ lines hold the moves. A step is 1, $l$, $r$ ($1 \le l \le r \le n$), a jump is 2, $x$ ($0 \le x \le 800$).",
        "6 6\n1 1 2\n2 700\n1 2 3\n1 4 6\n2 0\n2 31",
    ));
    assert_eq!(
        compact(&draft),
        "n: 1..60, q: 1..60; repeat q { one of { 1, l: 1..n, r: l..n; 2, x: 0..800 } }"
    );
    assert_eq!(draft.unconfirmed()[0], "the layout: guessed from the samples");
}

#[test]
fn a_chain_of_comparisons_ends_where_the_next_begins() {
    let first = r"The first line contains two integers $n$ and $m$ ($2 \le n \le m \le 70$). ";
    let case = |second: &str, sample: &str, expected| {
        (with_prose(&(first.to_owned() + second), sample), expected)
    };
    assert_exact(&[
        case(
            r"The second line contains two integers $a$ and $b$ ($n \le a, b \le m$).",
            "2 5\n4 3",
            "n: 2..70, m: n..70; a: n..m, b: n..m",
        ),
        case(
            r"The second line contains $n$ integers $b_1, \dots, b_n$ ($1 \le b_i \le m$, $b_{i-1} < b_i$).",
            "2 5\n3 4",
            "n: 2..70, m: n..70; b: array(n, 1..m, distinct, sorted)",
        ),
        case(
            r"The second line contains three integers $l$, $r$, $x$ ($1 \le l \le r \le n$, $x = 0$ or $x = 1$).",
            "2 5\n1 2 0",
            "n: 2..70, m: n..70; l: 1..n, r: l..n, x: 0..1",
        ),
        case(
            r"The second line contains two integers $u$ and $v$ ($0 \le u \ne v < n$).",
            "2 5\n1 0",
            "n: 2..70, m: n..70; u: 0..n-1, v: 0..n-1; require u != v",
        ),
    ]);
}

#[test]
fn names_that_have_a_range_find_their_place() {
    let opening = r"The first line contains the number of test cases $T$ ($1 \le T \le 9$).";
    for (told, expected) in [
        ("Each test case contains an integer $P$.", "P: 0..20, Q: 0..P"),
        ("Each test case contains two integers.", "P: 0..20, Q: 0..P"),
    ] {
        let input = format!("{opening} {told}\nConstraints\n$0 \\le P \\le 20$\n$0 \\le Q \\le P$");
        let draft = super::drafted(&super::with_prose(&input, "3\n7 1\n5 5\n9 0"));
        assert_eq!(super::compact(&draft), format!("T: 1..9; repeat T {{ {expected} }}"));
        assert!(matches!(draft.doubts[..], [super::Doubt::UnsureLayout(_)]), "{:?}", draft.doubts);
    }
}

#[test]
fn a_length_may_be_given_as_a_number() {
    let input = r"The first line contains one integer $|s|$ ($1 \le |s| \le 90$). The second line contains a string $s$ of $|s|$ lowercase letters.";
    super::assert_exact(&[(
        super::with_prose(input, "2\nab"),
        r#"lens: 1..90; s: string(lens, "a-z")"#,
    )]);
}

#[test]
fn unnamed_values_of_queries_are_those_that_the_story_lists() {
    let input = "The first line contains integers $N$ and $Q$. Each of the next $Q$ lines contains three integers \
        that describe a query.\nConstraints\n$1 \\le N, Q \\le 9$\n$1 \\le a, b \\le N$\n$1 \\le L \\le R \\le N$";
    let story = "- `1 a b`: Swap two cups.\n- `2 L R`: Count the cups.\n";
    super::assert_exact(&[(
        story.to_owned() + &super::with_prose(input, "3 2\n1 3 1\n2 1 2"),
        "N: 1..9, Q: 1..9; repeat Q { one of { 1, a: 1..N, b: 1..N; 2, L: 1..N, R: L..N } }",
    )]);
}
