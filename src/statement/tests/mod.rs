//! Drafts of statements written for these tests, in each form that people have them in.

mod counts;
mod forms;
mod formulas;
mod graphs;
mod guesses;
mod honesty;
mod promises;
mod prose;
mod readings;
mod scopes;
mod state;
mod wording;

use super::doubt::Doubt;
use super::{Draft, Sample, Terms, from_samples, from_statement};

fn drafted(statement: &str) -> Draft {
    let draft =
        from_statement(statement, &[]).unwrap_or_else(|error| panic!("{statement}\n{error}"));
    for doubt in &draft.doubts {
        assert!(!doubt.is_overruled_by(&draft.input), "{draft:?}");
        assert_eq!(Doubt::read(&doubt.to_string()), *doubt, "it is stored, and read again");
    }
    draft
}

/// A description on one line, as a test can write it.
fn compact(draft: &Draft) -> String {
    let lines: Vec<_> = draft.input.lines().map(str::trim).collect();
    lines.join("; ").replace("{; ", "{ ").replace("; }", " }")
}

fn assert_exact(cases: &[(String, &str)]) {
    let mut wrong = Vec::new();
    for (statement, expected) in cases {
        let draft = drafted(statement);
        if compact(&draft) != *expected
            || !draft.unconfirmed().is_empty()
            || !draft.refused.is_empty()
        {
            wrong.push(format!(
                "wanted {expected}\n   got {}\n{:?}",
                compact(&draft),
                draft.unconfirmed()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A statement in the manner of AtCoder, with `/` between its lines.
fn with_block(constraints: &[&str], format: &str, sample: &str) -> String {
    let constraints: String = constraints.iter().map(|line| format!("- {line}\n")).collect();
    let format: String = format.split(" / ").map(|line| format!("> {line}\n")).collect();
    format!(
        "## Constraints\n{constraints}## Input\n{format}## Output\nPrint it.\n```input1\n{sample}\n```\n"
    )
}

fn with_prose(input: &str, sample: &str) -> String {
    format!("Input\n{input}\nOutput\nPrint it.\nExample\nInput\n{sample}\nOutput\n0\n")
}

fn from_inputs(inputs: &[&str]) -> Draft {
    let sample = |input: &&str| Sample { input: (*input).to_owned(), output: None };
    from_samples(inputs.iter().map(sample).collect(), Terms::default())
}

#[test]
fn samples_alone_give_a_layout_and_only_guesses() {
    for (inputs, expected) in [
        (&["3\n5 1 20\n", "2\n7 7\n"][..], "n: 1..10; a: array(n, 1..100)"),
        (&["2 3\n.#.\n##.\n"], "n: 1..10, x: 1..10; y: grid(n, x, \"#.\")"),
        (&["2\n3\n1 2 -3\n1\n4\n"], "t: 1..10; repeat t { n: 1..10; a: array(n, -10..10) }"),
        (&["4\n1 50\n2\n1 70\n2\n"], "n: 1..10; repeat n { one of { 1, x: 1..100; 2 } }"),
    ] {
        let draft = from_inputs(inputs);
        assert_eq!(compact(&draft), expected);
        assert!(
            draft.unconfirmed().len() > 2
                && draft
                    .doubts
                    .iter()
                    .all(|it| matches!(it, Doubt::Guess(_) | Doubt::GuessedLayout)),
            "{draft:?}"
        );
    }
}
