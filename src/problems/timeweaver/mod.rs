//! BCF 2025, problem 1: a message that survives an erased row or column.
