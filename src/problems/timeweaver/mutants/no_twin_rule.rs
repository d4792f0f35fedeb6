//! The code with its checksums alone. About one erasure in two million decodes wrongly.

use std::sync::LazyLock;

use crate::problems::timeweaver::code::table::Table;
use crate::problems::timeweaver::code::{MAX_BITS, decode::decode};
use crate::problems::timeweaver::in_process::Solver;

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(|_, _, _| Some(0)));

pub(super) const SOLVER: Solver = Solver {
    encode: |message| TABLE.codeword(message),
    decode: |word| decode(&TABLE, MAX_BITS, word),
};
