//! A problem's cast, and how a solution is judged by it: a case is answered once, and any number of
//! solutions are assessed against that answer. It may use `program` and all below.

mod amendments;
mod builtin;
mod call;
mod cast;
mod folder;
mod judge;
mod jury;
mod manifest;
mod oracle;
mod reach;
mod setup;
pub(crate) mod stored_tests;
pub(crate) mod task;

pub(crate) use amendments::{Amendments, parse_file_name};
pub(crate) use call::Call;
pub(crate) use folder::{Folder, PlainText};
pub(crate) use manifest::MANIFEST;
pub(crate) use setup::{Convention, DescriptionText, Setup};
