//! A mistake in a description gets its place, its cause and a suggestion.

use arbitrary::Unstructured;

use crate::description::Description;
use crate::{Error, Problem, Scale};

fn mistake_in(source: &str) -> Error {
    let first_case = Description::compile(source).and_then(|description| {
        description.generate(&mut Unstructured::new(&[]), Scale::within(3))
    });
    first_case.err().unwrap_or_else(|| panic!("{source}\nis accepted"))
}

#[test]
fn mistakes_are_placed_and_explained() {
    for (source, place, cause, hint) in [
        ("N: 1..9\narray(n, 1..9)", "line 2, column 7", "`n`", "did you mean `N`?"),
        ("n: 1..9\naray(n, 1..9)", "line 2, column 1", "unknown item", "`array`"),
        ("array(3, 1..9, distnct)", "line 1, column 16", "no flag", "`distinct`"),
        ("1..10**9", "line 1, column 6", "`**`", "`^`"),
        ("1...9", "line 1, column 2", "`...`", "two dots"),
        ("n: 1..9, 1..2n", "line 1, column 13", "a letter follows", "`*`"),
        ("string(3, \"a-z)", "line 1, column 11", "never closed", "close it"),
        ("string(3, \"z-a\")", "line 1, column 11", "backwards", "`a-z`"),
        ("n: 1..9, tree(n)", "line 1, column 10", "whole lines", "of its own"),
        ("0..0.5", "line 1, column 4", "fraction", "real("),
        ("a: array(3, 1..9)\nrequire a[0] > 1", "line 2, column 11", "from 1", "a[1]"),
        ("1..10^40", "line 1, column 1", "10^36", "pattern("),
        ("n: 1..9\nrequire n > 9", "line 2, column 9", "no input", "bounds"),
        ("repeat 9..10 {}\n0", "line 1", "no input", "bounds"),
        ("n: 1..3\n\narray(4, 1..n, distinct)", "line 3", "no input", "bounds"),
    ] {
        let error = mistake_in(source).to_string();
        let (said, suggested) = error.split_once("\nhint: ").unwrap_or((&error, ""));
        assert!(said.contains(place) && said.contains(cause), "{source}\n{error}");
        assert!(suggested.contains(hint), "{source}\n{error}");
    }
}

#[test]
fn depth_and_size_are_limited() {
    let blocks = |depth| format!("{}1..2{}", "repeat 1 { ".repeat(depth), " }".repeat(depth));
    assert!(Description::compile(&blocks(32)).is_ok());
    for (source, cause) in [
        (blocks(33), "more than 32 deep"),
        (format!("1..{}9{}", "(".repeat(20_000), ")".repeat(20_000)), "64 levels deep"),
        (format!("1..{}9", "-".repeat(20_000)), "64 levels deep"),
        (format!("1..{}9", "1+".repeat(20_000)), "64 levels deep"),
        ("1..2\n".repeat(20_000), "64 KiB"),
        ("1..2\n".repeat(6000), "5000"),
        ("array(10^12, 1..2)".to_owned(), "30000000 values"),
        ("matrix(10^6, 10^6, 1..2)".to_owned(), "30000000 values"),
    ] {
        let said = mistake_in(&source).to_string();
        assert!(said.contains(cause), "{}\n{said}", crate::base::text::excerpt(&source));
    }
}
