//! Stressing a function of your own from a `#[test]`. Run it with
//! `cargo run --example own_function` or `cargo test --example own_function`.

use banrye::arbitrary::Unstructured;
use banrye::{Complexity, Error, Problem, Scale, Shrinker, Stress};

/// The longest strictly increasing subsequence, in O(n log n). `allow_ties` is the usual bug.
fn longest_increasing(values: &[u8], allow_ties: bool) -> usize {
    let mut tails = Vec::new();
    for &value in values {
        let place = tails.partition_point(|&tail| tail < value || (allow_ties && tail == value));
        match tails.get_mut(place) {
            Some(tail) => *tail = value,
            None => tails.push(value),
        }
    }
    tails.len()
}

/// The same in O(n^2), straight from the definition.
fn naive(values: &[u8]) -> usize {
    let mut ending_at: Vec<usize> = Vec::new();
    for &value in values {
        let before = values.iter().zip(&ending_at).filter(|(earlier, _)| **earlier < value);
        ending_at.push(1 + before.map(|(_, length)| *length).max().unwrap_or(0));
    }
    ending_at.into_iter().max().unwrap_or(0)
}

/// Lists of 1 to 500 bytes.
struct Lists;

impl Problem for Lists {
    type Input = Vec<u8>;

    fn name(&self) -> &str {
        "longest increasing subsequence"
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Vec<u8>, Error> {
        let length = scale.pick(bytes, 1..=500);
        // A narrow range in some cases, so that values repeat.
        let highest = *bytes.choose(&[1, 9, u8::MAX])?;
        (0..length).map(|_| Ok(bytes.int_in_range(0..=highest)?)).collect()
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>, Error> {
        let values: Result<Vec<u8>, _> = text.split_whitespace().map(str::parse).collect();
        let valid = values.ok().filter(|values| (1..=500).contains(&values.len()));
        valid.ok_or_else(|| Error::new("expected 1 to 500 numbers from 0 to 255"))
    }

    fn print(&self, values: &Vec<u8>) -> String {
        values.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn complexity(&self, values: &Vec<u8>) -> Complexity {
        Complexity::new(values.len() as u64)
            .then(values.iter().map(|&value| u64::from(value)).sum::<u64>())
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<u8>>) {
        let best = shrinker.best();
        let without = |index: usize| [&best[..index], &best[index + 1..]].concat();
        if shrinker
            .attempt_first((0..best.len()).map(without).filter(|rest| !rest.is_empty()))
            .is_some()
        {
            return;
        }
        // Equal values go down together, or the tie that matters would be lost.
        for &old in best.iter() {
            let current = shrinker.best();
            let with = |new: u64| {
                current.iter().map(|&value| if value == old { new as u8 } else { value }).collect()
            };
            shrinker.lower(0, old.into(), |new| Some(with(new)));
        }
    }
}

fn main() -> Result<(), Error> {
    match Stress::new(&Lists)
        .compare(|values| longest_increasing(values, true), |values| naive(values))?
    {
        Some(counterexample) => print!("{counterexample}"),
        None => println!("no difference"),
    }
    Ok(())
}

#[test]
fn the_fast_version_agrees_with_the_definition() {
    Stress::new(&Lists)
        .cases(2000)
        .assert_agree(|values| longest_increasing(values, false), |values| naive(values));
}

#[test]
fn the_bug_is_caught_and_shrunk() {
    let found = Stress::new(&Lists)
        .compare(|values| longest_increasing(values, true), |values| naive(values));
    assert_eq!(found.unwrap().unwrap().input, [0, 0]);
}

#[test]
fn a_panic_is_caught_and_shrunk_too() {
    let found = Stress::new(&Lists).compare(|values| [0; 3][values.len()], |_| 0).unwrap().unwrap();
    assert_eq!(found.input, [0, 0, 0]);
    assert!(found.message.contains("index out of bounds"));
}
