//! Drafts a description from a statement.
