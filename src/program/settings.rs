//! Which compilers and interpreters to use, from `banrye.toml` and from flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use super::{Language, Source};
use crate::Error;
use crate::base::text;
use crate::engine::limits::Limits;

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

/// What a flag may choose for a language.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Compiler,
    Interpreter,
    Flags,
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

    /// Applies one `[LANG=]WORDS` of a flag. With no `LANG`, it is the solution's.
    pub fn choose(
        &mut self,
        choice: Choice,
        value: &str,
        solution: Option<&Source>,
    ) -> Result<(), Error> {
        let flag = match choice {
            Choice::Compiler => "--compiler",
            Choice::Interpreter => "--interpreter",
            Choice::Flags => "--flags",
        };
        let named = value.split_once('=').and_then(|(name, rest)| Some((name.parse().ok()?, rest)));
        let own = || Some((solution?.language()?, value));
        let (language, line) = named.or_else(own).ok_or_else(|| {
            Error::new(format!("{flag} {value} does not say which language it is for"))
                .with_hint(format!("start it with c=, cpp=, python=, java=, javascript= or rust=, as in {flag} cpp={value}"))
        })?;
        let words = shlex::split(line)
            .ok_or_else(|| Error::new(format!("{flag} has a quote that is not closed")))?;
        let tools = self.tools.entry(language).or_default();
        match choice {
            Choice::Compiler => tools.compiler = words,
            Choice::Interpreter => tools.interpreter = words,
            Choice::Flags => tools.flags.extend(words),
        }
        Ok(())
    }

    /// A problem's limits as judges stretch them for this source, and the rule in words.
    pub fn stretch(&self, source: &Source, limits: Limits) -> Option<(Limits, String)> {
        source.language()?.stretch(limits).map(|(limits, rule)| (limits, rule.to_owned()))
    }

    pub fn can_sanitize(&self, source: &Source) -> bool {
        matches!(source, Source::File(_))
            && matches!(source.language(), Some(Language::C | Language::Cpp))
    }

    /// Whether its extension is that of a known language.
    pub fn is_source(&self, path: &Path) -> bool {
        Language::of_file(path).is_some()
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
