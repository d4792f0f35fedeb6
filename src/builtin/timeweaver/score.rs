//! The contest's score for each L.

use super::code::protocol::FULL_SCORE_BITS;
use crate::engine::judge::Remarks;

const SCORES: [u8; FULL_SCORE_BITS as usize] = [
    2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
    28, 29, 30, 31, 33, 34, 35, 36, 37, 39, 40, 41, 42, 43, 45, 46, 47, 49, 50, 51, 53, 54, 56, 58,
    60, 62, 64, 66, 68, 70, 72, 75, 78, 81, 84, 89, 100,
];

/// Counting the words that can follow an erased row 1 shows that no code carries more.
pub(crate) const MOST_POSSIBLE_BITS: u32 = 66;

/// What a run says of a solution that announced `bits`, if it got that far.
pub fn remarks(bits: Option<u32>, found: bool) -> Remarks {
    let earned = bits.map_or(0, |bits| SCORES[bits.min(FULL_SCORE_BITS) as usize - 1]);
    let mut remarks = Remarks::default();
    remarks.facts.insert("bits".to_owned(), bits.into());
    remarks.facts.insert("score".to_owned(), if found { 0 } else { earned }.into());
    let Some(bits) = bits else { return remarks };
    remarks.notes.push(if found {
        format!("L = {bits}, score 0 ({earned} with no fault)")
    } else {
        format!("L = {bits}, score {earned}")
    });
    if bits > FULL_SCORE_BITS {
        remarks.notes.push(format!("the contest's table ends at L = {FULL_SCORE_BITS}"));
    }
    if bits > MOST_POSSIBLE_BITS {
        let note =
            format!("no code carries more than {MOST_POSSIBLE_BITS} bits, so this one has a fault");
        remarks.warnings.push(note);
    }
    remarks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_follows_the_table_until_a_fault() {
        let score = |bits, found| remarks(bits, found).facts["score"].as_u64().unwrap();
        let scores = [1, 6, 30, 50, 61, 62, 65].map(|bits| score(Some(bits), false));
        assert_eq!(scores, [2, 8, 33, 60, 89, 100, 100]);
        assert_eq!((score(Some(62), true), score(None, true)), (0, 0));
        let said = [62, 63, 66, 67].map(|bits| remarks(Some(bits), false));
        let counts = said.map(|said| (said.notes.len(), said.warnings.len()));
        assert_eq!(counts, [(1, 0), (2, 0), (2, 0), (2, 1)]);
    }
}
