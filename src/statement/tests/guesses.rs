//! Conditions that no phrase reads: guessed from a key word or from the samples, and always listed.

use super::{compact, drafted, with_prose};

const ROW: &str = r"The second line contains $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le 70$) — the heights of the lamps.";
const LINES: &str = r"Each of the next $n$ lines contains $t$, $x$ and $y$ ($1 \le t, x, y \le 70$) — the hour, the column and the row of a spark.";
const ROADS: &str = r"The next line contains $m$ ($1 \le m \le 20$). Each of the next $m$ lines contains $u$ and $v$ ($1 \le u, v \le n$).";

fn page(lines: &str, condition: &str, sample: &str) -> String {
    let count = r"The first line contains $n$ ($2 \le n \le 9$).";
    with_prose(&format!("{count} {lines} {condition}"), sample)
}

#[test]
fn a_key_word_is_stated_and_its_sentence_is_still_listed() {
    let (row, lines, roads) = ("3\n1 2 3", "2\n1 5 6\n2 5 7", "3\n2\n1 2\n2 3");
    for (layout, sample, condition, stated) in [
        (ROW, row, "No height was ever ordered twice.", "1..70, distinct)"),
        (ROW, row, "These happen to form a correct permutation.", "permutation(n)"),
        (
            ROW,
            row,
            "The lamps stand in the order of strictly increasing height.",
            "distinct, sorted)",
        ),
        (ROW, row, "The total height of the lamps does not exceed $99$.", "require sum(a) <= 99"),
        (LINES, lines, "No two sparks fly at the same hour, luckily.", "require distinct(t)"),
        (LINES, lines, "No two sparks ever land on the same spot.", "require distinct(x, y)"),
        (LINES, lines, "No report is ever sent more than once.", "require distinct(t, x, y)"),
        (LINES, lines, "Sparks come in non-decreasing order of the hour.", "require t >= last_t"),
        (
            ROADS,
            roads,
            "It is guaranteed that the town was connected before the flood.",
            "connected",
        ),
        (ROADS, roads, "It is guaranteed that no lane leads from a yard back to itself.", "u != v"),
    ] {
        let draft = drafted(&page(layout, condition, sample));
        assert!(compact(&draft).contains(stated), "{condition}\n{draft:?}");
        let listed = format!("{} (stated by a guess)", condition.replace('$', ""));
        assert_eq!(draft.unconfirmed(), [listed]);
    }
}

#[test]
fn a_guess_gives_way_to_the_samples_and_is_not_made_of_the_answer() {
    for (condition, sample) in [
        ("No height was ever ordered twice.", "3\n4 4 5"),
        ("The lamps stand in the order of strictly increasing height.", "3\n9 4 5"),
        ("It is guaranteed that all answers are different from zero and unique.", "3\n4 9 5"),
    ] {
        let draft = drafted(&page(ROW, condition, sample));
        assert_eq!(compact(&draft), "n: 2..9; a: array(n, 1..70)", "{condition}");
        assert_eq!(draft.unconfirmed(), [condition]);
    }
}

#[test]
fn rows_with_one_sum_in_every_sample_are_listed_unless_that_is_stated() {
    let second = r"The third line contains $n$ integers $b_1, \dots, b_n$ ($1 \le b_i \le 70$).";
    let listed = |promise: &str, sample: &str| {
        drafted(&page(ROW, &format!("{second} {promise}"), sample)).unconfirmed()
    };
    let same = "3\n4 9 5\n6 6 6";
    assert_eq!(listed("", same), ["a and b have one sum in every sample, and may have to"]);
    assert_eq!(listed("", "3\n4 9 5\n6 6 7"), [""; 0]);
    assert_eq!(listed(r"It is guaranteed that $\sum a_i = \sum b_i$.", same), [""; 0]);
}

#[test]
fn lines_that_repeat_earlier_ones_in_every_sample_are_listed() {
    let lists = r"Each of the next $n$ lines contains $u$ and $v$ ($1 \le u, v \le 70$).
        The next line contains $k$ ($1 \le k \le 9$).
        Each of the next $k$ lines contains $x$ and $y$ ($1 \le x, y \le 70$).";
    let listed = |later: &str| {
        drafted(&page(lists, "", &format!("3\n1 2\n2 3\n5 4\n{later}"))).unconfirmed()
    };
    let doubt = r#"each later "x y" is an earlier line in every sample, and may have to be"#;
    assert_eq!(listed("2\n2 3\n4 5"), [doubt]);
    assert_eq!(listed("2\n2 3\n1 5"), [""; 0]);
    assert_eq!(listed("1\n2 3"), [""; 0]);
}

#[test]
fn test_cases_that_nothing_counts_are_listed() {
    let opening = "The input consists of several test cases.";
    let line = r"The first line contains $n$ ($2 \le n \le 9$).";
    let draft = drafted(&with_prose(&format!("{opening} {line} {ROW}"), "3\n4 9 5"));
    assert_eq!(draft.unconfirmed(), [opening]);
}

#[test]
fn a_condition_on_the_next_line_is_stated_with_its_gap() {
    let spans =
        r"Each of the next $n$ lines contains $l_i$ and $r_i$ ($1 \le l_i \le r_i \le 70$).";
    for (layout, condition, sample, stated) in [
        (spans, "r_i + 1 < l_{i+1}", "2\n1 2\n4 4", "require l >= last_r+2"),
        (spans, r"r_i \ne r_{i+1}", "2\n1 2\n4 4", "require r != last_r"),
        (ROW, r"a_i + 3 \le a_{i+1}", "2\n1 4", "require a[at] - a[at-1] >= 3"),
    ] {
        let draft =
            drafted(&page(layout, &format!("It is guaranteed that ${condition}$."), sample));
        assert!(draft.doubts.is_empty() && draft.input.contains(stated), "{draft:?}");
    }
    for partial in [r"r_{n-1} < l_n", r"l_i = 1 \Rightarrow r_i \ne r_{i+1}"] {
        let draft =
            drafted(&page(spans, &format!("It is guaranteed that ${partial}$."), "2\n1 2\n4 4"));
        assert!(!draft.input.contains("last_") && !draft.doubts.is_empty(), "{draft:?}");
    }
}

#[test]
fn a_row_with_no_bound_is_guessed_to_hold_indices_if_it_could() {
    let row = r"The second line contains $n$ integers $d_1, \dots, d_n$.";
    let guessed = |sample| compact(&drafted(&page(row, "", sample)));
    assert_eq!(guessed("3\n3 3 1"), "n: 2..9; d: array(n, 1..n)");
    assert_eq!(guessed("3\n3 8 1"), "n: 2..9; d: array(n, 1..10)");
}

#[test]
fn names_keep_their_order_beside_a_run_of_them() {
    let spans =
        r"Each of the next $n$ lines has two values $p$ and $q$: the lamps $p \dots q$ are lit.";
    let draft =
        drafted(&page(spans, r"It is guaranteed that $1 \le p \le q \le n$.", "2\n1 2\n2 2"));
    assert_eq!(compact(&draft), "n: 2..9; repeat n { p: 1..n, q: p..n }");
}

#[test]
fn values_that_two_rows_share_out_are_kept_apart() {
    let second = r"The third line contains $n$ integers $b_1, \dots, b_n$ ($1 \le b_i \le 70$).";
    let promise = "It is guaranteed that no height is found more than once in either $a$ or $b$.";
    let draft = |sample| drafted(&page(ROW, &format!("{second} {promise}"), sample)).input;
    assert!(draft("2\n4 9\n6 1").contains("where x not in a, distinct"));
    assert!(draft("2\n4 9\n9 1").contains("b: array(n, 1..70, distinct)"));
}

#[test]
fn korean_has_key_words_too() {
    let promise = "같은 높이가 두 차례 나오는 일은 없다.";
    let draft = drafted(&format!(
        "입력\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9) 둘째 줄에 N개의 정수 A_i가 주어진다. (1 ≤ A_i ≤ 70) {promise}\n\
         출력\n답을 출력한다.\n예제 입력 1\n3\n4 9 5\n예제 출력 1\n0\n"
    ));
    assert_eq!(compact(&draft), "N: 1..9; A: array(N, 1..70, distinct)");
    assert_eq!(draft.unconfirmed(), [format!("{promise} (stated by a guess)")]);
}
