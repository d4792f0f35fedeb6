//! Limits that hold of some tests, or of some queries, only.

use super::{compact, drafted};

fn with_sections(constraints: &str, format: &str, sample: &str) -> String {
    format!("## Input\n{format}\n## Output\nPrint it.\n{constraints}\n```input1\n{sample}\n```\n")
}

#[test]
fn a_value_that_only_subtasks_bound_takes_the_widest_limit_as_a_guess() {
    let subtasks = [
        "- $2 \\le N \\le 20$ - 30 points.\n- $1 \\le N \\le 900$ - 70 points.",
        "## Subtasks\n- $2 \\le N \\le 20$, $K \\le 3$\n- $1 \\le N \\le 900$",
        "Subtask 1 [30 points]\n- $2 \\le N \\le 20$\n- $K \\le 3$\n\nSubtask 2 [70 points]\n- $1 \\le N \\le 900$",
    ];
    for subtasks in subtasks {
        let constraints = format!("## Constraints\n- $1 \\le K \\le 50$\n\n{subtasks}");
        let draft =
            drafted(&with_sections(&constraints, "One line with two integers $N$ and $K$.", "3 2"));
        assert_eq!(compact(&draft), "N: 1..900, K: 1..50", "{subtasks}");
        assert_eq!(draft.unconfirmed(), ["the range of N (1..900): guessed"]);
    }
}

#[test]
fn a_subtask_whose_list_has_no_marks_is_reported() {
    let constraints = "## Constraints\n$1 \\le N \\le 900$\n\nSubtask 1: 30 points\n\n$N \\le 20$";
    let draft = drafted(&with_sections(constraints, "One line with an integer $N$.", "3"));
    assert_eq!(compact(&draft), "N: 1..20");
    assert_eq!(draft.unconfirmed(), ["Subtask 1: 30 points"]);
}

#[test]
fn a_kind_of_query_governs_its_line_or_its_list_and_no_more() {
    let format =
        "The first line contains $Q$. Each of the next $Q$ lines is one of:\n- `1 x y`\n- `2 x y`";
    for kinds in [
        "- In queries of type 1: $1 \\le x$. $x \\le 5$\n- In queries of type 2: $1 \\le x$. $x \\le 70$",
        "- In queries of type 1:\n  - $1 \\le x \\le 5$\n- In queries of type 2:\n  - $1 \\le x \\le 70$",
    ] {
        let constraints =
            format!("## Constraints\n- $1 \\le Q \\le 9$\n{kinds}\n- $0 \\le y \\le 8$");
        let draft = drafted(&with_sections(&constraints, format, "2\n1 2 3\n2 4 5"));
        assert_eq!(
            compact(&draft),
            "Q: 1..9; repeat Q { one of { 1, x: 1..5, y: 0..8; 2, x: 1..70, y: 0..8 } }",
            "{kinds}"
        );
    }
}

#[test]
fn a_sample_that_breaks_one_end_of_a_range_leaves_the_other() {
    let draft = drafted(&with_sections(
        "## Constraints\n$1 \\le N \\le 900$",
        "One line with an integer $N$.",
        "0",
    ));
    assert_eq!(compact(&draft), "N: 0..900");
    assert!(draft.unconfirmed()[0].contains("left out"), "{draft:?}");
}

#[test]
fn a_sum_that_only_subtasks_limit_is_reported() {
    let format = "The first line contains $T$, the number of test cases. Each test case is a line with an integer $N$.";
    let subtasks = "## Subtasks\n- The sum of $N$ over all test cases is at most $50$.\n- The sum of $N$ over all test cases is at most $700$.";
    let draft = |more: &str| {
        let limits = "- $1 \\le T \\le 9$\n- $1 \\le N \\le 300$";
        let constraints = format!("## Constraints\n{limits}\n{more}\n\n{subtasks}");
        drafted(&with_sections(&constraints, format, "2\n3\n4"))
    };
    assert_eq!(draft("").unconfirmed(), ["The sum of N over all test cases is at most 700."]);
    assert!(
        draft("- The sum of $N$ over all test cases is at most $900$.").unconfirmed().is_empty()
    );
}

#[test]
fn a_promise_holds_of_each_item_in_the_list_below_it() {
    let with_items = |items: &str| {
        let input = format!(
            "The first line contains an integer $n$ ($2 \\le n \\le 9$). Each of the next $n$ lines contains $n$ integers \
             $a_{{i,1}}, \\dots, a_{{i,n}}$ ($0 \\le a_{{i,j}} \\le 70$).\nIt is guaranteed that:\n{items}"
        );
        drafted(&with_sections("", &input, "2\n0 3\n3 0"))
    };
    let stated = with_items("- for all $1 \\le i \\le n$, $a_{i,i} = 0$.");
    assert_eq!(compact(&stated), "n: 2..9; a: matrix(n, n, 0..70, diagonal(0))");
    assert!(stated.doubts.is_empty(), "{stated:?}");
    let item = "the numbers are the distances in some town.";
    assert_eq!(with_items(&format!("- {item}")).unconfirmed(), [item]);
}
