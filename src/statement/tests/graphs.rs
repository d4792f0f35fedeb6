//! Trees that are given by their parents, and graphs whose shape is only partly told.

use super::{assert_exact, with_block, with_prose};

#[test]
fn a_row_of_parents_is_a_tree() {
    let case = |row: &str, sample, expected| {
        let input = format!(
            "The first line contains an integer $n$ ($2 \\le n \\le 90$). The second line contains {row}, the parents of the vertices. It is guaranteed that they form a tree."
        );
        (with_prose(&input, sample), expected)
    };
    assert_exact(&[
        case(
            r"$n-1$ integers $p_2, \dots, p_n$ ($1 \le p_i \le n$, $p_i \ne i$)",
            "3\n3 1",
            "n: 2..90; p: array(n-1, 1..n, parents)",
        ),
        case(
            r"$n$ integers $p_1, \dots, p_n$ ($0 \le p_i \le n$)",
            "3\n3 0 2",
            "n: 2..90; p: array(n, 0..n, parents(0))",
        ),
        case(
            r"$n$ integers $p_1, \dots, p_n$ ($1 \le p_i \le n$)",
            "3\n3 2 2",
            "n: 2..90; p: array(n, 1..n, parents(itself))",
        ),
    ]);
}

#[test]
fn edges_are_as_they_are_said_to_be() {
    let format = r"$N$ $M$ / $u_1$ $v_1$ / $\vdots$ / $u_M$ $v_M$";
    let (sizes, ends) = (r"$1 \le N, M \le 90$", r"$1 \le u_i, v_i \le N$");
    let case = |bounds: &[&str], expected| (with_block(bounds, format, "3 2\n1 3\n3 2"), expected);
    assert_exact(&[
        case(
            &[
                sizes,
                "The graph is connected and does not contain any self-loops or multiple edges.",
            ],
            "N: 1..90, M: 1..90; graph(N, M, simple, connected)",
        ),
        case(
            &[sizes, ends, r"$u_i \ne v_i$", "All unordered pairs are distinct."],
            "N: 1..90, M: 1..90; graph(N, M, simple)",
        ),
        case(
            &[
                sizes,
                ends,
                r"$u_i \ne v_i$",
                "The graph is directed.",
                "There is at most one edge between any pair of vertices.",
            ],
            "N: 1..90, M: 1..90; graph(N, M, simple)",
        ),
        // The number of edges hints at a connected graph, but the sample is none.
        (
            with_block(
                &[r"$2 \le N \le 90$", r"$N-1 \le M \le 90$", ends],
                format,
                "3 2\n1 1\n3 2",
            ),
            "N: 2..90, M: N-1..90; repeat M { u: 1..N, v: 1..N }",
        ),
    ]);
}

#[test]
fn a_promise_holds_of_a_second_graph_only_if_it_is_made_of_that_one() {
    let case = |first: &str, second: &str, expected| {
        let lines = |count: &str, ends: &str| {
            format!(
                r"Each of the next ${count}$ lines contains two integers ${ends}$ ($1 \le {ends} \le n$)."
            )
        };
        let input = format!(
            r"The first line contains three integers $n$, $m$ and $k$ ($2 \le n \le 9$, $1 \le m, k \le 8$). {} {first} {} {second}",
            lines("m", "u, v"),
            lines("k", "x, y"),
        );
        (super::with_prose(&input, "2 1 1\n1 2\n2 1"), expected)
    };
    let simple = "There are no loops or multiple edges.";
    super::assert_exact(&[
        case(simple, simple, "n: 2..9, m: 1..8, k: 1..8; graph(n, m, simple); graph(n, k, simple)"),
        case(
            "",
            simple,
            "n: 2..9, m: 1..8, k: 1..8; graph(n, m, simple); repeat k { x: 1..n, y: 1..n }",
        ),
        case(
            "",
            "Both graphs are connected.",
            "n: 2..9, m: 1..8, k: 1..8; graph(n, m, connected); graph(n, k, connected)",
        ),
        case(
            "The graph is a simple connected undirected graph.",
            "",
            "n: 2..9, m: 1..8, k: 1..8; graph(n, m, simple, connected); repeat k { x: 1..n, y: 1..n }",
        ),
    ]);
}
