//! BOJ 1018 and 25682: the fewest repaints that make a window a chessboard.
