//! Promises about a whole row, string, grid or list of lines.

use super::{assert_exact, drafted, with_block};

#[test]
fn promises_about_rows() {
    let case = |promise: &str, expected| {
        let bounds = [r"$2 \le N \le 90$", r"$1 \le A_i, B_i \le 70$", promise];
        (
            with_block(
                &bounds,
                r"$N$ / $A_1$ $\dots$ $A_N$ / $B_1$ $\dots$ $B_N$",
                "3\n1 2 3\n4 6 5",
            ),
            expected,
        )
    };
    assert_exact(&[
        case(
            r"$A_1, \dots, A_N, B_1, \dots, B_N$ are all distinct.",
            "N: 2..90; A: array(N, 1..70, distinct); B: array(N, x: 1..70 where x not in A, distinct)",
        ),
        case(
            r"There is an $i$ such that $B_i \ge 6$.",
            "N: 2..90; A: array(N, 1..70); B: array(N, 1..70); require 6 <= max(B)",
        ),
        case(
            r"Not all of $A_1, \dots, A_N$ are equal.",
            "N: 2..90; A: array(N, 1..70); require min(A) < max(A); B: array(N, 1..70)",
        ),
        case(
            r"For each $1 \le v \le 3$, there is an $i$ such that $A_i = v$.",
            "N: 2..90; A: array(N, 1..70); repeat value in 1..3 { require value in A }; B: array(N, 1..70)",
        ),
        (
            with_block(
                &[r"$2 \le N \le 90$", r"$1 \le A_i \le 70$", "$B$ is a permutation of $A$."],
                r"$N$ / $A_1$ $\dots$ $A_N$ / $B_1$ $\dots$ $B_N$",
                "3\n1 2 2\n2 1 2",
            ),
            "N: 2..90; A: array(N, 1..70); hidden B_order: permutation(N); B: array(at in 1..N, A[B_order[at]])",
        ),
        (
            with_block(
                &[r"Each of $P_1, P_2, P_3$ is an integer between $1$ and $6$."],
                "$P_1$ $P_2$ $P_3$",
                "2 1 2",
            ),
            "P: array(3, 1..6)",
        ),
        (
            with_block(
                &[r"$2 \le N \le 90$", "Each $A_i$ is $-1$ or an integer between $1$ and $N$."],
                r"$N$ / $A_1$ $\dots$ $A_N$",
                "2\n-1 2",
            ),
            "N: 2..90; A: array(N, x: -1..N where 1 <= x and x <= N or x == -1)",
        ),
    ]);
}

#[test]
fn promises_about_strings() {
    let case = |promise: &str, expected| {
        let bounds = [r"$2 \le K \le 26$", "$S$ is a string of length $4$.", promise];
        (with_block(&bounds, "$K$ / $S$", "3\nabca"), expected)
    };
    assert_exact(&[
        case(
            "$S$ consists of the first $K$ lowercase letters.",
            r#"K: 2..26; S: string(4, "a-z", first(K))"#,
        ),
        case(
            "$S$ consists of the first $7$ lowercase letters.",
            r#"K: 2..26; S: string(4, "a-g")"#,
        ),
        case(
            "$S$ consists of lowercase letters. $S$ ends with `ca`.",
            r#"K: 2..26; S: string(4, "a-z"); require S[len(S)-1] == "c"; require S[len(S)] == "a""#,
        ),
    ]);
}

fn with_grid(story: &str, promise: &str) -> String {
    let bounds = [r"$2 \le H, W \le 30$", "$S_{i,j}$ is `.` or `o`.", promise];
    let format = r"$H$ $W$ / $S_{1,1}$$\ldots$$S_{1,W}$ / $\vdots$ / $S_{H,1}$$\ldots$$S_{H,W}$";
    format!("{story}\n{}", with_block(&bounds, format, "2 2\n.o\n.."))
}

#[test]
fn a_letter_is_known_by_what_the_story_says_it_means() {
    let story = "The cell is a pond if $S_{i,j}$ is `o`, and a meadow if it is `.`.";
    assert_exact(&[
        (
            with_grid(story, "There is at least one pond."),
            r#"H: 2..30, W: 2..30; S: grid(H, W, ".o"); require 1 <= count(S, "o")"#,
        ),
        (
            with_grid(story, r"$S_{i,1}$ is `.` for every $1 \le i \le H$."),
            r#"H: 2..30, W: 2..30; S: grid(H, W, ".o"); repeat at in 1..H { require S[at][1] == "." }"#,
        ),
    ]);
    assert_exact(&[(
        with_grid(story, "Cell $(H, W)$ is not a pond."),
        r#"H: 2..30, W: 2..30; S: grid(H, W, ".o"); require S[H][W] != "o""#,
    )]);
    for unknown in ["There is at least one bridge.", "There is at least one pond next to a meadow."]
    {
        assert_eq!(drafted(&with_grid(story, unknown)).unconfirmed(), [unknown]);
    }
}

#[test]
fn promises_about_lines() {
    let case = |promise: &str, expected| {
        let bounds = [r"$3 \le N \le 90$", r"$1 \le X_i, Y_i \le 70$", promise];
        (
            with_block(&bounds, r"$N$ / $X_1$ $Y_1$ / $\vdots$ / $X_N$ $Y_N$", "3\n1 2\n9 4\n3 8"),
            expected,
        )
    };
    assert_exact(&[
        case(
            "All wells are in distinct cells, and no well is in cell $(1, 1)$.",
            "N: 3..90; repeat N { X: 1..70, Y: 1..70; require X != 1 or Y != 1 }; require distinct(X, Y)",
        ),
        case(
            "$X_i$ and $Y_i$ are coprime.",
            "N: 3..90; repeat N { X: 1..70, Y: 1..70; require gcd(X, Y) == 1 }",
        ),
        case(
            r"$X_1, \dots, X_N, Y_1, \dots, Y_N$ are distinct.",
            "N: 3..90; let taken_X = set(); repeat N { X: 1..70, Y: 1..70; require X not in taken_X; \
             add X to taken_X; require Y not in taken_X; add Y to taken_X }",
        ),
    ]);
    let (statement, _) = case("The points form a convex polygon in counterclockwise order.", "");
    let draft = drafted(&statement);
    // It may have meant to allow three corners in a line.
    assert_eq!(
        (draft.input.as_str(), draft.unconfirmed().len()),
        ("N: 3..90\npolygon(N, 1..70)\n", 1)
    );
}

#[test]
fn promises_about_digits_and_mirror_images() {
    assert_exact(&[
        (
            with_block(&[r"$1 \le N < 10^7$", "$N$ does not contain the digit `0`."], "$N$", "417"),
            r#"N: pattern("[1-9]{1,7}")"#,
        ),
        (
            with_block(
                &[
                    r"$1 \le N \le 90$",
                    "$S$ is a binary string of length $N$.",
                    "$S$ is a palindrome.",
                ],
                "$N$ / $S$",
                "3\n101",
            ),
            r#"N: 1..90; hidden S_half: string((N+1)/2, "01"); S: string(at in 1..N, S_half[min(at, N+1-at)])"#,
        ),
    ]);
    let uneven =
        with_block(&[r"$1 \le N \le 500$", "$N$ does not contain the digit `0`."], "$N$", "417");
    assert_eq!(drafted(&uneven).unconfirmed(), ["N does not contain the digit `0`."]);
}

#[test]
fn bounds_that_follow_from_other_sentences() {
    let pairs = |promises: &[&str], expected| {
        let bounds = [&[r"$1 \le N, M \le 9$", r"$1 \le A_i \le N$"], promises].concat();
        let format = r"$N$ $M$ $K$ / $A_1$ $B_1$ / $\vdots$ / $A_K$ $B_K$";
        (with_block(&bounds, format, "3 2 2\n1 1\n3 1"), expected)
    };
    assert_exact(&[
        pairs(
            &[
                r"$1 \le K$",
                r"$1 \le B_i \le M$",
                "There are no $i$ and $j$ such that $A_i = A_j$ and $B_i = B_j$.",
            ],
            "N: 1..9, M: 1..9, K: 1..N*M; repeat K { A: 1..N, B: 1..M }; require distinct(A, B)",
        ),
        pairs(
            &[r"$1 \le K \le 9$", r"$0 \le B_i < P$, where $P = 97$", r"$N \equiv 1 \pmod{M}$"],
            "N: 1..9, M: 1..9, K: 1..9; require (N-1) % M == 0; repeat K { A: 1..N, B: 0..96 }",
        ),
    ]);
}

#[test]
fn cells_that_a_line_or_a_query_names() {
    let case = |promise: &str, expected| {
        let bounds = [r"$2 \le N \le 9$", r"$0 \le A_{i,j} \le 7$", r"$1 \le R, C \le N$", promise];
        let format =
            r"$N$ / $A_{1,1}$ $\dots$ $A_{1,N}$ / $\vdots$ / $A_{N,1}$ $\dots$ $A_{N,N}$ / $R$ $C$";
        (with_block(&bounds, format, "2\n0 0\n0 0\n1 2"), expected)
    };
    assert_exact(&[
        case(
            "$A_{i,1} = A_{i,N} = 0$",
            "N: 2..9; A: matrix(N, N, 0..7); repeat at in 1..N { require A[at][1] == 0 }; repeat at in 1..N { require A[at][N] == 0 }; R: 1..N, C: 1..N",
        ),
        case(
            r"$A_{R,C} \ne 7$",
            "N: 2..9; A: matrix(N, N, 0..7); R: 1..N, C: 1..N; require A[R][C] != 7",
        ),
    ]);
}

#[test]
fn a_letter_may_decide_the_value_at_its_place() {
    let bounds = [
        r"$1 \le N \le 9$",
        "$S$ is a binary string of length $N$.",
        r"$0 \le A_i \le 7$",
        "If $S_i = 0$, then $A_i = 0$.",
    ];
    assert_exact(&[(
        with_block(&bounds, r"$N$ / $S$ / $A_1$ $\dots$ $A_N$", "2\n01\n0 5"),
        r#"N: 1..9; S: string(N, "01"); A: array(i in 1..N, x: 0..7 where S[i] != "0" or x == 0)"#,
    )]);
}

#[test]
fn promises_about_one_line_or_some_value() {
    let case = |promise: &str, expected: &str| {
        let bounds = [r"$2 \le N \le 9$", r"$0 \le\mathit{A}_i, R_i, C_i \le 7$", promise];
        let format = r"$N$ / $A_1$ $\dots$ $A_N$ / $R_1$ $C_1$ / $\vdots$ / $R_N$ $C_N$";
        let draft = drafted(&with_block(&bounds, format, "2\n0 2\n1 3\n0 2"));
        assert_eq!(super::compact(&draft), format!("N: 2..9; A: array(N, 0..7); {expected}"));
        draft.unconfirmed()
    };
    let lines = "repeat N { R: 0..7, C: 0..7 }";
    for (promise, expected) in [
        (
            r"$R_1 \ne 0$",
            "repeat i in 1..N { R: 0..7, C: 0..7; require i != 1 or R != 0 }".to_owned(),
        ),
        (
            r"$(R_i, C_i) \ne (1, 1), (N, N)$",
            "repeat N { R: 0..7, C: 0..7; require R != 1 or C != 1; require R != N or C != N }"
                .to_owned(),
        ),
        (
            r"There exists $1 \le i \le N$ such that $A_i \ne i$.",
            format!(
                "let met_A = 0; repeat i in 1..N {{ set met_A = met_A + (A[i] != i) }}; require met_A > 0; {lines}"
            ),
        ),
    ] {
        assert_eq!(case(promise, &expected), [""; 0]);
    }
    let in_part = "repeat N { R: 0..7, C: 0..7; require R != C }";
    assert_eq!(case(r"$R_i \ne C_i, N$", in_part), ["R_i ≠ C_i, N"]);
}

#[test]
fn an_odd_length_in_a_range_and_letters_in_order() {
    let bounds = [
        "$S$ consists of lowercase letters.",
        "The length of $S$ is an odd number between $3$ and $11$.",
        "The characters in $S$ are in alphabetical order.",
    ];
    assert_exact(&[(
        with_block(&bounds, "$S$", "abb"),
        r#"S: string(3..11, "a-z", sorted); require len(S) % 2 == 1"#,
    )]);
}
