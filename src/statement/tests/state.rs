//! Queries that need something of a collection, and values that are made from hidden ones.

use super::{assert_exact, compact, drafted, with_block, with_prose};
use crate::statement::doubt::Doubt;

fn queries(story: &str, promise: &str, sample: &str) -> String {
    let bounds = [r"$1 \le Q \le 90$", r"$1 \le x \le 70$", promise];
    format!("{story}\n{}", with_block(&bounds, r"$Q$ / $query_1$ / $\vdots$ / $query_Q$", sample))
}

const SHELF: &str =
    "There is a shelf $S$, which is initially empty.\n- `1 x`: Put book $x$ on it.\n";

#[test]
fn queries_need_what_earlier_ones_left() {
    let counted = r#"let stock_size = 0; repeat Q { one of { { 1, x: 1..70; set stock_size = stock_size + 1 }; "#;
    for (second, promise, sample, expected) in [
        (
            "- `2`: Remove the first book.",
            "$S$ is not empty when a query of type $2$ is given.",
            "2\n1 5\n2",
            format!(
                "{counted}{{ 2; require 1 <= stock_size; set stock_size = stock_size - 1 }} }} }}"
            ),
        ),
        (
            "- `2 k`: Remove $k$ books from the shelf. It is guaranteed that the size of $S$ is at least $k$ at that point.",
            r"$1 \le k$",
            "2\n1 5\n2 1",
            format!("{counted}{{ 2, k: 1..stock_size; set stock_size = stock_size - k }} }} }}"),
        ),
        (
            "- `2 x`: Remove book $x$.",
            "In a query of type $2$, $x$ is in $S$ at that point.",
            "2\n1 5\n2 5",
            "let stock = multiset(); repeat Q { one of { { 1, x: 1..70; add x to stock }; \
             { 2, x: 1..70; require x in stock; remove x from stock } } }"
                .to_owned(),
        ),
    ] {
        let draft = drafted(&queries(&format!("{SHELF}{second}"), promise, sample));
        assert_eq!(compact(&draft), format!("Q: 1..90; {expected}"));
        assert!(matches!(draft.doubts[..], [Doubt::Guess(_)]), "{:?}", draft.doubts);
    }
}

#[test]
fn a_need_is_only_listed_if_the_collection_cannot_be_followed() {
    let promise = "In a query of type $2$, $x$ is in $S$ at that point.";
    for story in [
        format!("{SHELF}- `2 x`: If book $x$ is red, remove it."),
        "There is a shelf $S$ of old books.\n- `1 x`: Put book $x$ on it.\n- `2 x`: Remove book $x$.".to_owned(),
    ] {
        let draft = drafted(&queries(&story, promise, "2\n1 5\n2 5"));
        assert!(!draft.input.contains("stock"), "{}", draft.input);
        assert_eq!(draft.unconfirmed(), [promise.replace('$', "")]);
    }
}

#[test]
fn powers_and_values_that_may_repeat() {
    let row = |bound: &str, promise: &str, sample: &str| {
        let input = format!(
            r"The first line contains an integer $n$ ($2 \le n \le 90$). The second line contains $n$ integers $a_1, \dots, a_n$ (${bound}$). {promise}"
        );
        with_prose(&input, sample)
    };
    assert_exact(&[
        (
            row(r"1 \le a_i \le 9", "$n$ is a power of two.", "2\n1 1"),
            "hidden n_power: 1..6; n: 2^n_power; a: array(n, 1..9)",
        ),
        (
            row(r"3 \le a_i \le 81", "Each $a_i$ is a power of $3$.", "2\n3 81"),
            "n: 2..90; hidden a_power: array(n, 1..4); a: array(at in 1..n, 3^a_power[at])",
        ),
        (
            row(r"1 \le a_i \le n", "No value occurs more than twice.", "3\n1 2 1"),
            "n: 2..90; hidden a_slot: array(n, 2..2*n+1, distinct); a: array(at in 1..n, a_slot[at]/2)",
        ),
        (
            row(r"0 \le a_i \le n", "All nonzero elements are distinct.", "3\n0 2 0"),
            "n: 2..90; hidden a_slot: array(n, 1-n..n, distinct); a: array(at in 1..n, max(a_slot[at], 0))",
        ),
    ]);
}
