//! Takes an erased column to hold 0, and never tries 1.

use crate::builtin::timeweaver::code::decode::{lost_a_row, restore_column, restore_row};
use crate::builtin::timeweaver::code::{MAX_BITS, TABLE};
use crate::builtin::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver = Solver { decode, ..Solver::FAST };

fn decode(word: &[u8]) -> Option<u128> {
    let cells =
        if lost_a_row(word) { restore_row(&TABLE, word) } else { restore_column(word, b'0') };
    TABLE.rank(cells?).filter(|rank| rank >> MAX_BITS == 0)
}
