//! Problem folders written from a statement or a browser. It may use `campaign` and all below.
