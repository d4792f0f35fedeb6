//! Descriptions that between them use every part of the language.

/// Each with the number of tokens that its largest of a few cases at the limits must reach.
pub(super) const ALL: &[(&str, u64)] = &[
    (
        "N: 1..2*10^5, Q: 1..2*10^5\nA: array(N, -10^9..10^9)\nrepeat Q {\n one of {\n 1, i: 1..N, x: -10^9..10^9\n 2, l: 1..N, r: l..N\n }\n}",
        800_000,
    ),
    (
        "T: 1..10^4\nrepeat T {\n n: 1..2*10^5\n a: array(n, 1..10^9)\n}\nrequire sum(n) <= 2*10^5",
        200_000,
    ),
    (
        "N: 2..1000, M: 2..1000\nmaze: grid(N, M, \".#ST\")\nrequire count(maze, \"S\") == 1 and count(maze, \"T\") == 1",
        990_000,
    ),
    (
        "N: 2..10^5, M: N-1..min(2*10^5, N*(N-1)/2)\ngraph(N, M, 1..10^9, simple, connected)\ns: 1..N, t: 1..N\nrequire s != t",
        600_000,
    ),
    ("a: -2^63..2^64-1, b: a..2^64-1, c: 0..min(10, b^9 * b^9)", 3),
    ("n: 1..10^5\ntree(n, -5..5, from 0, ordered)", 290_000),
    ("n: 1..10^9, m: 0..10^5\ngraph(n, m, simple, directed, acyclic)", 190_000),
    ("n: 1..300, m: 0..10^5\ngraph(n, m, directed, simple)", 170_000),
    ("n: 1..10^4, m: 0..10^4\ngraph(n, m, acyclic)", 19_000),
    ("n: 1..10^4, m: 0..10^5\ngraph(n, m, real(0..1, 3), connected, directed, acyclic)", 290_000),
    ("n: 1..50, m: 0..1000\ngraph(n, m)", 1990),
    ("n: 2..10^5\narray(i in 2..n, 1..i-1)\nq: 1..10^5\nrepeat q { l: 1..n, r: l+1..n }", 290_000),
    (
        "n: 1..10^5\np: permutation(n)\npermutation(n, from 0)\nrepeat i in 1..n { require p[i] != i }",
        190_000,
    ),
    (
        "n: 0..10^5, k: 1..10^5\narray(n, 1..k, distinct)\narray(n, -3..3, sorted), array(n, 1..10^18, distinct, descending)",
        290_000,
    ),
    ("n: 1..10^4\narray(i in 1..n, i..2*n, sorted)", 9900),
    (
        "n: 1..10^4\narray(n, string(1..8, \"a-z\"), distinct)\narray(n, word(\"b\", \"a\", \"c\"), sorted)",
        20_000,
    ),
    (
        "s: string(1..10^5, \"a-z0-9_-\")\nt: string(len(s), \"ab\")\nrequire s != t\nk: 1..len(s)",
        190_000,
    ),
    ("T: 1..10^4\nrepeat T { s: string(1..10^5, \"01\") }\nrequire sum(len(s)) <= 3*10^5", 290_000),
    (
        "pattern(\"ABC[0-9]{3}\"), pattern(\"(0|-?[1-9]\\d{0,30})\"), pattern(\"[a-z]+( [a-z]+)*\")",
        1000,
    ),
    ("n: 1..100\nrepeat n { pattern(\"[a-zA-Z ,.]{1,80}\") }", 7000),
    ("x: real(-1.5..1e3, 6), y: real(x..1000, 2), eps: real(1e-6..0.1, 9)\nrequire x < y", 3),
    ("n: 1..500, m: 1..500\nmatrix(n, m, 0..9)\nrequire n * m <= 10^5", 99_000),
    (
        "T: 1..1000\nrepeat T {\n n: 1..10^6, m: 1..10^6\n require n * m <= 10^6\n g: grid(n, m, \".#\")\n require g[1][1] == \".\" and g[n][m] == \".\"\n}\nrequire sum(n * m) <= 10^6",
        900_000,
    ),
    ("repeat 1..1000 {\n a: 0..100, b: 0..100\n}\n0, 0", 1900),
    ("repeat 1..100 {\n n: 1..100\n array(n, 1..9)\n}\n0", 9000),
    ("n: 0..9\nrepeat 1..99 { array(n, 1..9) }\n0", 500),
    ("repeat 2..99 { one of { 1..9; { let unseen = 0 } } }\n0", 30),
    ("repeat 0..1000 { word(\"END\", \"go\"), 1..9 }\n\"END\"", 1900),
    ("n: 1..9\nrepeat 1..10^4 { 1..n, 1..n }", 19_000),
    (
        "Q: 1..10^5\nlet size = 0\nrepeat Q {\n one of {\n { \"push\", x: 1..10^9\n set size = size + 1 }\n { \"pop\"\n set size = size - 1 } if size > 0\n \"get\", k: 1..size\n }\n}",
        120_000,
    ),
    (
        "n: 1..10^5\nlet depth = 0\nrepeat n {\n one of {\n { \"(\"; set depth = depth + 1 }\n { \")\"; set depth = depth - 1 } if depth > 0\n }\n}\nrequire depth == 0",
        90_000,
    ),
    (
        "q: 1..10^4\nlet asked = 0\nrepeat q { one of {\n 1, x: 1..9\n { 2; set asked = 1 }\n } }\nrequire asked == 1",
        10_000,
    ),
    (
        "n: 1..10^5, m: 0..2*10^5\nrepeat m {\n a: 1..n, b: 1..n\n require a < b\n}\nrequire distinct(a, b)",
        390_000,
    ),
    // The last few free pairs are left to chance, so n stops short of its limit.
    ("n: 2..40\nrepeat n*(n-1)/2 { a: 1..n, b: a+1..n }\nrequire distinct(a, b)", 1000),
    ("n: 1..10^4\nrepeat n { x: 1..100, y: 1..100 }\nrequire distinct(x, y)", 15_000),
    ("n: 1..10^4\nrepeat n { s: string(1..5, \"a-z\") }\nrequire distinct(s)", 30_000),
    ("n: 1..10^5, k: 1..10^9\na: array(n, 1..10^4)\nrequire sum(a) == k", 99_000),
    ("n: 1..10^5\na: array(n, 1..10^9)\nrequire sum(a) <= 10^6 and sum(a) % 2 == 0", 99_000),
    ("n: 1..10^5\na: array(n, -10^9..10^9)\nrequire sum(a) == 0", 99_000),
    ("n: 1..1000\na: array(n, 1..10^6, distinct)\nrequire sum(a) <= 10^6", 900),
    ("n: 1..10^5, k: 1..10^9\nrepeat n { x: 0..10^9, y: 1..5 }\nrequire sum(x) == k", 190_000),
    (
        "n: 1..10^5\nrequire n % 2 == 0\ns: string(n, \"()\")\nrequire count(s, \"(\") == count(s, \")\")",
        99_000,
    ),
    ("n: 1..10^5\nstring(n, \"()[]\", balanced)", 99_000),
    (
        "n: 1..10^5, k: 0..n\ns: string(n, \"01?\")\nrequire count(s, \"1\") == k and count(s, \"?\") >= 1",
        99_000,
    ),
    (
        "n: 1..100, m: 1..100\nrepeat n { row: string(m, \".*\") }\nrequire count(row, \"*\") >= 1",
        9000,
    ),
    ("n: 1..10^5, q: 1..10^5\na: array(n, 0..10^9)\nrepeat q { i: 1..n, x: 1..a[i] }", 290_000),
    ("n: 1..10^5\na: array(n, 1..10^9)\narray(i in 1..n, 1..a[i])\nk: 1..sum(a), max(a)", 190_000),
    ("n: 1..10^5\na: array(n, 1..3)\nrepeat i in 2..n { require a[i] != a[i-1] }", 99_000),
    ("n: 1..10^18, k: 1..10^9\nrequire n % k == 0 and k > 1", 2),
    ("a: 1..10^9, b: 1..10^9, c: 1..10^9\nrequire a + b == c and gcd(a, b) == 1", 3),
    ("n: 1..17\narray(2^n, 0..1)", 130_000),
    ("n: 1..500\nrepeat i in 1..n { array(i, 0..99) }", 120_000),
    ("T: 1..10^4\nrepeat T {\n n: 1..10^5\n array(n, 0..1)\n}", 1_000_000),
    ("n: 1..10^18\narray(n, 0..1)", 1_000_000),
    (
        "q: 1..10^5\nrepeat q { one of {\n 1, k: 1..10^5, array(k, 1..9)\n 2, k: 0..5\n 3\n } }\nrequire sum(k) <= 2*10^5",
        200_000,
    ),
    (
        "T: 1..100\nrepeat T {\n n: 2..10^5, m: 1..10^5\n graph(n, m, simple)\n}\nrequire sum(n) + sum(m) <= 10^5",
        50_000,
    ),
    ("n: 1..1000\nsizes: array(n, 0..100)\nrepeat i in 1..n { array(sizes[i], 1..9) }", 50_000),
    ("q: 1..1000\nrepeat q { one of {\n x: 1..10\n x: 5..20, y: 1..2\n x: 1..100\n } }", 1000),
    ("s: string(0..100, \"ab\")\nt: string(0..100, \"ab\")\narray(0..9, 1..9)", 200),
    (
        "n: 1..100\nrepeat n {\n op: word(\"L\", \"R\"), x: 0..9\n require op == \"L\" or x > 0\n}",
        190,
    ),
];
