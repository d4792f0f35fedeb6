//! `banrye listen`.

use super::Status;
use crate::Error;

#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status, Error> {
    Err(Error::new("`listen` is not built yet"))
}
