//! Trees that are given by their parents, and graphs whose shape is only partly told.

use super::{assert_exact, compact, drafted, with_block, with_prose};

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

const EDGES: &str = r"The first line contains integers $n$ and $m$ ($2 \le n, m \le 90$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).";

#[test]
fn a_class_of_graphs_that_has_no_flag_is_listed() {
    let tree = r"The first line contains an integer $n$ ($2 \le n \le 90$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).";
    for (class, input, sample, expected) in [
        ("binary tree", tree, "3\n1 2\n1 3", "tree(n)"),
        ("full binary tree", tree, "3\n1 2\n1 3", "tree(n)"),
        ("bipartite graph", EDGES, "3 2\n1 2\n1 3", "repeat m { u: 1..n, v: 1..n }"),
        ("cactus", EDGES, "3 2\n1 2\n1 3", "repeat m { u: 1..n, v: 1..n }"),
        ("planar graph", EDGES, "3 2\n1 2\n1 3", "repeat m { u: 1..n, v: 1..n }"),
    ] {
        let (given, promised) =
            (format!("You are given a {class}."), format!("The edges form a {class}."));
        for (sentence, statement) in [
            (&given, format!("{given}\n{}", with_prose(input, sample))),
            (&promised, with_prose(&format!("{input} {promised}"), sample)),
        ] {
            let draft = drafted(&statement);
            assert!(compact(&draft).ends_with(expected), "{draft:?}");
            assert_eq!(draft.unconfirmed(), [sentence.as_str()]);
        }
    }
}

#[test]
fn ends_with_ranges_of_their_own_make_a_bipartite_graph() {
    let input = r"The first line contains integers $a$, $b$ and $m$ ($1 \le a, b, m \le 90$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u \le a$, $1 \le v \le b$).";
    assert_exact(&[(
        format!("You are given a bipartite graph.\n{}", with_prose(input, "2 3 2\n1 1\n2 3")),
        "a: 1..90, b: 1..90, m: 1..90; repeat m { u: 1..a, v: 1..b }",
    )]);
}

#[test]
fn distinct_pairs_with_a_further_condition_stay_plain_lines() {
    let bounds = [
        r"$2 \le N, M \le 90$",
        r"$1 \le L_i < R_i \le N$",
        r"$(L_i, R_i) \ne (L_j, R_j)$ ($i \ne j$)",
        r"$L_i + R_i$ is odd.",
    ];
    assert_exact(&[(
        with_block(&bounds, r"$N$ $M$ / $L_1$ $R_1$ / $\vdots$ / $L_M$ $R_M$", "4 2\n1 2\n3 4"),
        "N: 2..90, M: 2..90; repeat M { L: 1..N-1, R: L+1..N; require (L+R) % 2 == 1 }; require distinct(L, R)",
    )]);
}

#[test]
fn a_row_that_is_shaped_like_parents_is_guessed_to_be_a_tree() {
    let input = r"The first line contains an integer $n$ ($2 \le n \le 90$). The second line contains $n-1$ integers $p_2, \dots, p_n$ ($1 \le p_i \le n$), the superiors.";
    let draft = drafted(&with_prose(input, "3\n3 1"));
    assert_eq!(compact(&draft), "n: 2..90; p: array(n-1, 1..n, parents)");
    assert_eq!(draft.unconfirmed(), ["the shape of the row (a tree): guessed"]);
    assert_exact(&[(with_prose(input, "3\n3 2"), "n: 2..90; p: array(n-1, 1..n)")]);
}
