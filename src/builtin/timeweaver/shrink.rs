//! Shrinks a case to the fewest messages, the simplest bits and one line.

use std::ops::Range;

use super::channel::Line;
use super::input::{Input, Message, Sending, WIDEST, ones};
use super::score::MOST_POSSIBLE_BITS;
use crate::{Complexity, Shrinker};

pub(super) fn complexity(input: &Input) -> Complexity {
    let total = |measure: fn(&Sending) -> u128| input.sendings.iter().map(measure).sum::<u128>();
    let symbols = || input.words.iter().flat_map(|word| word.bytes());
    Complexity::new((input.sendings.len() + input.words.len()) as u64)
        .then(symbols().count() as u64)
        .then(symbols().map(u64::from).sum::<u64>())
        .then(total(|sending| sending.message.inverted.into()))
        .then(total(|sending| sending.message.value.count_ones().into()))
        .then(total(|sending| sending.message.value))
        .then(total(|sending| sending.line.map_or(Line::COUNT, Line::place) as u128))
}

pub(super) fn shrink(shrinker: &mut Shrinker<Input>) {
    keep_one_kind(shrinker);
    // Early, since every later attempt then starts a program twice instead of 21 times.
    keep_one_run(shrinker);
    spell_as_expected(shrinker);
    keep_a_stretch(shrinker);
    drop_messages(shrinker);
    for chosen in choices(&shrinker.best()) {
        simplify_bits(shrinker, &chosen);
        lower_line(shrinker, &chosen);
    }
    simplify_words(shrinker);
}

pub(super) fn look_again(shrinker: &mut Shrinker<Input>) {
    for chosen in choices(&shrinker.best()).take(4) {
        spell_out(shrinker, &chosen);
    }
    // A simpler message may fail under another line than the one that was kept.
    let best = shrinker.best();
    if let [Sending { message, .. }] = best.sendings[..] {
        let fewer_bits = set_bits(message.value).map(|bit| message.value ^ 1 << bit);
        shrinker.attempt_first([0, 1].into_iter().chain(fewer_bits.take(3)).map(|value| Input {
            sendings: vec![Sending { message: Message::plain(value), line: None }],
            words: best.words.clone(),
        }));
    }
}

/// Messages and words are judged apart, and each word on its own.
fn keep_one_kind(shrinker: &mut Shrinker<Input>) {
    let best = shrinker.best();
    let messages = Input { sendings: best.sendings.clone(), words: Vec::new() };
    let words =
        best.words.iter().map(|word| Input { sendings: Vec::new(), words: vec![word.clone()] });
    shrinker
        .attempt_first((!best.sendings.is_empty()).then_some(messages).into_iter().chain(words));
}

/// Gives each message the line that it lost in one of the 20 runs.
fn keep_one_run(shrinker: &mut Shrinker<Input>) {
    let best = shrinker.best();
    shrinker.attempt_first((0..best.runs()).map(|run| {
        let mut input = Input::clone(&best);
        for (index, sending) in input.sendings.iter_mut().enumerate() {
            sending.line = Some(sending.line_in(run, index));
        }
        input
    }));
}

/// Bisects for the message that fails, then for the first that it depends on.
fn keep_a_stretch(shrinker: &mut Shrinker<Input>) {
    for from_the_end in [false, true] {
        let best = shrinker.best();
        let count = best.sendings.len();
        shrinker.lower(1, count as u64, |kept| {
            let kept = kept as usize;
            without(&best, if from_the_end { 0..count - kept } else { kept..count })
        });
    }
}

fn drop_messages(shrinker: &mut Shrinker<Input>) {
    // If nothing but their number matters, this leaves one candidate of each length.
    let best = shrinker.best();
    shrinker.attempt(edited(&best, &(0..best.sendings.len()), |sending| {
        *sending = Sending { message: Message::default(), line: Some(Line::rotated(0)) };
    }));
    let mut length = best.sendings.len() / 2;
    while length > 0 && !shrinker.is_spent() {
        let mut start = 0;
        loop {
            let best = shrinker.best();
            let starts = (start..best.sendings.len()).step_by(length);
            let candidates = starts.map_while(|start| without(&best, start..start + length));
            match shrinker.attempt_first(candidates) {
                Some(skipped) => start += skipped * length,
                None => break,
            }
        }
        length /= 2;
    }
}

fn without(input: &Input, dropped: Range<usize>) -> Option<Input> {
    let mut input = input.clone();
    input.sendings.drain(dropped.start..dropped.end.min(input.sendings.len()));
    (!input.sendings.is_empty()).then_some(input)
}

/// All the messages at once, so that repeats and neighbours stay so, and then each alone.
fn choices(input: &Input) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = input.sendings.len();
    let together = (count > 1).then_some(0..count);
    together.into_iter().chain((0..count).map(|index| index..index + 1))
}

fn edited(input: &Input, chosen: &Range<usize>, edit: impl FnMut(&mut Sending)) -> Input {
    let mut input = input.clone();
    input.sendings[chosen.clone()].iter_mut().for_each(edit);
    input
}

fn revalued(input: &Input, chosen: &Range<usize>, change: impl Fn(u128) -> u128) -> Input {
    edited(input, chosen, |sending| sending.message.value = change(sending.message.value))
}

/// The bits that any chosen message has.
fn used_bits(input: &Input, chosen: &Range<usize>) -> u128 {
    input.sendings[chosen.clone()].iter().fold(0, |bits, sending| bits | sending.message.value)
}

fn set_bits(value: u128) -> impl Iterator<Item = u32> {
    (0..WIDEST).filter(move |bit| (value >> bit) & 1 == 1)
}

fn simplify_bits(shrinker: &mut Shrinker<Input>, chosen: &Range<usize>) {
    let best = shrinker.best();
    shrinker.attempt_first(
        [0, 1]
            .map(|value| edited(&best, chosen, |sending| sending.message = Message::plain(value))),
    );
    let is_indirect = |sending: &Sending| {
        sending.message.inverted || sending.message.value > ones(MOST_POSSIBLE_BITS)
    };
    if shrinker.best().sendings[chosen.clone()].iter().any(is_indirect) {
        spell_out(shrinker, chosen);
    }
    for length in [32, 16, 8, 4, 2, 1] {
        for start in (0..WIDEST).step_by(length as usize) {
            let kept = !(ones(length) << start);
            shrinker.attempt(revalued(&shrinker.best(), chosen, |value| value & kept));
        }
    }
    // Where only its magnitude matters, the next power of two has fewer bits.
    let rounded =
        |value: u128| if value > 0 { value.next_power_of_two() & ones(WIDEST) } else { 0 };
    shrinker.attempt(revalued(&shrinker.best(), chosen, rounded));
    lower_bits(shrinker, chosen);
}

/// Writes the messages as they were sent, where the expected answers show L.
fn spell_as_expected(shrinker: &mut Shrinker<Input>) {
    let (best, bits) = (shrinker.best(), shrinker.expected().lines().next().map_or(0, str::len));
    if (1..=WIDEST as usize).contains(&bits) {
        shrinker.attempt(spelled(&best, &(0..best.sendings.len()), bits as u32));
    }
}

fn spelled(input: &Input, chosen: &Range<usize>, bits: u32) -> Input {
    edited(input, chosen, |sending| sending.message = Message::plain(sending.message.at(bits)))
}

/// Writes the messages as they are sent, for each likely L.
fn spell_out(shrinker: &mut Shrinker<Input>, chosen: &Range<usize>) {
    let best = shrinker.best();
    let lengths = (1..=MOST_POSSIBLE_BITS).rev().chain(MOST_POSSIBLE_BITS + 1..=WIDEST);
    shrinker.attempt_first(lengths.map(|bits| spelled(&best, chosen, bits)));
}

/// Moves the bits towards the end, together and then, if they are few, one by one.
fn lower_bits(shrinker: &mut Shrinker<Input>, chosen: &Range<usize>) {
    let best = shrinker.best();
    let Some(lowest) = set_bits(used_bits(&best, chosen)).next().map(u64::from) else { return };
    shrinker.lower(0, lowest, |to| Some(revalued(&best, chosen, |value| value >> (lowest - to))));
    let used = used_bits(&shrinker.best(), chosen);
    for bit in set_bits(used).filter(|_| used.count_ones() <= 4) {
        let best = shrinker.best();
        shrinker.lower(0, bit.into(), |to| {
            let moved = |value: u128| value & !(1 << bit) | ((value >> bit) & 1) << to;
            Some(revalued(&best, chosen, moved))
        });
    }
}

fn lower_line(shrinker: &mut Shrinker<Input>, chosen: &Range<usize>) {
    let best = shrinker.best();
    shrinker.attempt_first(
        Line::all().map(|line| edited(&best, chosen, |sending| sending.line = Some(line))),
    );
}

fn simplify_words(shrinker: &mut Shrinker<Input>) {
    for index in 0..shrinker.best().words.len() {
        for (length, replacement) in [(32, ""), (8, ""), (2, ""), (1, ""), (1, "0"), (1, "1")] {
            for start in (0..shrinker.best().words[index].len()).rev().step_by(length) {
                let mut input = Input::clone(&shrinker.best());
                input.words[index]
                    .replace_range(start.saturating_sub(length - 1)..=start, replacement);
                shrinker.attempt(input);
            }
        }
    }
}
