//! Finds a compiler or an interpreter, and runs it for a build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Recipe;
use crate::Error;
use crate::base::{interrupt, text};
use crate::engine::judge::Trial;
use crate::engine::limits::Limits;
use crate::program::cache::Key;
use crate::program::system::launcher::Order;
use crate::program::{Exit, Invocation, Language, Program, Run, system};

const BUILD_LIMITS: Limits = Limits::new(120, 8192);

#[derive(Clone)]
pub(super) struct Tool {
    /// Its full path, and any arguments that the user gave with it.
    pub words: Vec<OsString>,
}

/// Looks a program up as a shell would.
pub(super) fn locate(name: &Path) -> Option<PathBuf> {
    let is_program =
        |path: &PathBuf| path.metadata().is_ok_and(|found| system::is_executable(&found));
    let found = if name.components().count() > 1 {
        Some(name.to_owned()).filter(is_program)
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .find(is_program)
    };
    std::path::absolute(found?).ok()
}

impl Tool {
    /// The program that the user `chose`, or else the first of `usual` that is installed. `role`
    /// is `compiler` or `interpreter`.
    pub fn find(
        language: Language,
        role: &str,
        chose: &[String],
        usual: &[&str],
    ) -> Result<Self, Error> {
        let (names, arguments) = match chose.split_first() {
            Some((name, arguments)) => (vec![name.as_str()], arguments),
            None => (usual.to_vec(), &[][..]),
        };
        let key = language.key();
        let path = names.iter().find_map(|name| locate(Path::new(name))).ok_or_else(|| {
            Error::new(format!("the {role} `{}` was not found", names[0]))
                .with_hint(format!("install it, or name another with --{role} {key}=PROGRAM or under [{key}] in banrye.toml"))
        })?;
        Ok(Self {
            words: std::iter::once(path.into()).chain(arguments.iter().map(Into::into)).collect(),
        })
    }

    pub fn with<T: Into<OsString>>(&self, arguments: impl IntoIterator<Item = T>) -> Self {
        Self {
            words: self
                .words
                .iter()
                .cloned()
                .chain(arguments.into_iter().map(Into::into))
                .collect(),
        }
    }

    /// A key that changes with its arguments, and when it is upgraded.
    pub fn key(&self) -> Key {
        let mut key = Key::default();
        for word in &self.words {
            key.add(word.as_encoded_bytes());
        }
        let file = Path::new(&self.words[0]).metadata().ok();
        key.add(format!("{:?}", file.map(|file| (file.len(), file.modified().ok()))));
        for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"] {
            key.add(std::env::var_os(variable).unwrap_or_default().as_encoded_bytes());
        }
        key
    }

    /// Runs in the user's own folder and environment, which choose among installed versions.
    pub fn run(&self) -> Result<Run, Error> {
        let environment =
            std::env::vars_os().chain([("LC_ALL".into(), "C.UTF-8".into())]).collect();
        let folder = std::env::current_dir().ok().map(Into::into);
        let order = Order { words: self.words.clone(), environment, folder, ..Order::default() };
        let name = self.words[0].to_string_lossy().into_owned();
        let program =
            Program::new(name, String::new(), None, Recipe { order, ..Recipe::default() });
        // A precompiled header is far larger than any answer.
        let invocation =
            Invocation { expected_bytes: Some(1 << 30), ..Invocation::new(BUILD_LIMITS) };
        program.run(b"", invocation, Trial { cancelled: &interrupt::is_requested, ..Trial::PLAIN })
    }

    /// Runs it on `source`, and gives its output. Its failure is a compile error.
    pub fn compile(&self, source: &Path) -> Result<String, Error> {
        let run = self.run()?;
        if run.exit == Exit::Code(0) {
            return Ok(run.stdout);
        }
        let said = run.stdout.clone() + &run.stderr;
        let ending = run
            .failure()
            .map(|failure| format!("the compiler {}", failure.message))
            .unwrap_or_default();
        let detail = if said.trim().is_empty() { ending } else { text::abridge(&said, 30, 200) };
        Err(Error::new(format!("{} does not compile", source.display())).with_detail(detail))
    }
}
