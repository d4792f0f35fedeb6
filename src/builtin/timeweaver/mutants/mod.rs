//! The code with one realistic bug each.

mod float_message;
mod narrow_message;
mod needs_a_blank;
mod no_rank_limit;
pub(super) mod no_twin_rule;
mod zero_fill;

use super::in_process::InProcess;

/// An easy one first.
pub(super) const MUTANTS: [(&str, InProcess); 6] = [
    ("zero-fill", InProcess::Decoder(zero_fill::SOLVER)),
    ("narrow-message", InProcess::Decoder(narrow_message::SOLVER)),
    ("float-message", InProcess::Decoder(float_message::SOLVER)),
    ("no-rank-limit", InProcess::Decoder(no_rank_limit::SOLVER)),
    ("needs-a-blank", InProcess::Decoder(needs_a_blank::SOLVER)),
    ("no-twin-rule", InProcess::Code(no_twin_rule::SOLVER)),
];
