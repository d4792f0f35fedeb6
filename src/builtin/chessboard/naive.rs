//! The statement, transcribed: count every window against both colourings.

use super::input::{BLACK, Board, WHITE};

pub(super) fn fewest_repaints(board: &Board) -> usize {
    let mut fewest = usize::MAX;
    for (top, left) in board.windows() {
        for (first, second) in [(BLACK, WHITE), (WHITE, BLACK)] {
            let mut repaints = 0;
            for row in 0..board.k {
                for column in 0..board.k {
                    let wanted = if (row + column) % 2 == 0 { first } else { second };
                    if board.grid[top + row][left + column] != wanted {
                        repaints += 1;
                    }
                }
            }
            fewest = fewest.min(repaints);
        }
    }
    fewest
}
