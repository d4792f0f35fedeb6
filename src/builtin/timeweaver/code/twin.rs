//! The twin rule, read a row at a time.
//!
//! It bars an odd column that is painted in rows 2 to 9 when each of its cells p in rows 2 to 8
//! has exactly one of p + 1 and p + 9 painted. Were that column erased, the word could also be
//! read as another walk that lost an even column.

use super::rows::Pattern;

const ODD_COLUMNS: Pattern = 0b01_0101_0101;

/// Takes row `row`, counted from 0, and refuses it if it completes a barred column.
///
/// `watched` marks the odd columns that may yet be barred. The bit after each mark says whether
/// p + 1 was painted in the row above.
pub(crate) fn rule(row: usize, watched: Pattern, pattern: Pattern) -> Option<Pattern> {
    let mut live = pattern & ODD_COLUMNS;
    match row {
        1 => {}
        2..=8 => live &= watched & (((watched >> 1) ^ (pattern << 1)) | 1),
        _ => return Some(0),
    }
    if row == 8 {
        return if live == 0 { Some(0) } else { None };
    }
    // For column 1, p + 9 ends this very row, so nothing needs remembering.
    if (pattern >> 1) & 1 == pattern >> 9 {
        live &= !1;
    }
    Some(live | (pattern & ((live & !1) << 1)))
}
