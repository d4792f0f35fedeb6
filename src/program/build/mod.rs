//! From what the user named to a [`Program`].

mod command;
mod java;
mod native;
mod script;
mod tool;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::cache::Entry;
use super::hints::Traits;
use super::slot::Warmth;
use super::system::{Bounds, Order, System};
use super::{Cancelled, Language, NamedFiles, Program, Settings, environment};
use crate::Error;
use crate::base::{disk, text};
use crate::engine::limits::MEGABYTE;
use std::sync::Arc;

/// A judge lets the stack grow to the memory limit. The cap keeps endless recursion quick.
const LARGEST_STACK: u64 = 512 * MEGABYTE;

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
    pub traits: Arc<Traits>,
    pub toolchain: Option<String>,
    pub warnings: Vec<String>,
    pub origin: Option<Origin>,
    opens_a_file: bool,
    named_files: Option<NamedFiles>,
    /// Keeps its files in the cache.
    entries: Vec<Entry>,
}

/// What it takes to build a program again in another way.
pub(super) struct Origin {
    settings: Settings,
    memory: u64,
    source: Source,
}

impl Origin {
    pub fn sanitized(&self, _cancelled: Cancelled) -> Option<Result<Program, Error>> {
        Some(
            Blueprint { settings: &self.settings, memory: self.memory, sanitize: true }
                .build(&self.source),
        )
    }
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

        let (name, hash, mut recipe) = match source {
            Source::Command(line) => {
                let (recipe, hash) = command::from_line(self, line)?;
                (format!("`{line}`"), hash, recipe)
            }
            Source::File(path) => {
                let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
                (path.display().to_string(), disk::sha256(&bytes), self.build_file(path, &bytes)?)
            }
        };
        let mut traits = Traits { opens_a_file: recipe.opens_a_file, ..Traits::default() };
        traits.capped_stack = System::stack_cap()
            .filter(|&cap| cap < self.stack() && language != Some(Language::Java));
        traits.named_files = recipe.named_files.take().unwrap_or_default();
        if let Source::File(path) = source {
            traits.file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        if !self.sanitize && self.settings.can_sanitize(source) {
            recipe.origin = Some(Origin {
                settings: self.settings.clone(),
                memory: self.memory,
                source: source.clone(),
            });
        }
        recipe.warnings.extend(traits.stack_warning());
        recipe.traits = Arc::new(traits);
        Ok(Program::new(name, hash, language, recipe))
    }

    fn build_file(self, path: &Path, bytes: &[u8]) -> Result<Recipe, Error> {
        let absolute = std::path::absolute(path).map_err(|cause| Error::io("find", path, cause))?;
        let Some(language) = Language::of_file(path) else {
            return command::from_executable(self, path, absolute, bytes);
        };
        let file = SourceFile { path, absolute, bytes, text: &text::decode(bytes) };
        let mut recipe = match language {
            Language::C | Language::Cpp => native::c_family(self, &file, language),
            Language::Rust => native::rust(self, &file),
            Language::Java => java::build(self, &file),
            Language::Python => script::python(self, &file),
            Language::JavaScript => script::javascript(self, &file),
        }?;
        let comment = if language == Language::Python { "#" } else { "//" };
        recipe.named_files.get_or_insert_with(|| NamedFiles::of_source(file.text, comment));
        Ok(recipe)
    }

    fn wants_warmth(self) -> bool {
        System::has_warm_starts() && !self.settings.cold
    }

    fn stack(self) -> u64 {
        self.memory.clamp(8 * MEGABYTE, LARGEST_STACK)
    }

    /// An order to run `words` as a judge would.
    fn order(self, words: Vec<OsString>, variables: &[(&str, &str)]) -> Order {
        let inherited = environment::for_programs().into_iter();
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
