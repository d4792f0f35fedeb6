//! What each part of the language accepts and refuses.

use super::compiled;
use crate::Problem;

/// A description, inputs that it accepts, and inputs that it refuses.
const RULES: &[(&str, &[&str], &[&str])] = &[
    ("1..3", &["1", "3"], &["0", "4", "1.5", "x", "", "1 1"]),
    ("-10^2..2e1", &["-100", "20"], &["-101", "21"]),
    ("-7/2..-7%2", &["-4", "1"], &["-5", "2"]),
    ("1..2^3^2", &["512"], &["513"]),
    (
        "-2^63..2^64-1",
        &["-9223372036854775808", "18446744073709551615"],
        &["-9223372036854775809", "18446744073709551616"],
    ),
    ("n: 1..10^18, 1..min(5, n*n*n*n)", &["1000000000000000000 5"], &["1 2"]),
    ("7, \"add\", word(\"L\", \"R\")", &["7 add R"], &["8 add R", "7 sub R", "7 add U"]),
    ("real(-1..5, 2)", &["5", "5.0", "-0.25"], &["5.01", "0.125", "-1.01", "nan"]),
    ("string(1..3, \"a-c-\")", &["a", "c-b"], &["abca", "d"]),
    ("string(2, \"+-/\")", &["+-", "//"], &["+,", "+"]),
    ("string(4, \"()[]\", balanced)", &["([])", "()[]"], &["([)]", ")(()"]),
    ("pattern(\"(AB|C)[0-9]{2}\")", &["AB01", "C99"], &["AB1", "A01", "C999"]),
    ("1..9, pattern(\"[a-z ]{1,9}\")", &["1 two words"], &["1 far too many words"]),
    ("array(3, 1..9, distinct)", &["3 1 2"], &["1 2 1", "1 2", "1 2 3 4"]),
    ("array(3, 1..9, sorted)", &["1 1 2"], &["1 2 1"]),
    ("array(3, 1..9, descending)", &["2 1 1"], &["1 2 1"]),
    ("n: 2..9\narray(i in 2..n, 1..i-1)", &["3\n1 2"], &["3\n2 1", "3\n1 3"]),
    ("n: 0..2\narray(n, 1..9)\n7", &["0\n\n7"], &["1\n\n7"]),
    ("permutation(3)", &["3 1 2"], &["0 1 2", "1 1 2"]),
    ("permutation(3, from 0)", &["2 0 1"], &["1 2 3"]),
    ("grid(2, 2, \".#\")", &[".#\n##"], &[".#\n#", ".#\n#x", ".#"]),
    ("matrix(2, 2, 0..1)", &["0 1\n1 1"], &["0 1\n1 2", "0 1\n1"]),
    ("tree(4)", &["2 1\n3 4\n1 4"], &["1 2\n2 3\n3 1", "1 1\n2 3\n3 4", "0 1\n1 2\n2 3"]),
    ("tree(2, 5..6, from 0, ordered)", &["0 1 5"], &["1 0 5", "1 2 5", "0 1 7"]),
    ("graph(2, 2)", &["1 1\n1 1", "1 2\n2 1"], &["1 3\n1 1"]),
    ("graph(3, 2, simple)", &["1 2\n3 2"], &["1 2\n2 1", "1 1\n2 3"]),
    ("graph(3, 2, simple, directed)", &["1 2\n2 1"], &["1 2\n1 2"]),
    ("graph(3, 2, connected, directed)", &["1 2\n3 2"], &["1 2\n2 1"]),
    ("graph(3, 3, directed, acyclic)", &["3 2\n2 1\n3 1"], &["1 2\n2 3\n3 1", "1 1\n1 2\n1 3"]),
    ("graph(5, 3, acyclic)", &["1 2\n2 3\n4 5"], &["1 2\n2 3\n1 3", "1 2\n2 1\n4 5"]),
    ("repeat i in 1..2 { i..2 }", &["1\n2"], &["1\n1"]),
    ("repeat 1..2 { 1..9 }", &["1", "1\n2"], &["", "1\n2\n3"]),
    ("repeat 1..2 { 0..9, 0..9 }\n0, 0", &["0 1\n0 0"], &["0 0", "0 1", "0 0\n0 0"]),
    ("one of {\n1, x: 1..2\n2, x: 3..4, x\n}", &["1 2", "2 3 3"], &["1 3", "2 3 4", "3 1"]),
    (
        "let size = 0\nrepeat 2 { one of {\n{ \"push\"; set size = size + 1 }\n\"top\" if size > 0\n} }",
        &["push\ntop"],
        &["top\npush"],
    ),
    ("l: 1..3, r: l+1..3", &["2 3"], &["3 3", "3 4"]),
    ("repeat 2 { x: 1..9\nrequire not (x == 2 or x > 8) }", &["1\n8"], &["1\n2", "9\n1"]),
    ("a: array(2, 1..9)\nrequire a[1] < a[2] and sum(a) == 5", &["2 3"], &["3 2", "1 2"]),
    ("s: string(1..9, \"ab\"), len(s), count(s, \"a\")", &["aba 3 2"], &["aba 3 1", "aba 2 2"]),
    ("repeat 2 { n: 1..9, m: 1..9 }\nrequire sum(n*m) <= 7", &["2 3\n1 1"], &["2 3\n1 2"]),
    ("repeat 2 { a: 1..2, b: 1..2 }\nrequire distinct(a, b)", &["1 2\n2 1"], &["1 2\n1 2"]),
    ("a: -9..9, b: 1..9\nrequire 1 <= abs(a) <= 4 and gcd(a, b) == 1", &["-4 3"], &["-4 2", "5 1"]),
    ("word(\"#\") # a comment", &["#"], &["a"]),
];

#[test]
fn each_rule_accepts_and_refuses_what_it_says() {
    for (source, valid, invalid) in RULES {
        let description = compiled(source);
        for text in *valid {
            assert!(description.parse(text).is_ok(), "{source}\nrefuses {text:?}");
        }
        for text in *invalid {
            assert!(description.parse(text).is_err(), "{source}\naccepts {text:?}");
        }
    }
}

#[test]
fn untidy_inputs_are_rewritten_strictly() {
    let description = compiled("n: 1..9\narray(n, -9..9)\nstring(n, \"ab\")");
    for text in ["2\r\n1 -2\r\nab", "\n 2 \n\n1\t\u{a0}-2\nab\n\n", "2 1 -2 ab", "02\n+1 -02\nab\n"]
    {
        let read = description.parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(description.print(&read), "2\n1 -2\nab\n");
    }
}

#[test]
fn a_flaw_is_placed_in_the_input() {
    let description = compiled("n: 1..10^9\narray(n, 1..9)");
    for (text, place) in [
        ("3\n1 10 2\n", "line 2, column 3"),
        ("1\n1\n\n5\n", "line 4, column 1"),
        ("1000000000\n1 2\n", "line 2, column 4"),
    ] {
        let error = description.parse(text).unwrap_err().to_string();
        assert!(error.contains(place), "{text:?}: {error}");
    }
}
