//! Each folder of examples/problems shrinks to the size of its `smallest.txt`.

use std::fs;

use crate::common::{Desk, checkout};

struct Example {
    folder: String,
    solution: String,
    smallest: String,
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for entry in fs::read_dir(checkout("examples/problems")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(smallest) = fs::read_to_string(path.join("smallest.txt")) else { continue };
        let mut solutions = ["solution.cpp", "solution.py"].map(|name| path.join(name)).into_iter();
        let quoted =
            |path: &std::path::Path| shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned();
        let solution = quoted(&solutions.find(|file| file.exists()).unwrap());
        examples.push(Example { folder: quoted(&path), solution, smallest });
    }
    assert!(examples.len() >= 12);
    examples
}

/// A number counts as one, and any other token as its letters.
fn size(input: &str) -> usize {
    input
        .split_whitespace()
        .map(|token| if token.parse::<f64>().is_ok() { 1 } else { token.len() })
        .sum()
}

impl Example {
    /// Whether a search from this seed ends at the stated size. It must find the bug.
    fn is_reached_from(&self, seed: u64) -> bool {
        let Self { folder, solution, smallest } = self;
        let found =
            Desk::new().find(&format!("stress {folder} {solution} --seed {seed} --cases 3000"));
        println!("{folder}, seed {seed}: {:?} {}", found.input, found.entry);
        assert!(size(&found.input) >= size(smallest), "{folder}: {:?} is smaller", found.input);
        size(&found.input) == size(smallest)
    }
}

#[test]
fn bugs_in_an_array_a_grid_and_a_graph_are_found_and_shrunk() {
    for name in ["swaps", "maze", "shortest-path"] {
        let example = examples().into_iter().find(|it| it.folder.contains(name)).unwrap();
        assert!(example.is_reached_from(1), "{name}");
    }
}

#[test]
#[ignore = "slow tier"]
fn the_stated_counterexamples_fail() {
    for Example { folder, solution, .. } in examples() {
        Desk::new()
            .find(&format!("shrink {folder} {solution} {folder}/smallest.txt --shrink-runs 1"));
    }
}

#[test]
#[ignore = "slow tier"]
fn nine_seeds_of_ten_reach_the_stated_size() {
    let mut missed = examples();
    missed.retain(|example| (11..=20).filter(|&seed| example.is_reached_from(seed)).count() < 9);
    assert_eq!(Vec::from_iter(missed.into_iter().map(|example| example.folder)), [""; 0]);
}
