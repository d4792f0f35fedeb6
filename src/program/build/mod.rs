//! From what the user named to a [`Program`].

mod command;
mod java;
mod java_names;
mod native;
mod script;
mod tool;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::cache::Entry;
use super::hints::Suspicions;
use super::slot::Warmth;
use super::system::launcher::{Bounds, Order};
use super::{Language, Program, Settings, system};
use crate::Error;
use crate::base::{disk, text};
use crate::engine::limits::MEGABYTE;

/// A judge lets the stack grow to the memory limit. The cap keeps endless recursion quick.
const LARGEST_STACK: u64 = 512 * MEGABYTE;

/// What a program inherits. Anything else, such as PYTHONUNBUFFERED, could hide a fault.
const INHERITED: [&str; 9] = [
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "RUSTUP_HOME",
    "DOTNET_ROOT",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A source file or an executable.
    File(PathBuf),
    /// A command line, split as a shell would but run without one.
    Command(String),
}

impl Source {
    pub fn language(&self) -> Option<Language> {
        match self {
            Self::File(path) => Language::of_file(path).or_else(|| command::script_language(path)),
            Self::Command(line) => {
                Language::of_interpreter(Path::new(shlex::split(line)?.first()?))
            }
        }
    }
}

/// How to build one program.
#[derive(Clone, Copy)]
pub(crate) struct Blueprint<'a> {
    pub settings: &'a Settings,
    /// Its memory limit, which sizes its stack and heap.
    pub memory: u64,
    pub sanitize: bool,
}

/// How to run a program that has been built.
#[derive(Default)]
pub(super) struct Recipe {
    pub order: Order,
    pub warmth: Option<Warmth>,
    /// Resident memory that is the runtime's own, and so is not held against the limit.
    pub unmetered_memory: u64,
    pub suspicions: Suspicions,
    /// Keeps its files in the cache.
    entries: Vec<Entry>,
}

/// A source file, read once.
struct SourceFile<'a> {
    /// As the user named it.
    path: &'a Path,
    absolute: PathBuf,
    bytes: &'a [u8],
    text: &'a str,
}

impl SourceFile<'_> {
    fn folder(&self) -> &Path {
        self.absolute.parent().unwrap_or(&self.absolute)
    }
}

impl Blueprint<'_> {
    pub fn build(self, source: &Source) -> Result<Program, Error> {
        let language = source.language();

        let (name, hash, recipe) = match source {
            Source::Command(line) => {
                let (recipe, hash) = command::from_line(self, line)?;
                (format!("`{line}`"), hash, recipe)
            }
            Source::File(path) => {
                let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
                (path.display().to_string(), disk::sha256(&bytes), self.build_file(path, &bytes)?)
            }
        };
        Ok(Program::new(name, hash, language, recipe))
    }

    fn build_file(self, path: &Path, bytes: &[u8]) -> Result<Recipe, Error> {
        let absolute = std::path::absolute(path).map_err(|cause| Error::io("find", path, cause))?;
        let Some(language) = Language::of_file(path) else {
            return command::from_executable(self, path, absolute, bytes);
        };
        let file = SourceFile { path, absolute, bytes, text: &text::decode(bytes) };
        match language {
            Language::C | Language::Cpp => native::c_family(self, &file, language),
            Language::Rust => native::rust(self, &file),
            Language::Java => java::build(self, &file),
            Language::Python => script::python(self, &file),
            Language::JavaScript => script::javascript(self, &file),
        }
    }

    fn wants_warmth(self) -> bool {
        system::HAS_WARM_STARTS && !self.settings.cold
    }

    fn stack(self) -> u64 {
        self.memory.clamp(8 * MEGABYTE, LARGEST_STACK)
    }

    /// An order to run `words` as a judge would.
    fn order(self, words: Vec<OsString>, variables: &[(&str, &str)]) -> Order {
        let inherited =
            INHERITED.iter().filter_map(|&name| Some((name.into(), std::env::var_os(name)?)));
        let fixed = [
            ("LANG", "C.UTF-8"),
            ("ONLINE_JUDGE", "true"),
            // So that a finding replays, whatever order a set of strings comes out in.
            ("PYTHONHASHSEED", "0"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("OPENBLAS_NUM_THREADS", "1"),
        ];
        let set = fixed.iter().chain(variables).map(|&(name, value)| (name.into(), value.into()));
        let bounds = Bounds { stack_bytes: Some(self.stack()), ..Bounds::default() };
        Order { words, environment: inherited.chain(set).collect(), folder: None, bounds }
    }
}

/// Builds a command line from words of any type.
macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
use words;

fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    std::fs::write(path, content).map_err(|cause| Error::io("write", path, cause))
}
