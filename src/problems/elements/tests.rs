//! Tests of the elements problem.

use super::*;
use crate::problems::grid::testing;

#[test]
fn solvers_agree() {
    testing::assert_solvers_agree(&Elements, 1, 300);
}
