//! Accepts a codeword whose rank is past the last message. Only an arbitrary word shows it.

use crate::builtin::timeweaver::code::TABLE;
use crate::builtin::timeweaver::code::decode::decode;
use crate::builtin::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver =
    Solver { decode: |word| decode(&TABLE, u128::BITS - 1, word), ..Solver::FAST };
