//! A failure that needs many items ends near its least size, in a form that can be shown in short.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pasted::{line, numbers, tree};
use super::{compiled, shrunk};
use crate::Problem;
use crate::base::text::abridge_input;

/// Stands for the largest `int`, to keep the inputs short.
const LIMIT: i64 = 500_000;
const ITEMS: usize = 3000;

struct Overflow {
    input: &'static str,
    text: fn(&mut ChaCha8Rng) -> String,
    total: fn(&str) -> i64,
    least_tokens: u64,
}

fn noise(rng: &mut ChaCha8Rng, count: usize, values: std::ops::RangeInclusive<i64>) -> String {
    line((0..count).map(|_| rng.random_range(values.clone())))
}

fn pairs(a: &[i64], counts: fn(i64, i64) -> bool) -> i64 {
    (0..a.len()).map(|at| a[..at].iter().filter(|&&x| counts(x, a[at])).count() as i64).sum()
}

fn assert_shrinks(overflow: Overflow) {
    let description = compiled(overflow.input);
    let text = (overflow.text)(&mut ChaCha8Rng::seed_from_u64(1));
    assert!((overflow.total)(&text) > LIMIT);
    let start = description.parse(&text).unwrap();
    let shrunk = shrunk(&description, start, 1000, |input| {
        (overflow.total)(&description.print(input)) > LIMIT
    });
    let (tokens, shown) =
        (shrunk.input.tokens, abridge_input(&description.print(&shrunk.input), 9, 150));
    let outcome = format!("{tokens} tokens in {} runs: {:?}\n{shown}", shrunk.runs, shrunk.ledger);
    assert!(tokens <= overflow.least_tokens + overflow.least_tokens / 20, "{outcome}");
    assert!(shrunk.runs <= 150 && !shown.contains("..."), "{outcome}");
}

#[test]
fn a_sum_takes_the_largest_values() {
    assert_shrinks(Overflow {
        input: "n: 1..3000; array(n, 0..500)",
        text: |rng| line([ITEMS]) + &noise(rng, ITEMS, 0..=500),
        total: |text| numbers(text)[1..].iter().sum(),
        least_tokens: 1002,
    });
}

#[test]
fn equal_pairs_take_one_value() {
    assert_shrinks(Overflow {
        input: "n: 1..3000; array(n, 1..10^9)",
        text: |rng| line([ITEMS]) + &noise(rng, ITEMS, 700..=704),
        total: |text| pairs(&numbers(text)[1..], |a, b| a == b),
        least_tokens: 1002,
    });
}

#[test]
fn inversions_take_a_falling_permutation() {
    // The pairs to spare would allow a permutation that comes first in order, but is less plain.
    assert_shrinks(Overflow {
        input: "n: 1..3000; permutation(n)",
        text: |rng| {
            let mut values: Vec<_> = (1..=ITEMS).collect();
            values.shuffle(rng);
            line([ITEMS]) + &line(values)
        },
        total: |text| pairs(&numbers(text)[1..], |a, b| a > b) + 400,
        least_tokens: 1002,
    });
}

#[test]
fn subsequences_take_one_letter_and_then_another() {
    assert_shrinks(Overflow {
        input: "string(1..3000, \"01\")",
        text: |rng| noise(rng, ITEMS, 0..=1).replace(' ', ""),
        total: |text| pairs(&Vec::from_iter(text.trim().bytes().map(i64::from)), |a, b| a > b),
        least_tokens: 1415,
    });
}

#[test]
fn paths_of_two_edges_take_a_star() {
    assert_shrinks(Overflow {
        input: "n: 1..3000; tree(n)",
        text: |rng| {
            let mut edges = tree(rng, 1500, 3);
            edges.extend((1501..=ITEMS).map(|leaf| [leaf, 77]));
            edges.shuffle(rng);
            line([ITEMS]) + &edges.into_iter().map(line).collect::<String>()
        },
        total: |text| pairs(&numbers(text)[1..], |a, b| a == b),
        least_tokens: 2003,
    });
}

#[test]
fn a_product_of_two_lengths_takes_equal_ones() {
    assert_shrinks(Overflow {
        input: "n: 1..3000, m: 1..3000; array(n, 1..9); array(m, 1..9)",
        text: |rng| line([ITEMS, 400]) + &noise(rng, ITEMS, 1..=9) + &noise(rng, 400, 1..=9),
        total: |text| numbers(text)[..2].iter().product(),
        least_tokens: 1417,
    });
}

#[test]
fn updates_keep_only_the_query_after_them() {
    assert_shrinks(Overflow {
        input: "n: 1..100, q: 1..6000\nrepeat q { one of {\n1, l: 1..n, r: l..n, x: 1..500\n2, i: 1..n\n} }",
        text: |rng| {
            let query = |_| match rng.random_range(0..=50) {
                0..20 => line([2, rng.random_range(1..=100)]),
                left => line([1, left, rng.random_range(50..=100), rng.random_range(1..=500)]),
            };
            line([100, 6000]) + &(0..6000).map(query).collect::<String>()
        },
        total: |text| {
            let (mut a, mut most) = ([0; 101], 0);
            for query in text.lines().skip(1).map(numbers) {
                match query[..] {
                    [_, l, r, x] => a[l as usize..=r as usize].iter_mut().for_each(|a| *a += x),
                    _ => most = most.max(a[query[1] as usize]),
                }
            }
            most
        },
        least_tokens: 4008,
    });
}
