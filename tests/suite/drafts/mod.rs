//! Folders drafted from statements.
