//! Draws messages, plain and patterned, and words that are real, nearly real or arbitrary.

use arbitrary::Unstructured;
use rand::RngCore;

use super::channel::{Grid, Line, is_painted};
use super::code::{MAX_BITS, TABLE, protocol::FULL_SCORE_BITS};
use super::input::{Input, MAX_MESSAGES, Message, Sending, WIDEST, ones};
use crate::Scale;
use crate::base::draw;

/// So many messages come straight from the bytes, where a fuzzer can steer them.
const STEERED: usize = 8;
const BYTES_A_MESSAGE: usize = 24;
const MAX_WORDS: u64 = 6;

pub(super) fn generate(bytes: &mut Unstructured, scale: Scale) -> Input {
    // A program starts 21 times for a case, which costs as much as hundreds of messages. So cases
    // grow with the square of the reach, or a slow starter would meet a few dozen messages in all.
    let scale = match scale.reach() {
        _ if scale.is_limit() => scale,
        reach => Scale::within(8 * reach.min(100).pow(2)),
    };
    let count = scale.pick(bytes, 1..=MAX_MESSAGES as u64) as usize;
    let word_count = draw::between(bytes, 0, scale.reach().min(MAX_WORDS));
    let patterned_in_8 = [4, 1, 2, 7][below(bytes, 4)];
    let mut bulk = vec![0; BYTES_A_MESSAGE * count.saturating_sub(STEERED)];
    draw::sub_rng(bytes).fill_bytes(&mut bulk);
    let mut bulk = Unstructured::new(&bulk);

    let mut sendings = Vec::with_capacity(count);
    let mut send = |bytes: &mut Unstructured| {
        let message = if below(bytes, 8) < patterned_in_8 {
            patterned(bytes, &sendings)
        } else {
            Message::plain(value(bytes, WIDEST))
        };
        sendings.push(Sending { message, line: None });
    };
    (0..count.min(STEERED)).for_each(|_| send(bytes));
    (STEERED..count).for_each(|_| send(&mut bulk));
    Input { sendings, words: (0..word_count).map(|_| word(bytes)).collect() }
}

/// One message with one erased line, or one word. The brute-force decoder is so slow that a fuzzer
/// would get through only a few whole cases a second.
pub(super) fn one_decode(bytes: &mut Unstructured) -> Input {
    let choice = below(bytes, 4);
    if choice >= 2 {
        return Input { sendings: Vec::new(), words: vec![word(bytes)] };
    }
    let line = Some(Line::rotated(below(bytes, Line::COUNT)));
    let message =
        if choice == 0 { Message::plain(value(bytes, WIDEST)) } else { patterned(bytes, &[]) };
    Input { sendings: vec![Sending { message, line }], words: Vec::new() }
}

fn below(bytes: &mut Unstructured, limit: usize) -> usize {
    draw::between(bytes, 0, limit as u64 - 1) as usize
}

fn value(bytes: &mut Unstructured, bits: u32) -> u128 {
    bytes.int_in_range(0..=ones(bits)).unwrap_or(0)
}

fn single_bit(bytes: &mut Unstructured) -> u128 {
    1 << below(bytes, WIDEST as usize)
}

fn patterned(bytes: &mut Unstructured, earlier: &[Sending]) -> Message {
    let width = match below(bytes, 4) {
        0 => FULL_SCORE_BITS,
        _ => 1 + below(bytes, WIDEST as usize) as u32,
    };
    let last = earlier.last().map(|sending| sending.message).unwrap_or_default();
    let value = match below(bytes, 12) {
        0 | 1 => 0,
        2 | 3 => single_bit(bytes),
        4 => single_bit(bytes) | single_bit(bytes),
        5 => ones(width),
        6 => value(bytes, width),
        7 => {
            let period = 2 + below(bytes, 9);
            let unit = value(bytes, period as u32);
            (0..width).step_by(period).map(|shift| unit << shift).sum::<u128>() & ones(width)
        }
        8 => return Message { value: last.value ^ single_bit(bytes), ..last },
        9 => return Message { value: (last.value + 1) & ones(WIDEST), ..last },
        10 if !earlier.is_empty() => return earlier[below(bytes, earlier.len())].message,
        _ => return last,
    };
    Message { inverted: below(bytes, 2) == 1, value }
}

fn word(bytes: &mut Unstructured) -> String {
    let symbol = |bytes: &mut Unstructured| ['0', '1', '0', '1', '?'][below(bytes, 5)];
    if below(bytes, 6) == 5 {
        return (0..below(bytes, 104)).map(|_| symbol(bytes)).collect();
    }
    // Codewords past the last message give words that a decoder must refuse.
    let last = TABLE.codewords() - 1;
    let mut painting = TABLE.codeword(match below(bytes, 8) {
        6 => ones([FULL_SCORE_BITS, MAX_BITS][below(bytes, 2)]) + value(bytes, 1),
        7 => last - value(bytes, 58),
        _ => bytes.int_in_range(0..=last).unwrap_or(0),
    });
    if below(bytes, 4) == 3 {
        painting ^= (single_bit(bytes) * [1, 3][below(bytes, 2)]) & ones(100);
    }
    let line = Line::rotated(below(bytes, Line::COUNT));
    let mut word: Vec<char> = Grid::STRIPED.read(painting, line).chars().collect();
    match below(bytes, 8) {
        // As if the grid went on, with more digits or with an erased row.
        6 => word.extend((0..=below(bytes, 2)).map(|_| ['0', '1'][below(bytes, 2)])),
        7 => {
            let cells = (0..100).filter(|&cell| is_painted(painting, cell));
            let digits = cells.map(|cell| Grid::STRIPED.digit(cell));
            return digits.chain(std::iter::repeat_n('?', below(bytes, 11))).collect();
        }
        _ => {}
    }
    for _ in 0..[0, 1, 1, 2][below(bytes, 4)] {
        let at = below(bytes, word.len() - 1);
        match below(bytes, 6) {
            0 => word[at] = symbol(bytes),
            1 => word.swap(at, at + 1),
            2 => word.insert(at, symbol(bytes)),
            3 => word.push(symbol(bytes)),
            4 => drop(word.remove(at)),
            _ => drop(word.pop()),
        }
    }
    word.into_iter().collect()
}
