//! Sets, hidden values and the properties of whole sequences: each is read, made and shrunk.

use super::validity::assert_round_trip;
use super::{compiled, generated, shrunk};
use crate::description::Description;
use crate::description::ir::prime;
use crate::{Problem, Scale};

struct Construct {
    source: &'static str,
    valid: &'static str,
    /// An input that only the construct rules out, and a word of the reason.
    invalid: (&'static str, &'static str),
    /// What any input shrinks to if all of them fail.
    smallest: &'static str,
}

const CONSTRUCTS: &[Construct] = &[
    Construct {
        source: "Q: 1..10^5\nlet bag = multiset()\nrepeat Q { one of {\n{ 1, x: 0..10^9; add x to bag }\n{ 2, x: 0..10^9; remove x from bag }\n} }",
        valid: "4\n1 7\n1 7\n2 7\n2 7\n",
        invalid: ("3\n1 7\n2 7\n2 7\n", "remove x from bag"),
        smallest: "1\n1 0\n",
    },
    Construct {
        source: "n: 2..10^5, Q: 1..10^5\nlet edges = set()\nrepeat Q { one of {\n{ \"+\", u: 1..n, v: u+1..n; add (u, v) to edges } if (u, v) not in edges\n{ \"-\", u: 1..n, v: 1..n; remove (u, v) from edges }\n} }",
        valid: "3 3\n+ 1 3\n- 1 3\n+ 1 3\n",
        invalid: ("3 2\n+ 1 3\n+ 1 3\n", "not in edges"),
        smallest: "2 1\n+ 1 2\n",
    },
    Construct {
        source: "n: 1..10^5, Q: 1..10^5\nlet on = array(n, 0)\nrepeat Q { one of {\n{ 1, i: 1..n; set on[i] = 1 } if on[i] == 0\n{ 2, i: 1..n; set on[i] = 0 } if on[i] == 1\n} }",
        valid: "2 3\n1 2\n2 2\n1 2\n",
        invalid: ("2 2\n1 2\n2 1\n", "on[i] == 1"),
        smallest: "1 1\n1 1\n",
    },
    Construct {
        source: "n: 2..10^5, m: 1..n-1, k: 1..n-m\na: array(m, 1..n, distinct)\narray(k, p: 1..n where p not in a)",
        valid: "4 2 2\n1 3\n4 2\n",
        invalid: ("4 2 2\n1 3\n4 3\n", "p not in a"),
        smallest: "2 1 1\n1\n2\n",
    },
    Construct {
        source: "m: 1..10^5, k: 1..10^5\nrepeat m { a: 1..10^9, b: 1..10^9 }\nrepeat k { u: 1..10^9, v: 1..10^9; require (u, v) in (a, b) }",
        valid: "2 1\n5 6\n7 8\n7 8\n",
        invalid: ("2 1\n5 6\n7 8\n5 8\n", "in (a, b)"),
        smallest: "1 1\n1 1\n1 1\n",
    },
    Construct {
        source: "S: string(1..10^5, \"a-z\")\nhidden k: 1..len(S)+1, c: string(1, \"a-z\")\nstring(i in 1..len(S)+1, if(i == k, c[1], S[i - (i > k)]))",
        valid: "abcd\nabxcd\n",
        invalid: ("abcd\nabxdc\n", "letter is not"),
        smallest: "a\naa\n",
    },
    Construct {
        source: "n: 1..10^5\narray(n-1, 1..n, parents)",
        valid: "4\n4 1 3\n",
        invalid: ("4\n4 1 2\n", "root"),
        smallest: "1\n\n",
    },
    Construct {
        source: "n: 1..10^5\narray(n, -1..n, parents(-1))",
        valid: "3\n3 -1 2\n",
        invalid: ("3\n-1 -1 2\n", "root"),
        smallest: "1\n-1\n",
    },
    Construct {
        source: "n: 2..10^5\narray(n, 1..n, parents(itself))",
        valid: "3\n3 2 2\n",
        invalid: ("3\n2 3 1\n", "root"),
        smallest: "2\n1 1\n",
    },
    Construct {
        source: "n: 2..6\nhidden p: permutation(n)\narray(i in 2..n, p[i] - p[i-1])",
        valid: "4\n2 -3 2\n",
        invalid: ("4\n1 -1 1\n", "hidden value"),
        smallest: "2\n1\n",
    },
    Construct {
        source: "n: 2..10^5, m: 1..10^5\ngraph(n, m, directed, simple, acyclic, reachable(n))",
        valid: "4 2\n2 4\n1 2\n",
        invalid: ("4 2\n4 2\n1 2\n", "out of reach"),
        smallest: "2 1\n1 2\n",
    },
    Construct {
        source: "n: 1..10^5, m: 0..10^5\ngraph(n, m, directed, loopless, reachable)",
        valid: "3 3\n1 3\n3 2\n3 2\n",
        invalid: ("3 2\n1 3\n2 3\n", "out of reach"),
        smallest: "1 0\n",
    },
    Construct {
        source: "n: 1..1000, m: 2..1000\ng: grid(n, m, \".#SG\", path(\"S\", \"G\", \"#\"))\nrequire count(g, \"S\") == 1 and count(g, \"G\") == 1",
        valid: "2 3\nS#G\n...\n",
        invalid: ("2 3\nS#G\n.#.\n", "no such path"),
        smallest: "1 2\nSG\n",
    },
    Construct {
        source: "n: 1..1000, m: 1..1000\ngrid(n, m, \".#\", path(1, 1, n, m, \"#\"))",
        valid: "2 2\n.#\n..\n",
        invalid: ("2 2\n.#\n#.\n", "no such path"),
        smallest: "1 1\n.\n",
    },
    Construct {
        source: "n: 1..500\ng: grid(n, n, \".#\")\nrepeat i in 1..n { require count(g[i], \"#\") == 1 }\nrepeat j in 1..n { require count(column(g, j), \"#\") == 1 }",
        valid: "2\n.#\n#.\n",
        invalid: ("2\n.#\n.#\n", "column(g, j)"),
        smallest: "1\n#\n",
    },
    Construct {
        source: "n: 1..300, m: 1..300\na: matrix(n, m, 0..9)\nrepeat i in 1..n { require sum(a[i]) == 9 }",
        valid: "2 2\n4 5\n9 0\n",
        invalid: ("2 2\n4 5\n9 1\n", "sum(a[i])"),
        smallest: "1 1\n9\n",
    },
    Construct {
        source: "n: 1..10^5, K: 1..10^9\nrepeat n { l: 1..10^9, r: l..10^9 }\nrequire max(r) == K and min(r - l) == 0",
        valid: "2 8\n1 8\n3 3\n",
        invalid: ("2 8\n1 7\n3 3\n", "max(r) == K"),
        smallest: "1 1\n1 1\n",
    },
    Construct {
        source: "n: 1..50\nS: array(n, string(1..50, \"a-z\"))\nrequire total_len(S) <= 50",
        valid: "2\nab c\n",
        invalid: ("2\naaaaaaaaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbbbbbbb\n", "total_len(S) = 51"),
        smallest: "1\na\n",
    },
    Construct {
        source: "n: 1..10^5\narray(n, prime(2..10^18))",
        valid: "2\n2 999999999999999989\n",
        invalid: ("2\n2 3215031751\n", "prime"),
        smallest: "1\n2\n",
    },
    Construct {
        source: "string(1..10^5, \"a-z()[]\", balanced(\"()[]\"))",
        valid: "a(b[]c)d\n",
        invalid: ("a(b[)]\n", "without a partner"),
        smallest: "a\n",
    },
    Construct {
        source: "n: 3..10^5\npolygon(n, -10^9..10^9)",
        valid: "4\n0 0\n2 0\n2 2\n0 1\n",
        invalid: ("5\n0 9\n-5 -7\n8 3\n-8 3\n5 -7\n", "convex"),
        smallest: "3\n0 0\n1 0\n0 1\n",
    },
    Construct {
        source: "n: 1..300, m: 1..300\nA: matrix(n, m, 1..n*m)\nrequire distinct(A)",
        valid: "2 2\n1 4\n3 2\n",
        invalid: ("2 2\n1 4\n4 2\n", "repeats an earlier item"),
        smallest: "1 1\n1\n",
    },
    Construct {
        source: "n: 1..300, m: 1..300\nA: matrix(n, m, 1..99)\nrequire n == 1 or distinct(A)",
        valid: "1 2\n4 4\n",
        invalid: ("2 2\n1 4\n4 2\n", "distinct(A)"),
        smallest: "1 1\n1\n",
    },
    Construct {
        source: "n: 2..300\nmatrix(n, n, 0..10^9, symmetric, diagonal(0))",
        valid: "3\n0 5 7\n5 0 1\n7 1 0\n",
        invalid: ("3\n0 5 7\n5 0 1\n7 2 0\n", "unlike the column"),
        smallest: "2\n0 0\n0 0\n",
    },
    Construct {
        source: "n: 2..300\nmatrix(n, n, 5..10^9, diagonal(-1))",
        valid: "2\n-1 5\n7 -1\n",
        invalid: ("2\n-1 4\n7 -1\n", "out of range"),
        smallest: "2\n-1 5\n5 -1\n",
    },
    Construct {
        source: "n: 2..300\ngrid(n, n, \"ox\", symmetric, diagonal(\"x\"))",
        valid: "2\nxo\nox\n",
        invalid: ("2\nxo\noo\n", "diagonal"),
        smallest: "2\nxo\nox\n",
    },
    Construct {
        source: "n: 2..10^5, m: 1..10^5\ngraph(n, m, w: 1..10^9, connected)\nrequire distinct(w)",
        valid: "3 2\n1 2 5\n3 2 6\n",
        invalid: ("3 2\n1 2 5\n3 2 5\n", "distinct(w)"),
        smallest: "2 1\n1 2 1\n",
    },
    Construct {
        source: "n: 3..10^5, q: 1..10^5\ntree(n, w: 1..n where w != u and w != v)\nrepeat q { a: 1..n, b: 1..n; require (a, b) in (u, v) }",
        valid: "3 1\n1 2 3\n3 2 1\n3 2\n",
        invalid: ("3 1\n1 2 3\n3 2 2\n3 2\n", "w != v"),
        smallest: "3 1\n1 2 3\n1 3 2\n1 2\n",
    },
    Construct {
        source: "n: 2..10^5, m: 1..10^5\ngraph(n, m, (a, b), w: 1..10^6, directed, reachable(n))\nrequire sum(w) <= 10^6 and max(a - b) < n - 1",
        valid: "2 1\n1 2 5\n",
        invalid: ("2 2\n1 2 5\n2 1 5\n", "max(a - b)"),
        smallest: "2 1\n1 2 1\n",
    },
    Construct {
        source: "n: 1..10^5, k: 1..26\nstring(n, \"a-z\", first(k))\ngrid(2, 2, \"A-Z\", first(k))",
        valid: "3 2\nbab\nAB\nBB\n",
        invalid: ("3 2\nbcb\nAB\nBB\n", "first(k)"),
        smallest: "1 1\na\nAA\nAA\n",
    },
];

#[test]
fn each_tells_valid_inputs_from_invalid_ones() {
    for Construct { source, valid, invalid: (invalid, reason), .. } in CONSTRUCTS {
        let description = compiled(source);
        let read = description.parse(valid).unwrap_or_else(|error| panic!("{source}\n{error}"));
        assert_eq!(description.print(&read), *valid);
        let refusal =
            description.parse(invalid).err().unwrap_or_else(|| panic!("{source}\ntakes {invalid}"));
        assert!(refusal.to_string().contains(reason), "{source}\n{refusal}");
    }
}

#[test]
fn each_is_met_by_construction_at_some_size() {
    for Construct { source, .. } in CONSTRUCTS {
        let description = compiled(source);
        let case = |seed: u64| {
            generated(&description, Scale::within([2, 4, 7, 60][seed as usize % 4]), seed)
        };
        let texts: std::collections::HashSet<_> =
            (0..32).map(|seed| assert_round_trip(&description, &case(seed))).collect();
        let longest = texts.iter().map(String::len).max().unwrap();
        assert!(
            texts.len() > 12 && (longest > 40 || source.starts_with("n: 2..6")),
            "{source}\n{} cases, up to {longest} bytes",
            texts.len()
        );
    }
}

#[test]
fn each_shrinks_through_valid_inputs_to_the_smallest() {
    let mut wrong = Vec::new();
    for Construct { source, smallest, .. } in CONSTRUCTS {
        let description = compiled(source);
        let start = generated(&description, Scale::within(6), 3);
        let end = shrunk(&description, start, 2000, |input| {
            !assert_round_trip(&description, input).is_empty()
        });
        let text = description.print(&end.input);
        wrong.extend((text != *smallest).then_some((source, text)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_removal_is_kept_with_the_addition_that_it_needs() {
    let description = compiled(CONSTRUCTS[0].source);
    let start = description.parse("6\n1 90\n1 41\n1 77\n2 41\n1 5\n2 90\n").unwrap();
    let end = shrunk(&description, start, 2000, |input| description.print(input).contains("\n2 "));
    assert_eq!(description.print(&end.input), "2\n1 0\n2 0\n");
}

#[test]
fn an_inserted_letter_is_found_far_into_a_long_string() {
    let half = "ab".repeat(10_000);
    let text = format!("{half}{half}\n{half}z{half}\n");
    assert!(compiled(CONSTRUCTS[5].source).parse(&text).is_ok());
}

#[test]
fn what_was_misread_is_explained() {
    let mistake = |source: &str| Description::compile(source).unwrap_err().to_string();
    assert!(mistake("string(4, \"a-z()\", balanced)").contains("`balanced(\"()\")`"));
    for condition in ["sum(S) <= 9", "S <= 9"] {
        let source = format!("S: array(3, string(1..9, \"a-z\"))\nrequire {condition}");
        assert!(mistake(&source).contains("`total_len(a)`"), "{condition}");
    }
}

#[test]
fn single_hidden_values_are_read_off_the_input_or_else_searched_for() {
    let corners = compiled(
        "hidden a: -10^9..10^9, b: -10^9..10^9, c: -10^9..10^9, d: -10^9..10^9
        require a != c and b != d
        one of { { a, b; a, d; c, b }; { a, d; c, b; a, b } }",
    );
    assert!(corners.parse("500 -77\n123456 31\n500 31\n").is_ok());
    let error = corners.parse("1 2\n3 4\n5 6\n").unwrap_err().to_string();
    assert!(error.contains("gave up"), "{error}");
    let product = compiled("hidden a: 2..99, b: 2..99\na * b");
    assert!(product.parse("3127\n").is_ok());
    let error = product.parse("3121\n").unwrap_err().to_string();
    assert!(!error.contains("gave up"), "{error}");
}

#[test]
fn long_rows_that_rise_with_their_hidden_values_are_read() {
    let line = |value: fn(u32) -> u32| {
        (0..40_000).rev().map(|at| value(at).to_string()).collect::<Vec<_>>().join(" ")
    };
    for (slots, value, input) in [
        ("0..2*10^9", "slot[i]/2", line(|at| at / 2 * 999)),
        ("-40000..10^9", "max(slot[i], 0)", line(|at| at % 2 * at)),
    ] {
        let source =
            format!("hidden slot: array(40000, {slots}, distinct)\narray(i in 1..40000, {value})");
        compiled(&source).parse(&input).unwrap();
    }
    let twice = compiled("hidden slot: array(3, 0..9, distinct)\narray(i in 1..3, slot[i]/2)");
    assert!(twice.parse("4 1 4").is_ok() && twice.parse("4 4 4").is_err());
}

#[test]
fn hidden_values_that_no_search_would_find_are_still_generated() {
    let description = compiled(
        "hidden a: 10^6..10^9, b: 10^6..10^9, c: array(2, 10^6..10^9)
        one of { a * b, c[1] * c[2]; a * b + 1, c[1] * c[2] }",
    );
    let texts: std::collections::HashSet<String> = (0..20)
        .map(|seed| description.print(&generated(&description, Scale::LIMIT, seed)))
        .collect();
    assert!(texts.len() >= 10, "{texts:?}");
}

#[test]
fn the_new_keywords_are_still_good_names() {
    let description = compiled(
        "add: 1..9, hidden: 1..9, remove: 1..9, where: 1..9\nadd + 1, hidden\nremove\nstring(2, \"LR\", balanced)",
    );
    assert!(description.parse("1 2 3 4\n2 2\n3\nLR\n").is_ok());
}

#[test]
fn a_name_that_is_given_outright_comes_before_an_edges_end() {
    let outer = compiled("u: 1..3, v: 1..3\ntree(2, 1..u)");
    assert!(outer.parse("3 1\n1 2 3\n").is_ok());
    let repeated = compiled("repeat 2 { u: 1..3, v: 1..3 }\ntree(3)\nrequire distinct(u)");
    assert!(repeated.parse("1 1\n2 1\n1 2\n1 3\n").is_ok());
    assert!(repeated.parse("1 1\n1 2\n2 1\n3 1\n").is_err());
}

#[test]
fn primes_agree_with_trial_division() {
    for number in (0..3000).chain(1_000_000_000..1_000_000_100u64) {
        let has_factor =
            (2..).take_while(|factor| factor * factor <= number).any(|factor| number % factor == 0);
        assert_eq!(prime::is_prime(number), number > 1 && !has_factor, "{number}");
    }
    assert_eq!(prime::up_to(1_000_000_008), 1_000_000_007);
    assert_eq!(prime::up_to(i128::MAX), i128::from(u64::MAX - 58));
}
