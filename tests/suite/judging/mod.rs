//! References, checkers and interactors.

mod example_problems;
mod jury;
mod own_problems;
mod timeweaver;
