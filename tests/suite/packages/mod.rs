//! Problem setters' packages.
