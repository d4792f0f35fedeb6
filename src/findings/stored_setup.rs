//! What a finding of `diff` keeps of its problem: enough to judge one input again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Location;
use super::terms::StoredConvention;
use crate::Error;
use crate::judging::{DescriptionText, Setup};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    name: String,
    description: Option<String>,
    pub(super) reference: Option<Location>,
    checker: Option<Location>,
    validator: Option<Location>,
    interactor: Option<Location>,
    convention: StoredConvention,
    tolerance: Option<f64>,
    ignore_case: bool,
}

impl StoredSetup {
    /// For a finding that is saved under `out`.
    pub fn new(setup: &Setup, out: &Path) -> Self {
        let locate = |path: &Option<PathBuf>| path.as_ref().map(|path| Location::new(path, out));
        Self {
            name: setup.name.clone(),
            description: setup.description.as_ref().map(|text| text.source.clone()),
            reference: locate(&setup.reference),
            checker: locate(&setup.checker),
            validator: locate(&setup.validator),
            interactor: locate(&setup.interactor),
            convention: setup.convention.into(),
            tolerance: setup.tolerance,
            ignore_case: setup.ignore_case,
        }
    }

    /// The problem again, for the finding in the folder `finding`.
    pub fn resolve(&self, finding: &Path) -> Result<Setup, Error> {
        let find = |at: &Option<Location>| at.as_ref().map(|at| at.resolve(finding)).transpose();
        let text = |source| DescriptionText { source, ..DescriptionText::default() };
        Ok(Setup {
            name: self.name.clone(),
            description: self.description.clone().map(text),
            reference: find(&self.reference)?,
            checker: find(&self.checker)?,
            validator: find(&self.validator)?,
            interactor: find(&self.interactor)?,
            convention: self.convention.into(),
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            ..Setup::default()
        })
    }
}
