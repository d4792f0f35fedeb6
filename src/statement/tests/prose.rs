//! Prose that names little: limits in words, lists that resume, and formats that are only referred to.

use super::{Sample, assert_exact, compact, drafted, from_statement, with_prose};

const COUNT: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$).";

fn after_count(input: &str, sample: &str) -> String {
    with_prose(&format!("{COUNT} {input}"), sample)
}

#[test]
fn a_limit_in_words_is_on_the_values_that_lack_one() {
    let row = |words: &str, item| {
        (after_count(&format!("The next line contains $n$ {words}"), "2\n3 1"), item)
    };
    assert_exact(&[
        row("integers from $1$ to $7$.", "n: 1..9; a: array(n, 1..7)"),
        row(
            "distinct space-separated integers, each between $1$ and $70$.",
            "n: 1..9; a: array(n, 1..70, distinct)",
        ),
        row("non-negative integers that don't exceed $70$.", "n: 1..9; a: array(n, 0..70)"),
        row(
            "integers. All the lamp heights are natural numbers, no larger than $70$.",
            "n: 1..9; a: array(n, 1..70)",
        ),
        row(
            "integers. They do not exceed $70$ by absolute value.",
            "n: 1..9; a: array(n, -70..70)",
        ),
        row(
            "integers, each of them equals $1$, $3$ or $8$.",
            r#"n: 1..9; a: array(n, word("1", "3", "8"))"#,
        ),
        (
            after_count(
                "Each of the next $n$ lines contains three integers $x$, $y$ and $w$ ($1 \\le w \\le 5$). The absolute values of all coordinates are at most $70$.",
                "1\n3 1 2",
            ),
            "n: 1..9; repeat n { x: -70..70, y: -70..70, w: 1..5 }",
        ),
        (
            with_prose(
                "The first line contains a word $s$. The second line contains a word $t$. Both words consist of lowercase letters. The number of letters in each word is within range from $1$ to $70$.",
                "ab\nc",
            ),
            r#"s: string(1..70, "a-z"); t: string(1..70, "a-z")"#,
        ),
    ]);
}

#[test]
fn a_limit_on_something_else_is_listed_and_bounds_nothing() {
    for words in [
        "The distance between two lamps is at most $70$.",
        "All the lamps are prime and at most $70$.",
        "The last lamp is at most $70$.",
    ] {
        let draft = drafted(&after_count(
            &format!("The next line contains $n$ integers. {words}"),
            "2\n3 2",
        ));
        assert_eq!(compact(&draft), "n: 1..9; a: array(n, 1..10)", "{words}");
        assert_eq!(draft.unconfirmed()[0], words.replace('$', ""));
    }
}

#[test]
fn a_list_of_values_goes_on_after_what_one_of_them_means() {
    assert_exact(&[
        (
            with_prose(
                r"The only line contains two integers $n$ ($1 \le n \le 9$), the number of lamps, and $k$ ($1 \le k \le n$), the size of team $B$.",
                "3 1",
            ),
            "n: 1..9, k: 1..n",
        ),
        (
            with_prose(
                r"The only line contains an integer $1 \le n \le 9$, the number of lamps, and an integer $0 \le m \le 5$, the number of wires.",
                "3 1",
            ),
            "n: 1..9, m: 0..5",
        ),
        (
            after_count(
                r"Each of the next $n$ lines starts with an integer $m$ ($1 \le m \le 4$), which is the size of a group, followed by $m$ integers from $1$ to $6$.",
                "2\n1 5\n3 1 2 2",
            ),
            "n: 1..9; repeat n { m: 1..4, a: array(m, 1..6) }",
        ),
        (
            after_count(
                "Each of the next $n$ lines contains a pair of integers between $1$ and $6$.",
                "3\n1 5\n3 1\n2 2",
            ),
            "n: 1..9; repeat n { x: 1..6, y: 1..6 }",
        ),
    ]);
}

#[test]
fn lines_in_the_same_format_have_the_same_bounds() {
    let draft = drafted(&after_count(
        r"The second line contains $n$ distinct integers $a_i$ ($1 \le a_i \le 70$). The third line describes the other shelf in the same format.",
        "2\n3 1\n3 4",
    ));
    assert_eq!(
        compact(&draft),
        "n: 1..9; a: array(n, 1..70, distinct); a2: array(n, 1..70, distinct)"
    );
}

#[test]
fn formats_of_queries_may_stand_within_sentences() {
    let expected = "n: 1..9; repeat n { one of { 1, l: 1..n, r: l..n; 2, x: 1..5 } }";
    let with = |kinds: &str| {
        (
            after_count(&format!("The next $n$ lines describe queries. {kinds}"), "2\n1 1 2\n2 4"),
            expected,
        )
    };
    assert_exact(&[
        with(
            r"A change is given as $1$ $l$ $r$ ($1 \le l \le r \le n$). A check is given as $2$ $x$ ($1 \le x \le 5$).",
        ),
        with(
            r"Each line starts with an integer $t$. If $t = 1$, it is followed by two integers $l$ and $r$ ($1 \le l \le r \le n$). Otherwise it is followed by an integer $x$ ($1 \le x \le 5$).",
        ),
    ]);
}

#[test]
fn the_narrower_of_two_wordings_counts() {
    assert_exact(&[
        (
            with_prose(
                r"The only line contains a string $s$ ($1 \le |s| \le 9$) of uppercase letters `A` or `B`.",
                "AAB",
            ),
            r#"s: string(1..9, "AB")"#,
        ),
        (
            with_prose(
                r"The only line contains two positive integers $n$ and $k$ ($1 \le n \le 9$, $0 \le k \le 5$).",
                "3 1",
            ),
            "n: 1..9, k: 0..5",
        ),
        (
            with_prose("The only line contains an integer N (1 ≤ N ≤ 100000(10^5)).", "3"),
            "N: 1..100000",
        ),
        (
            after_count(
                r"Each of the next $n$ lines contains friends $u$ and $v$ ($1 \le u, v \le 7$, $u \ne v$). Each pair is listed at most once.",
                "2\n1 2\n3 1",
            ),
            "n: 1..9; repeat n { u: 1..7, v: 1..7; require u != v }; require distinct(min(u, v), max(u, v))",
        ),
    ]);
}

#[test]
fn a_sentence_is_accounted_for_only_as_a_whole() {
    let row = r"The next line contains $n$ integers $a_i$ ($1 \le a_i \le 70$).";
    let with = |words: &str| drafted(&after_count(&format!("{row} {words}"), "2\n1 3"));
    for harmless in [
        "Several lamps may have the same height.",
        "The numbers are separated by single spaces.",
        "It is not guaranteed that they are sorted.",
    ] {
        let draft = with(harmless);
        assert_eq!(
            (compact(&draft).as_str(), draft.doubts.len()),
            ("n: 1..9; a: array(n, 1..70)", 0)
        );
    }
    let restated = with("It is guaranteed that the lamps get taller, that is, $a_i < a_{i+1}$.");
    assert!(restated.doubts.is_empty() && restated.input.contains("sorted"), "{restated:?}");
    for promise in [
        "Several lamps may have the same height, but exactly one is lit.",
        "No lamp may have the same height as its shade.",
        "It is guaranteed that one lamp is red and the lamps get taller, that is, $a_i < a_{i+1}$.",
        "Additional constraint on the input: the lamps come from one set.",
        r"It is guaranteed that the sum of $a_2, \dots, a_n$ does not exceed $90$.",
    ] {
        assert_eq!(with(promise).doubts.len(), 1, "{promise}");
    }
}

#[test]
fn what_a_story_asserts_of_all_its_things_is_stated_or_listed() {
    let roads = r"The first line contains $n$ and $m$ ($2 \le n \le 9$, $1 \le m \le 20$). Each of the next $m$ lines contains $u$ and $v$ ($1 \le u, v \le n$).";
    let with = |story: &str| drafted(&format!("{story}\n{}", with_prose(roads, "2 1\n1 2")));
    assert!(with("One can get from any town to any other town.").input.contains("connected"));
    for opening in ["Decide whether", "It is not guaranteed that", "It may not be true that"] {
        let draft = with(&format!("{opening} one can get from any town to any other town."));
        assert!(!draft.input.contains("connected"), "{opening}");
    }
    for promise in [
        "No two roads were built in the same year.",
        "There are roads, and each has a unique toll.",
        "There are no two roads with equal tolls.",
    ] {
        assert_eq!(with(promise).unconfirmed(), [promise]);
    }
}

#[test]
fn points_of_two_lists_are_not_taken_to_differ_within_one() {
    let list = r"Each of the next $n$ lines contains $x$ and $y$ ($1 \le x, y \le 7$).";
    let promise = "All points are distinct.";
    let words = format!("{list} The next $n$ lines have the same format. {promise}");
    let draft = drafted(&after_count(&words, "1\n1 2\n3 4"));
    assert!(draft.unconfirmed().contains(&promise.to_owned()), "{draft:?}");
}

#[test]
fn a_promise_counts_whoever_gives_it() {
    let row = r"The next line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 7$).";
    let doubts = |story: &str| {
        drafted(&format!("{story}\n{}", after_count(row, "2\n3 1"))).unconfirmed().len()
    };
    for promise in [
        "Note that you are guaranteed that some lamp outshines the rest.",
        "The keeper guarantees that some lamp outshines the rest.",
        "Some lamp is guaranteed to outshine the rest.",
    ] {
        assert_eq!(doubts(promise), 1, "{promise}");
    }
    for no_promise in [
        "Buy the fewest lamps to guarantee that the road is lit.",
        "The constraints of this problem guarantee that the road can be lit.",
        "It is not guaranteed that the road can be lit.",
    ] {
        assert_eq!(doubts(no_promise), 0, "{no_promise}");
    }
}

#[test]
fn values_may_be_given_by_their_bounds_alone() {
    let first = r"The first line contains the integers $1 \le n \le 9$ and $0 \le k \le 5$.";
    let then = |line: &str, sample| with_prose(&format!("{first} {line}"), sample);
    assert_exact(&[
        (
            then(
                r"Then there is a row with $n$ numbers $a_1, \ldots, a_n$, where $1 \le a_i \le 7$.",
                "2 0\n3 1",
            ),
            "n: 1..9, k: 0..5; a: array(n, 1..7)",
        ),
        (
            then("The next line contains $n$ numbers 0 or 1.", "2 0\n0 1"),
            "n: 1..9, k: 0..5; a: array(n, 0..1)",
        ),
        (
            then(
                r#"The second and final line contains a string of length $n$ that consists of uppercase letters from the set {"C", "H"}."#,
                "2 0\nCC",
            ),
            "n: 1..9, k: 0..5; s: string(n, \"CH\")",
        ),
    ]);
}

#[test]
fn the_characters_of_all_tests_are_not_the_rows_of_their_grids() {
    let words = r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). The first line of each test case
        contains $n$ and $m$ ($1 \le n, m \le 9$). The following $n$ lines contain $m$ characters each (0 or 1).
        The total number of characters in all test cases does not exceed $7$.";
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = with_prose(&words, "1\n2 3\n010\n111");
    assert!(drafted(&page).unconfirmed().is_empty());
    let beyond = Sample { input: "1\n3 3\n010\n111\n000\n".into(), output: None };
    let doubts = from_statement(&page, &[beyond]).unwrap().unconfirmed();
    assert!(doubts[0].contains("sample 1 does not meet it"), "{doubts:?}");
}

#[test]
fn a_row_that_is_a_permutation_in_every_sample_is_reported() {
    let draft = |meaning: &str, sample| {
        let row = r"The next line contains $n$ integers $p_1, \ldots, p_n$ ($1 \le p_i \le n$)";
        drafted(&after_count(&format!("{row} — {meaning}."), sample))
    };
    let (order, shuffled) = ("the pupils as they stand in line", "4\n3 1 4 2");
    assert_eq!(
        draft(order, shuffled).unconfirmed(),
        ["p is a permutation in every sample, and may have to be one"]
    );
    assert!(draft(order, "4\n3 1 4 1").unconfirmed().is_empty());
    for meaning in ["the permutation on the last day", "contents of the permutation"] {
        let draft = draft(meaning, shuffled);
        assert_eq!(compact(&draft), "n: 1..9; p: permutation(n)", "{meaning}");
        assert!(draft.unconfirmed().is_empty(), "{meaning}");
    }
}

#[test]
fn the_token_that_opens_a_kind_of_query_is_no_condition() {
    let case = |queries: &str| {
        let input =
            format!("The first line contains an integer $q$ ($1 \\le q \\le 90$). {queries}");
        (
            with_prose(&input, "2\n1 4 5\n2 3"),
            "q: 1..90; repeat q { one of { 1, l: 1..9, r: l..9; 2, x: 1..70 } }",
        )
    };
    assert_exact(&[
        case(
            "The next $q$ lines have one of two forms:\n- $1$ $l$ $r$ ($1 \\le l \\le r \\le 9$);\n- $2$ $x$ ($1 \\le x \\le 70$).",
        ),
        case(
            "Then $q$ lines follow. Each line begins with an integer $p$ ($p = 1$ or $p = 2$).\n\
             If $p = 1$, two integers $l$ and $r$ ($1 \\le l \\le r \\le 9$) follow.\n\
             If $p = 2$, one integer $x$ ($1 \\le x \\le 70$) follows.",
        ),
    ]);
}

#[test]
fn a_limit_keeps_its_subject_after_another_phrase_was_read() {
    let bounds = ["$B$ and $G$ are different integers between $1$ and $70$, inclusive."];
    assert_exact(&[(
        super::with_block(&bounds, "$B$ $G$", "3 1"),
        "B: 1..70, G: 1..70; require B != G",
    )]);
}

#[test]
fn the_story_may_say_that_primes_are_distinct() {
    let input = r"The first line has an integer $k$ ($1 \le k \le 9$). The second line has $k$ prime numbers $a_1, \dots, a_k$ ($2 \le a_i \le 90$).";
    assert_exact(&[(
        format!("You are given $k$ distinct prime numbers.\n{}", with_prose(input, "2\n3 7")),
        "k: 1..9; a: array(k, x: 2..90 where prime(x), distinct)",
    )]);
}

#[test]
fn an_array_is_as_long_as_its_run() {
    let input = r"The first line contains an integer $n$ ($2 \le n \le 90$). The second line contains an array of integers $p_2, \dots, p_n$ ($1 \le p_i < i$).";
    assert_exact(&[(with_prose(input, "3\n1 2"), "n: 2..90; p: array(i in 2..n, 1..i-1)")]);
}
