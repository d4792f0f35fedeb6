//! Formulas over a whole row or a part of one, and the bounds that follow from them.

use super::{assert_exact, compact, drafted, with_block, with_prose};
use crate::Problem;
use crate::description::Description;

fn of_row(conditions: &[&str]) -> String {
    let bounds = [&[r"$2 \le N \le 90$", r"$1 \le A_i \le 70$"], conditions].concat();
    with_block(&bounds, r"$N$ $K$ / $A_1$ $\dots$ $A_N$", "3 9\n1 3 5")
}

#[test]
fn a_sum_or_an_extreme_with_scripts_is_of_the_whole_row() {
    let case = |condition, expected| (of_row(&[r"$1 \le K \le 99$", condition]), expected);
    assert_exact(&[
        case(r"$\max_{i=1}^{N} A_i \le K$", "N: 2..90, K: 1..99; A: array(N, 1..min(70, K))"),
        case(
            r"$\sum_{i=1}^N A_i \le 50$",
            "N: 2..90, K: 1..99; A: array(N, 1..70); require sum(A) <= 50",
        ),
    ]);
}

#[test]
fn one_over_a_part_of_the_row_is_listed() {
    for condition in
        [r"$\sum_{i=1}^{K} A_i \le 50$", r"$\sum_{i=2}^N A_i \le 50$", r"$\max_{i=2}^N A_i \le 50$"]
    {
        let draft = drafted(&of_row(&[r"$1 \le K \le 99$", condition]));
        assert_eq!(compact(&draft), "N: 2..90, K: 1..99; A: array(N, 1..70)");
        assert_eq!(draft.doubts.len(), 1, "{draft:?}");
    }
}

#[test]
fn a_bound_that_follows_from_other_values_is_no_guess() {
    let lines = |bounds: &[&str], format, sample| {
        with_block(
            &[&[r"$2 \le N \le 90$", r"$1 \le A_i \le 70$"], bounds].concat(),
            format,
            sample,
        )
    };
    assert_exact(&[
        (
            lines(
                &[r"$A_1 + \dots + A_N \le X \le 999$"],
                r"$N$ $X$ / $A_1$ / $\vdots$ / $A_N$",
                "2 9\n4\n5",
            ),
            "N: 2..90, X: 2..999; repeat N { A: 1..70 }; require sum(A) <= X",
        ),
        (
            lines(&[r"$A_1 < X \le 999$"], r"$N$ / $A_1$ $\dots$ $A_N$ / $X$", "2\n4 5\n9"),
            "N: 2..90; A: array(N, 1..70); X: A[1]+1..999",
        ),
    ]);
}

#[test]
fn a_string_s_length_may_be_an_index_or_be_spelt_out() {
    assert_exact(&[
        (
            with_block(
                &[r"$2 \le |S| \le 90$", "$S$ consists of `U` and `D`.", "$S_{|S|}$ is `D`."],
                "$S$",
                "UUD",
            ),
            r#"S: string(2..90, "UD"); require S[len(S)] == "D""#,
        ),
        (
            with_block(
                &[r"$1 \le$ length of $key \le 20$", "$key$ consists of lowercase letters."],
                "$key$",
                "abc",
            ),
            r#"key: string(1..20, "a-z")"#,
        ),
    ]);
}

#[test]
fn points_that_come_as_two_rows_differ_as_pairs() {
    let of_rows = |[x, y]: [&str; 2], promise: &str| {
        let row = |name| {
            format!(
                r"The next line contains $n$ integers ${name}_1, \dots, {name}_n$ ($1 \le {name}_i \le 9$)."
            )
        };
        let input = format!(
            r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). The first line of each test case contains an integer $n$ ($1 \le n \le 9$). {} {} {promise}",
            row(x),
            row(y)
        );
        drafted(&with_prose(&input, "1\n2\n1 2\n3 4"))
    };
    for promise in ["All points are distinct.", r"Also, $(x_i, y_i) \ne (x_j, y_j)$ if $i \ne j$."]
    {
        let draft = of_rows(["x", "y"], promise);
        assert!(draft.doubts.is_empty(), "{draft:?}");
        let description = Description::compile(&draft.input).unwrap();
        let allows = |input| description.parse(input).is_ok();
        assert!(allows("2\n3\n1 1 2\n3 4 4\n3\n1 1 2\n3 4 4\n"), "{draft:?}");
        assert!(!allows("1\n3\n1 2 1\n3 4 3\n"), "{draft:?}");
    }
    // Nothing tells which of these rows holds the points.
    assert_eq!(of_rows(["p", "w"], "All points are distinct.").doubts.len(), 1);
}

#[test]
fn bounds_for_each_case_add_up_where_the_kind_has_no_range() {
    let bounds = [
        r"$2 \le N, M \le 90$",
        r"If $D = 1$, then $0 \le C \le N$.",
        r"If $D = 2$, then $0 \le C \le M$.",
    ];
    let draft = drafted(&with_block(&bounds, "$N$ $M$ / $D$ $C$", "3 4\n2 4"));
    assert!(compact(&draft).contains("C: 0..max(N, M)"), "{draft:?}");
}

#[test]
fn a_formula_that_the_story_calls_known_is_a_promise() {
    let input = r"The only line contains two integers $l$ and $r$.";
    let story =
        r"It is known that $r-l$ is always odd. They lie on a road ($1 \le l \le r \le 90$).";
    assert_exact(&[(
        format!("{story}\n{}", with_prose(input, "2 5")),
        "l: 1..90, r: l..90; require (r-l) % 2 == 1",
    )]);
}
