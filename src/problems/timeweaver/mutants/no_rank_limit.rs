//! Accepts a codeword whose rank is past the last message. Only an arbitrary word shows it.

use crate::problems::timeweaver::code::{TABLE, decode::decode};
use crate::problems::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver =
    Solver { decode: |word| decode(&TABLE, u128::BITS - 1, word), ..Solver::FAST };
