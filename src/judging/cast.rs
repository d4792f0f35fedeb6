//! The problem's own programs, each built when it is first needed.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

use super::Setup;
use crate::Error;
use crate::base::threads::joined;
use crate::engine::limits::Limits;
use crate::program::{Blueprint, Program, Settings, Source};

/// For generators, checkers and the like, which are trusted to be quick.
const JURY_LIMITS: Limits = Limits::new(20, 2048);

pub(super) struct Cast {
    pub setup: Setup,
    settings: Settings,
    reference: Option<Role>,
    checker: Option<Role>,
    validator: Option<Role>,
    interactor: Option<Role>,
    generators: Vec<Role>,
}

struct Role {
    path: PathBuf,
    program: OnceLock<Result<Program, Error>>,
}

impl Cast {
    pub fn new(setup: Setup, settings: Settings) -> Self {
        let role = |path: &PathBuf| Role { path: path.clone(), program: OnceLock::new() };
        Self {
            reference: setup.reference.as_ref().map(role),
            checker: setup.checker.as_ref().map(role),
            validator: setup.validator.as_ref().map(role),
            interactor: setup.interactor.as_ref().map(role),
            generators: setup.generators.iter().map(role).collect(),
            setup,
            settings,
        }
    }

    pub fn limits(&self) -> Limits {
        let own = self.setup.limits();
        Limits { time: JURY_LIMITS.time.max(own.time), memory: JURY_LIMITS.memory.max(own.memory) }
    }

    pub fn build_all(&self) -> Result<(), Error> {
        let single = [&self.reference, &self.checker, &self.validator, &self.interactor]
            .into_iter()
            .flatten();
        thread::scope(|scope| {
            let builds: Vec<_> = single
                .chain(&self.generators)
                .map(|role| scope.spawn(|| self.built(role)))
                .collect();
            builds.into_iter().try_for_each(|build| joined(build).map(drop))
        })
    }

    pub fn reference(&self) -> Result<Option<&Program>, Error> {
        self.optional(self.reference.as_ref())
    }

    pub fn checker(&self) -> Result<Option<&Program>, Error> {
        self.optional(self.checker.as_ref())
    }

    pub fn validator(&self) -> Result<Option<&Program>, Error> {
        self.optional(self.validator.as_ref())
    }

    pub fn interactor(&self) -> Result<Option<&Program>, Error> {
        self.optional(self.interactor.as_ref())
    }

    pub fn generator(&self, index: usize) -> Result<Option<&Program>, Error> {
        self.optional(self.generators.get(index))
    }

    fn optional<'a>(&'a self, role: Option<&'a Role>) -> Result<Option<&'a Program>, Error> {
        role.map(|role| self.built(role)).transpose()
    }

    fn built<'a>(&'a self, role: &'a Role) -> Result<&'a Program, Error> {
        let blueprint =
            Blueprint { settings: &self.settings, memory: self.limits().memory, sanitize: false };
        role.program
            .get_or_init(|| blueprint.build(&Source::File(role.path.clone())))
            .as_ref()
            .map_err(Clone::clone)
    }
}
