//! The nightly job. It may use `report`, `campaign` and all below.
