//! A draft never passes for more than it is.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{compact, drafted, with_block, with_prose};
use crate::description::Description;
use crate::statement::doubt::Doubt;
use crate::statement::{MAX_STATEMENT_BYTES, from_statement};

fn with_constraint(constraint: &str) -> String {
    with_block(
        &[r"$1 \le N \le 90$", r"$1 \le A_i \le 70$", constraint],
        r"$N$ / $A_1$ $\dots$ $A_N$",
        "3\n4 9 5",
    )
}

#[test]
fn a_condition_that_is_not_stated_is_listed() {
    for condition in [
        "No three of the values sum to 20.",
        r"$A_i \oplus A_j \le 63$",
        r"$A_i + A_j \ne 11$",
        "There is an $i$ such that $A_i$ divides 9.",
        r"$1 \le Z \le N$",
        "The given graph is connected.",
    ] {
        let draft = drafted(&with_constraint(condition));
        assert_eq!(compact(&draft), "N: 1..90; A: array(N, 1..70)", "{condition}");
        assert_eq!(
            draft.unconfirmed(),
            [condition.replace('$', "").replace("\\le", "≤").replace("\\ne", "≠")]
        );
    }
}

#[test]
fn a_promise_in_the_story_or_amid_the_prose_is_listed() {
    let input =
        r"The only line contains an integer $n$ ($1 \le n \le 90$), which is never a square.";
    let draft =
        drafted(&format!("It is guaranteed that the game ends.\n{}", with_prose(input, "5")));
    assert_eq!(draft.unconfirmed().len(), 2, "{draft:?}");
    assert!(
        draft.unconfirmed()[0].ends_with("never a square.")
            && draft.unconfirmed()[1].ends_with("the game ends.")
    );
}

#[test]
fn a_promise_of_the_answer_and_a_stray_number_are_listed() {
    let input = r"The only line contains an integer $n$ ($1 \le n \le 90$).";
    let with_output = |words: &str| drafted(&with_prose(input, "5").replace("Print it.", words));
    for promise in [
        "It is guaranteed that the sum does not exceed 1000.",
        "The answer is at most 1000.",
        "The tests are made so that a way exists.",
    ] {
        assert_eq!(with_output(promise).unconfirmed(), [promise]);
    }
    for plain in ["Print it modulo 1000, or -1.", "It can be shown that an answer always exists."] {
        assert_eq!(with_output(plain).unconfirmed(), [""; 0], "{plain}");
    }
    for rest in ["Its last digit is the digit of 7 or 8.", "The line has $n = 5$ on Sundays."] {
        let draft = drafted(&with_prose(&format!("{input} {rest}"), "5"));
        assert_eq!(draft.unconfirmed(), [rest.replace('$', "")]);
    }
}

#[test]
fn a_word_in_the_story_is_a_condition_only_of_what_is_given() {
    let input = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le n$).";
    for (story, array) in [
        (
            "Mina has an array $a$, and she wants the number of distinct numbers in it.",
            "array(n, 1..n)",
        ),
        ("Given an array $a$, make it a permutation of length $n$.", "array(n, 1..n)"),
        ("You are given $n$ integers, and your task is to pick distinct values.", "array(n, 1..n)"),
        ("You are given $n$ distinct integers. Find their sum.", "permutation(n)"),
    ] {
        let draft = drafted(&format!("{story}\n{}", with_prose(input, "2\n1 2")));
        assert_eq!(compact(&draft), format!("n: 1..9; a: {array}"), "{story}");
        assert_eq!(draft.unconfirmed(), [""; 0], "{story}");
    }
}

#[test]
fn what_a_story_says_of_the_inputs_own_values_is_listed_unless_it_is_stated() {
    let story = "No two lamps share a cell (i.e. all $A_i$ are distinct).\n";
    let listed = drafted(&(story.to_owned() + &with_constraint("$N$ is an integer.")));
    assert_eq!(compact(&listed), "N: 1..90; A: array(N, 1..70, distinct)");
    assert_eq!(listed.unconfirmed(), [story.trim().replace('$', "") + " (stated by a guess)"]);
    let stated = drafted(&(story.to_owned() + &with_constraint("All $A_i$ are distinct.")));
    assert_eq!(stated.unconfirmed(), [""; 0]);
}

#[test]
fn the_limits_of_some_tests_are_not_the_problems() {
    let statement = with_constraint("$N$ is an integer.");
    for part in [
        "## Partial Score\n- Half of the points go to tests with $N \\le 40$.\n",
        "### Subtask 1 (30 points)\n- $N \\le 40$\n",
        "- In test cases worth $200$ points, $N \\le 40$.\n",
        "- For $30\\%$ of the tests, $N \\le 40$.\n",
    ] {
        let draft = drafted(&statement.replace("## Input", &format!("{part}## Input")));
        assert_eq!(compact(&draft), "N: 1..90; A: array(N, 1..70)", "{part}");
    }
}

#[test]
fn travel_both_ways_along_one_way_roads_is_not_taken_for_stated() {
    let input = r"The first line contains $n$ and $m$ ($2 \le n, m \le 50$). The next $m$ lines each contain two integers $a$ and $b$ ($1 \le a, b \le n$) — a one-way road. It is possible to get from any city to any other city.";
    let draft = drafted(&with_prose(input, "2 2\n1 2\n2 1"));
    assert_eq!(draft.unconfirmed(), ["It is possible to get from any city to any other city."]);
}

#[test]
fn a_guess_is_overruled_once_the_description_no_longer_holds_it() {
    let guess = Doubt::read("the upper bound of N (1..10): guessed from the samples");
    for (description, is_overruled) in [
        ("N: 1..10", false),
        ("M: 1..99, N: 1..10, K: 1..5", false),
        ("count: 1..99", false),
        ("N: 1..100", true),
        ("M: 1..10\nN: 1..10^5", true),
    ] {
        assert_eq!(guess.is_overruled_by(description), is_overruled, "{description}");
    }
}

#[test]
fn a_guessed_bound_is_listed() {
    let draft = drafted(&with_block(&[r"$N \le 90$"], "$N$ $S$", "3 dog"));
    assert_eq!(compact(&draft), "N: 1..90, S: string(N, \"a-z\")");
    let guessed =
        ["the lower bound of N (1..90)", "the length of S (N)", "the alphabet of S (\"a-z\")"];
    assert_eq!(
        draft.unconfirmed(),
        guessed.map(|what| format!("{what}: guessed from the samples"))
    );
}

#[test]
fn each_kind_of_doubt_is_read_as_it_was_stored() {
    for doubt in [
        Doubt::Checker("Print any.".to_owned()),
        Doubt::Interactor,
        Doubt::key("time-limit", "it could not be read"),
        Doubt::GuessedLayout,
        Doubt::UnsureLayout("it does not fit the samples".to_owned()),
        Doubt::guess("the shape of the edges", "a tree"),
        Doubt::Condition("N (the size) is prime.".to_owned()),
    ] {
        assert_eq!(Doubt::read(&doubt.to_string()), doubt);
    }
}

#[test]
fn a_condition_that_a_sample_breaks_is_left_out_and_listed() {
    let draft = drafted(&with_constraint("$N$ is even."));
    assert_eq!(compact(&draft), "N: 1..90; A: array(N, 1..70)");
    assert_eq!(
        draft.unconfirmed(),
        ["N is even. (left out, since sample 1 does not meet it as read)"]
    );
}

#[test]
fn a_sample_that_no_layout_reads_is_named() {
    let statement = with_constraint("$N$ is an integer.") + "```input2\n2\n1\nx y z\n8 8\n```\n";
    let draft = drafted(&statement);
    assert_eq!(
        draft.refused.iter().map(|(sample, _)| *sample).collect::<Vec<_>>(),
        [1],
        "{draft:?}"
    );
    assert_eq!(compact(&draft), "N: 1..90; A: array(N, 1..70)");
}

#[test]
fn the_need_for_a_checker_or_an_interactor_is_told() {
    let statement = with_constraint("$N$ is an integer.");
    let open = drafted(
        &statement.replace("Print it.", "If there are several answers, print any of them."),
    );
    assert!(open.unconfirmed()[0].contains("`checker`"), "{open:?}");
    let talking = drafted(&format!("This is an interactive problem.\n{statement}"));
    assert!(
        talking.input.is_empty() && talking.unconfirmed()[0].contains("`interactor`"),
        "{talking:?}"
    );
}

#[test]
fn a_block_in_an_explanation_is_not_the_next_answer() {
    let rest = "```output1\nYes\n```\nIt becomes:\n```output1\n0 1\n```\n\
        ```input2\n2\n```\n```output2\nNo\n```\n";
    let samples = drafted(&(with_constraint("$N$ is an integer.") + rest)).samples;
    let answers: Vec<_> = samples.iter().map(|sample| sample.output.as_deref()).collect();
    assert_eq!(answers, [Some("Yes\n"), Some("No\n")]);
}

#[test]
fn a_story_with_many_ways_needs_no_checker_if_the_output_shows_none() {
    let needs_checker = |output: &str, answer: &str| {
        let page = with_constraint("$N$ is an integer.").replace("Print it.", output);
        let story = "Mina lights the lamps, and is glad to find any way to do so.";
        drafted(&format!("{story}\n{page}```output1\n{answer}\n```\n")).terms.many_answers.is_some()
    };
    assert!(!needs_checker("Print Yes if she can, and No if not.", "Yes"));
    assert!(!needs_checker("Print the minimum cost.", "7"));
    assert!(needs_checker("Print Yes and the order if she can, and No if not.", "No"));
    assert!(needs_checker("Print the minimum cost. Then print the first lamp.", "7\n2"));
    assert!(needs_checker("Print the minimum cost and the order.", "7\n2 1 3"));
}

#[test]
fn many_answers_are_told_from_a_count_of_them() {
    let statement = with_constraint("$N$ is an integer.");
    let needs_checker = |text: &str| drafted(text).terms.many_answers.is_some();
    assert!(needs_checker(&statement.replace("Print it.", "If an order exists, print one.")));
    assert!(needs_checker(&statement.replace("Print it.", "Print N numbers: any suitable order.")));
    assert!(needs_checker(&format!(
        "{statement}```output1\n1\n```\nThe lamp 2 is also accepted.\n"
    )));
    assert!(needs_checker(&format!(
        "Your task is to build roads that join the lamps.\n{statement}"
    )));
    for (words, has_many) in [
        ("Show one such order.", true),
        ("You do not have to minimize the number of moves.", true),
        ("The lamps have unique names. Find one such order.", true),
        ("The lamps have unique names. If it is possible, construct an order.", true),
        ("Print a way to light the lamps.", true),
        ("Find a pair of lamps that satisfies the rule.", true),
        ("If it can be done, construct an order.", true),
        ("Print a row of lamps satisfying the rule. Such a row is unique.", false),
        ("Print the number of ways to construct a row.", false),
        ("Print a line for each lamp.", false),
        ("If there are several answers, print the smallest one.", false),
        ("If it cannot be done, print -1. Otherwise, print N integers: the lamps.", true),
        ("Print K. Then print K lines that describe the moves.", true),
        ("Print three integers that satisfy the rule.", true),
        ("If it cannot be done, print -1. Otherwise, print the minimum of the numbers.", false),
        ("Print K. Then print K lines that describe the lamps, in increasing order.", false),
        ("Choose a lamp satisfying the rule, and light it. Print the least cost.", false),
    ] {
        assert_eq!(needs_checker(&statement.replace("Print it.", words)), has_many, "{words}");
    }
    assert!(!needs_checker(&statement.replace("Print it.", "How many of them are lit?")));
    assert!(!needs_checker(&statement.replace("Print it.", "Print one integer.")));
}

#[test]
fn case_is_ignored_only_where_that_is_said_of_the_output() {
    let statement = with_constraint("$N$ is an integer.");
    for (words, is_ignored) in [
        ("You may print each letter in uppercase or lowercase.", true),
        ("The judge is case-insensitive.", true),
        ("Each lamp bears an uppercase or lowercase letter.", false),
        ("Print the lamp's uppercase or lowercase letter.", false),
        ("The names of lamps are case-insensitive.", false),
        ("Print it in capitals. In any case, the answer is not empty.", false),
        ("Print the lamp, which in any case exists.", false),
        (
            "The judge is case-insensitive. For example, any of yes, YES and yEs will be accepted.",
            true,
        ),
    ] {
        let draft = drafted(&statement.replace("Print it.", words));
        assert_eq!(draft.terms.ignores_case, is_ignored, "{words}");
        assert_eq!(draft.terms.many_answers, None, "{words}");
    }
}

#[test]
fn what_is_no_statement_is_refused() {
    let long_input = format!("Input\n{}", "n (1 ≤ n ≤ 5) ".repeat(2000));
    for (text, cause) in [
        (String::new(), "no section on the input"),
        ("int main() { return 0; }".to_owned(), "no section on the input"),
        ("%PDF-1.4\nInput\nn".to_owned(), "not text"),
        ("Input\nAnything at all.".to_owned(), "how the input is laid out"),
        ("words ".repeat(30_000), "128 KiB"),
        (long_input, "16 KiB"),
        (" ".repeat(MAX_STATEMENT_BYTES + 1), "4 MiB"),
    ] {
        let error = from_statement(&text, &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_mangled_statement_gives_an_error_or_a_description_that_compiles() {
    let statements = [
        with_constraint(r"$0 < A_1 < \dots < A_N$ and $\sum_{i=1}^N A_i \le \frac{N(N+1)}{2}$"),
        with_prose(
            "The first line contains t (1≤t≤104) — the number of test cases. Each of the next t lines contains a string s of length 3 consisting of `a` and `b`.",
            "1\naba",
        ),
    ];
    let splinters = [
        "$",
        "_",
        "^",
        "{",
        "}",
        "(",
        "|",
        "…",
        "≤",
        "\n",
        "0",
        "-",
        "99999999999999999999999999999999999999",
        "`",
        "\"",
        "가",
        "<b>",
        "N",
        ", ",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..60 {
        let mut text: Vec<char> = statements.choose(&mut rng).unwrap().chars().collect();
        for _ in 0..3 {
            let at = rng.random_range(0..text.len() - 3);
            text.splice(
                at..at + rng.random_range(0..3),
                splinters.choose(&mut rng).unwrap().chars(),
            );
        }
        let text: String = text.into_iter().collect();
        if let Ok(draft) = from_statement(&text, &[]) {
            assert!(Description::compile(&draft.input).is_ok(), "{text}");
        }
    }
}

#[test]
fn constraints_under_another_heading_are_still_constraints() {
    let statement = with_constraint("$N$ is odd.").replace("## Constraints", "## Description");
    let expected = "N: 1..90; require N % 2 == 1; A: array(N, 1..70)";
    assert_eq!(compact(&drafted(&statement)), expected);
}

#[test]
fn a_value_that_is_called_like_an_index_keeps_its_bound_or_is_listed() {
    let draft = |line: &str| {
        let input = format!(
            "The first line contains integers $N$ and $Q$. Each of the next $Q$ lines contains {line}.\n\
             Constraints\n$1 \\le N, Q \\le 9$\n$1 \\le i \\le N$\n$1 \\le x \\le 70$"
        );
        drafted(&with_prose(&input, "3 2\n1 5\n3 8"))
    };
    let named = draft("two integers - $i$ and $x$");
    assert_eq!(compact(&named), "N: 1..9, Q: 1..9; repeat Q { i: 1..N, x: 1..70 }");
    assert_eq!(named.doubts, []);
    assert_eq!(draft("two integers $x$").unconfirmed(), ["1 ≤ i ≤ N"]);
}

#[test]
fn no_phrase_is_read_from_within_a_word() {
    let input = r"The only line contains an irregular bracket sequence $s$ ($1 \le |s| \le 90$).";
    assert_eq!(compact(&drafted(&with_prose(input, "()"))), r#"s: string(1..90, "()")"#);
    let input = r"The only line contains an integer $n$ ($1 \le n \le 90$).";
    let counting = drafted(&format!("How many such ways are there?\n{}", with_prose(input, "5")));
    assert!(counting.doubts.is_empty(), "{counting:?}");
}

#[test]
fn what_only_the_story_asserts_of_the_given_things_is_listed() {
    let input = r"The only line contains seven integers $a_1, \dots, a_7$ ($0 \le a_i \le 1$).";
    let doubts = |story: &str| {
        drafted(&format!("{story}\n{}", with_prose(input, "0 1 0 0 0 1 1"))).unconfirmed()
    };
    for promise in [
        "The shop opens on at least one day of the week.",
        "No two holidays follow each other, but the week may start with one.",
        "The length of each break is even.",
        "The mean of all days is an integer.",
        "The shifts do not overlap.",
    ] {
        assert_eq!(doubts(promise), [promise]);
    }
    for task in ["You have to pick at least one day.", "- At least one day is picked."] {
        assert_eq!(doubts(task), [""; 0], "{task}");
    }
}
