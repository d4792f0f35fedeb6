//! Merges the records of runs into one report.
