//! Reads the message into 64 bits, which loses the first of its 65.

use crate::builtin::timeweaver::code::TABLE;
use crate::builtin::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver =
    Solver { encode: |message| TABLE.codeword(u128::from(message as u64)), ..Solver::FAST };
