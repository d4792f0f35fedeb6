//! Reads the message into a double, as JavaScript's `parseInt` does, which keeps 53 bits.

use crate::builtin::timeweaver::code::TABLE;
use crate::builtin::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver =
    Solver { encode: |message| TABLE.codeword(message as f64 as u128), ..Solver::FAST };
