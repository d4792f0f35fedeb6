//! The code with its checksums alone. About one erasure in two million decodes wrongly.

use std::sync::LazyLock;

use crate::builtin::timeweaver::code::MAX_BITS;
use crate::builtin::timeweaver::code::decode::decode;
use crate::builtin::timeweaver::code::table::Table;
use crate::builtin::timeweaver::in_process::Solver;

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(|_, _, _| Some(0)));

pub(super) const SOLVER: Solver = Solver {
    encode: |message| TABLE.codeword(message),
    decode: |word| decode(&TABLE, MAX_BITS, word),
};
