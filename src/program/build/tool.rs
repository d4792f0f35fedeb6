//! Finds a compiler or an interpreter, and runs it for a build.

use std::ffi::OsString;
use std::path::Path;

use super::Recipe;
use crate::Error;
use crate::base::{interrupt, text};
use crate::engine::judge::Trial;
use crate::engine::limits::Limits;
use crate::program::cache::Key;
use crate::program::system::{Order, System};
use crate::program::{Exit, Invocation, Language, Program, Run, environment};

const BUILD_LIMITS: Limits = Limits::new(120, 8192);

#[derive(Clone)]
pub(super) struct Tool {
    /// Its full path, and any arguments that the user gave with it.
    pub words: Vec<OsString>,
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
        let path = names.iter().find_map(|name| System::locate(Path::new(name))).ok_or_else(|| {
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

    pub fn in_words(&self) -> String {
        let name = Path::new(&self.words[0]).file_name().unwrap_or_default();
        let words = std::iter::once(name).chain(self.words[1..].iter().map(AsRef::as_ref));
        words.map(|word| text::shell_word(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
    }

    /// A key that changes with its arguments, and when it is upgraded.
    pub fn key(&self) -> Key {
        let mut key = Key::default();
        for word in &self.words {
            key.add(word.as_encoded_bytes());
        }
        let file = Path::new(&self.words[0]).metadata().ok();
        key.add(format!("{:?}", file.map(|file| (file.len(), file.modified().ok()))));
        key.add(format!("{:?}", environment::search_paths()));
        key
    }

    /// Runs in the user's own folder and environment, which choose among installed versions.
    pub fn run(&self) -> Result<Run, Error> {
        let environment = environment::for_compilers();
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
