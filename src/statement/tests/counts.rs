//! Promises about how often something occurs, about totals, and about what a noun stands for.

use super::{assert_exact, compact, drafted, with_block, with_prose};

fn of_string(promise: &str, sample: &str) -> String {
    let input = format!(
        "The first line contains an integer $n$ ($2 \\le n \\le 90$). The second line contains a string $s$ of length $n$ \
         consisting of `.`, `*` and `?`. The character `.` is an empty cell, `*` is a cell with a mine, and `?` is hidden. {promise}"
    );
    with_prose(&input, sample)
}

#[test]
fn letters_are_counted_by_their_quotation_their_name_or_their_meaning() {
    let start = "n: 2..90; s: string(n, \".*?\"); require";
    for (promise, condition) in [
        ("The number of `*` characters is even.", "count(s, \"*\") % 2 == 0"),
        ("The number of question marks in $s$ is at most 14.", "count(s, \"?\") <= 14"),
        ("The letter `?` appears in the string exactly once.", "count(s, \"?\") == 1"),
        ("There are two or more `*`s.", "2 <= count(s, \"*\")"),
        ("Not all cells are empty.", "1 <= count(s, \"*\")+count(s, \"?\")"),
        ("There is at least one cell without a mine.", "1 <= count(s, \".\")+count(s, \"?\")"),
        ("The first cell is empty.", "s[1] == \".\""),
    ] {
        assert_exact(&[(of_string(promise, "4\n.*?*"), &format!("{start} {condition}"))]);
    }
}

#[test]
fn a_fraction_in_a_lines_own_sentence_is_stated_or_listed() {
    let line = |words: &str| {
        let input = format!(
            "The first line contains an integer $n$ ($2 \\le n \\le 90$), the length of $s$. The second line contains a string $s$ {words}."
        );
        with_prose(&input, "4\n)(()")
    };
    assert_exact(&[(
        line(r"consisting of $\frac{n}{2}$ opening and $\frac{n}{2}$ closing brackets"),
        "n: 2..90; s: string(n, \"()\"); require count(s, \"(\") == n/2; require count(s, \")\") == n/2",
    )]);
    let draft = drafted(&line(r"consisting of `(` and `)`, of depth $\frac{n}{2}$"));
    assert!(draft.unconfirmed()[0].contains("of depth"), "{draft:?}");
}

fn of_rows(promise: &str) -> String {
    let story = "Each of $N$ boxes has a weight $A_i$ and a price $B_i$.\n";
    let bounds = [r"$2 \le N \le 90$", r"$0 \le A_i, B_i \le 70$", promise];
    let format = r"$N$ / $A_1$ $\dots$ $A_N$ / $B_1$ $\dots$ $B_N$";
    story.to_owned() + &with_block(&bounds, format, "3\n1 2 6\n4 0 4")
}

#[test]
fn a_promise_holds_of_just_what_it_names() {
    for (promise, first_row) in [
        ("The sum of all $A_i$ is divisible by $N$.", "array(N, 0..70); require sum(A) % N == 0"),
        ("None of the numbers $A_i$ is divisible by 5.", "array(N, x: 0..70 where x % 5 != 0)"),
        ("$A_1$ is odd.", "array(N, 0..70); require A[1] % 2 == 1"),
        ("No two boxes have the same weight.", "array(N, 0..70, distinct)"),
        ("All weights are distinct.", "array(N, 0..70, distinct)"),
    ] {
        assert_exact(&[(
            of_rows(promise),
            &format!("N: 2..90; A: {first_row}; B: array(N, 0..70)"),
        )]);
    }
    for promise in [
        "$A_{i+1}$ is a multiple of $A_i$.",
        "The number of boxes with a price does not exceed 50.",
        "The array $A$ is valid.",
    ] {
        let draft = drafted(&of_rows(promise));
        assert_eq!(compact(&draft), "N: 2..90; A: array(N, 0..70); B: array(N, 0..70)");
        assert_eq!(draft.unconfirmed(), [promise.replace('$', "")]);
    }
}

#[test]
fn letters_numbers_and_strings_are_told_apart() {
    let strings = |promise| {
        let bounds = [
            r"$1 \le N \le 9$",
            r"$1 \le |P_i| \le 20$",
            "$P_i$ consists of lowercase English letters.",
            promise,
        ];
        with_block(&bounds, r"$N$ / $P_1$ / $\vdots$ / $P_N$", "2\nab\ncd")
    };
    assert_exact(&[
        (
            strings("All characters of $P_i$ are distinct."),
            "N: 1..9; repeat N { P: string(1..20, \"a-z\", distinct) }",
        ),
        (
            "You are given uppercase English letters $p$ and $q$.\n".to_owned()
                + &with_block(&["Each of $p$ and $q$ is `A`, `B` or `C`."], "$p$ $q$", "A C"),
            "p: string(1, \"ABC\"), q: string(1, \"ABC\")",
        ),
    ]);
    let cards = with_prose(
        r"The first line contains an integer $n$ ($1 \le n \le 90$). Each of the next $n$ lines contains two integers $a_i$ and $b_i$ ($1 \le a_i, b_i \le 2n$). Every integer between $1$ and $2n$ appears exactly once.",
        "2\n1 3\n4 2",
    );
    let description = crate::description::Description::compile(&drafted(&cards).input).unwrap();
    assert!(crate::Problem::parse(&description, "2\n1 3\n3 2\n").is_err());
}

#[test]
fn values_and_lengths_are_read_from_their_own_sentences() {
    let case = |second: &str, sample, expected| {
        let first = r"The first line contains an integer $n$ ($1 \le n \le 90$).";
        (with_prose(&format!("{first} The second line contains {second}"), sample), expected)
    };
    assert_exact(&[
        case(
            r#"$n$ characters $c_i$. It is guaranteed that $c_i$ is either a "." or an "*"."#,
            "2\n.*",
            "n: 1..90; c: string(n, \".*\")",
        ),
        case(
            "$n$ integers. The $i$-th of these integers is $0$ if the lamp is off or $1$ if it is on.",
            "2\n0 1",
            "n: 1..90; a: array(n, 0..1)",
        ),
        case(
            "a binary string $s$ of length $n$. The length of the string is a multiple of $4$.",
            "4\n0110",
            "n: 1..90; s: string(n, \"01\"); require len(s) % 4 == 0",
        ),
    ]);
}

#[test]
fn a_sum_over_tests_is_read_in_any_words() {
    for words in [
        "Sum of $N$ overall cases does not exceed 500.",
        "The sum of all $N$'s across all test cases in a single input will not exceed 500.",
        "The sum of $N$ throughout the test is guaranteed to not exceed 500.",
        "Sum of $N$ over all testcases per file won't exceed 500.",
    ] {
        let input = format!(
            "The first line contains $T$ ($1 \\le T \\le 9$), the number of test cases. Each test case contains an integer $N$ ($1 \\le N \\le 90$). {words}"
        );
        let expected = "T: 1..9; repeat T { N: 1..90 }; require sum(N) <= 500";
        assert_exact(&[(with_prose(&input, "2\n5\n7"), expected)]);
    }
}

#[test]
fn loose_spellings_of_a_row_are_read() {
    for row in [r"$a_1, a_2....a_n$", r"$a_1, a_2, . . . . a_n$", r"$a_1, a_2, \cdot, a_n$"] {
        let input = format!(
            "The first line contains an integer $N$ ($1 \\le N \\le 90$). The second line contains $n$ $\\bf{{distinct}}$ integers {row} ($1 \\le a_i \\le 1000 (= 10^3)$)."
        );
        assert_exact(&[(
            with_prose(&input, "3\n5 7 1"),
            "N: 1..90; a: array(N, 1..1000, distinct)",
        )]);
    }
}

#[test]
fn letters_by_their_number_and_their_place() {
    let case = |promise: &str, sample: &str, expected| {
        let bounds = [r"$1 \le N \le M \le 90$", "$S$ has length $N+M$.", promise];
        (with_block(&bounds, "$N$ $M$ / $S$", sample), expected)
    };
    assert_exact(&[
        case(
            "$S$ consists of $N$ `x`'s and $M$ `y`'s.",
            "1 2\nyxy",
            r#"N: 1..90, M: N..90; S: string(N+M, "xy"); require count(S, "x") == N; require count(S, "y") == M"#,
        ),
        case(
            "$S$ consists of `x` and `y`. The $M$-th character of $S$ is not `y`.",
            "1 2\nyxy",
            r#"N: 1..90, M: N..90; S: string(N+M, "xy"); require S[M] != "y""#,
        ),
        case(
            "$S$ consists of `x`, `y` and `z`. No two adjacent characters of $S$ are both `x`. No two adjacent characters of $S$ are both `z`.",
            "1 2\nyxy",
            r#"N: 1..90, M: N..90; S: string(N+M, "xyz"); repeat at in 2..len(S) { require S[at] != S[at-1] or S[at] != "x" }; repeat at in 2..len(S) { require S[at] != S[at-1] or S[at] != "z" }"#,
        ),
        case(
            "$S$ consists of `x` and `y`. No two adjacent characters of $S$ are both `x`.",
            "1 2\nyxy",
            r#"N: 1..90, M: N..90; S: string(N+M, "xy"); repeat at in 2..len(S) { require S[at] != S[at-1] or S[at] != "x" }"#,
        ),
    ]);
}

#[test]
fn a_total_length_is_that_of_the_strings_that_it_speaks_of() {
    let case = |promise: &str, sum: &str| {
        let input = format!(
            r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). The first line of each test case contains a binary string $x$ ($1 \le |x| \le 9$). The second line contains a binary string $y$ ($1 \le |y| \le 9$). {promise}"
        );
        let draft = super::drafted(&super::with_prose(&input, "1\n01\n1"));
        assert!(draft.input.ends_with(&format!("}}\nrequire {sum} <= 50\n")), "{}", draft.input);
    };
    case("The total length of all $x$ strings does not exceed $50$.", "sum(len(x))");
    case("The total length of all strings does not exceed $50$.", "sum(len(x))+sum(len(y))");
}
