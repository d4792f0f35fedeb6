//! Tests of both chessboard problems.

use super::*;
use crate::problems::grid::testing;

#[test]
fn solvers_agree() {
    testing::assert_solvers_agree(&Chessboard::FIXED, 1, 600);
    testing::assert_solvers_agree(&Chessboard::ANY_K, 1, 300);
}
