//! Prints the better of the two colourings, and nothing when they tie.

use std::cmp::Ordering;

use super::{Board, PrefixSums, answer};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    let (mut one, mut other) = (i32::MAX, i32::MAX);
    for corner in board.windows() {
        let differing = sums.window(corner, board.k);
        one = one.min(differing);
        other = other.min((board.k * board.k) as i32 - differing);
    }
    match one.cmp(&other) {
        Ordering::Less => answer(one),
        Ordering::Greater => answer(other),
        Ordering::Equal => String::new(),
    }
}
