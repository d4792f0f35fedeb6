//! Looks for the first `?`, forgetting that the erased column may have had no paint.

use crate::builtin::timeweaver::in_process::Solver;

pub(super) const SOLVER: Solver = Solver { decode, ..Solver::FAST };

fn decode(word: &[u8]) -> Option<u128> {
    let message = (Solver::FAST.decode)(word)?;
    word.iter().position(|&symbol| symbol == b'?').expect("a line was erased");
    Some(message)
}
