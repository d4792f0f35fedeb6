//! `banrye report`.

use std::path::PathBuf;

use super::Status;
use crate::Error;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Output folders of runs
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
}

pub(super) fn run(_: &Arguments) -> Result<Status, Error> {
    Err(Error::new("reports are not written"))
}
