//! Speed of the Timeweaver code on random 65-bit messages.

use std::time::Instant;

use banrye::timeweaver::{Code, Error, Line, MAX_BITS};
use divan::Bencher;
use divan::counter::ItemsCount;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Enough that the table is read all over, as it is in use.
const MESSAGES: usize = 50_000;

fn main() -> Result<(), Error> {
    // The table is built once in a process, so divan cannot repeat it.
    let start = Instant::now();
    Code::new(MAX_BITS)?.encode(0)?;
    println!("start-up: {:.1?}", start.elapsed());
    divan::main();
    Ok(())
}

fn code() -> Code {
    Code::new(MAX_BITS).expect("the longest length is a length")
}

fn messages() -> Vec<u128> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..MESSAGES).map(|_| rng.random_range(0..1 << MAX_BITS)).collect()
}

#[divan::bench(sample_count = 20)]
fn encode(bencher: Bencher) {
    let (code, messages) = (code(), messages());
    bencher.counter(ItemsCount::new(MESSAGES)).bench(|| {
        for &message in &messages {
            divan::black_box(code.encode(message)).expect("the message fits");
        }
    });
}

#[divan::bench(args = ["row", "column"], sample_count = 20)]
fn decode(bencher: Bencher, erased: &str) {
    let code = code();
    let lines = (1..=10).filter_map(if erased == "row" { Line::row } else { Line::column });
    let erase = |(message, line)| Ok((code.encode(message)?.erase(line), message));
    let words: Result<Vec<_>, Error> =
        messages().into_iter().zip(lines.cycle()).map(erase).collect();
    let words = words.expect("every message fits");
    bencher.counter(ItemsCount::new(MESSAGES)).bench(|| {
        for (word, message) in &words {
            assert_eq!(code.decode(word), Ok(*message));
        }
    });
}
