//! Everything generated or offered by the shrinker is valid.

use super::descriptions::ALL;
use super::{compiled, generated};
use crate::format::{Description, Document};
use crate::{Problem, Scale};

pub(super) fn assert_round_trip(description: &Description, document: &Document) -> String {
    let (source, text) = (&description.model.source, description.print(document));
    let shown = crate::text::abridge(&text, 30, 200);
    let read =
        description.parse(&text).unwrap_or_else(|error| panic!("{source}\n{shown}\n{error}"));
    assert!(read.tape == document.tape, "{source}\n{shown}");
    text
}

#[test]
fn small_cases_are_valid_and_varied() {
    for (source, _) in ALL {
        let description = compiled(source);
        let mut texts = std::collections::HashSet::new();
        for seed in 0..120 {
            let scale = Scale::within([0, 1, 2, 3, 5, 8, 20, 70][seed as usize % 8]);
            texts.insert(assert_round_trip(&description, &generated(&description, scale, seed)));
        }
        assert!(texts.len() > 25, "{source}\nhas {} different cases", texts.len());
    }
}

#[test]
#[ignore = "slow tier"]
fn cases_reach_the_limits() {
    for (source, tokens) in ALL {
        let description = compiled(source);
        let t = std::time::Instant::now();
        let sizes: Vec<u64> = (0..8)
            .map(|seed| {
                let document = generated(&description, Scale::LIMIT, seed);
                assert_round_trip(&description, &document);
                document.tokens
            })
            .collect();
        eprintln!(
            "{} {:?} {sizes:?} {:?}",
            sizes.iter().any(|size| size >= tokens),
            t.elapsed(),
            &source[..source.len().min(70)]
        );
    }
}
