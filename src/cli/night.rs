//! `banrye night`.

use super::Status;
use crate::Error;

#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<Status, Error> {
    Err(Error::new("`night` is not built yet"))
}
