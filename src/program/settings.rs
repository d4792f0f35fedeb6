//! Which compilers and interpreters to use, from `banrye.toml` and from flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use super::Language;
use crate::Error;
use crate::base::text;

const FILE_NAME: &str = "banrye.toml";

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub tools: BTreeMap<Language, Tools>,
    /// Where C and C++ headers such as testlib.h are.
    pub include: Vec<PathBuf>,
    /// Never start warm.
    pub cold: bool,
}

/// One language's table. A program may come with arguments, as in `ccache g++`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Tools {
    #[serde(deserialize_with = "words")]
    pub compiler: Vec<String>,
    #[serde(deserialize_with = "words")]
    pub interpreter: Vec<String>,
    /// For the compiler, or for the interpreter of a language without one. They follow banrye's
    /// own, and so override them.
    #[serde(deserialize_with = "words")]
    pub flags: Vec<String>,
    /// For the JVM.
    #[serde(deserialize_with = "words")]
    pub run_flags: Vec<String>,
}

impl Settings {
    /// Reads the nearest `banrye.toml` in the current folder or above it, if there is one.
    pub fn load() -> Result<Self, Error> {
        let here = std::env::current_dir().unwrap_or_default();
        let Some(path) =
            here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
        else {
            return Ok(Self::default());
        };
        let in_file = |error: Error| error.in_file(path.display());
        let tables: BTreeMap<String, Tools> =
            text::parse_toml(&text::read_toml(&path)?).map_err(in_file)?;
        let mut settings = Self::default();
        for (name, mut tools) in tables {
            for program in [&mut tools.compiler, &mut tools.interpreter]
                .into_iter()
                .filter_map(|words| words.first_mut())
            {
                if program.contains('/') {
                    *program =
                        path.with_file_name(Path::new(program)).to_string_lossy().into_owned();
                }
            }
            settings.tools.insert(name.parse().map_err(|cause| in_file(Error::new(cause)))?, tools);
        }
        Ok(settings)
    }

    pub(super) fn tools_for(&self, language: Language) -> Tools {
        self.tools.get(&language).cloned().unwrap_or_default()
    }
}

/// A list of words, or one string that is split as a shell would.
fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum Words {
        Line(String),
        List(Vec<String>),
    }
    match Words::deserialize(deserializer)? {
        Words::Line(line) => {
            shlex::split(&line).ok_or_else(|| serde::de::Error::custom("a quote is not closed"))
        }
        Words::List(list) => Ok(list),
    }
}
