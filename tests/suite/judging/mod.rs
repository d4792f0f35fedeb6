//! References, checkers and interactors.

mod as_judges_do;
mod example_problems;
mod false_passes;
mod jury;
mod no_reference;
mod own_problems;
mod timeweaver;
