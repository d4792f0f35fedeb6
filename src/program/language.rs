//! The languages that are built or run by file extension.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use crate::engine::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Self::Cpp,
            "py" | "py3" | "pyw" => Self::Python,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// The language that an interpreter such as `pypy3` runs.
    pub(super) fn of_interpreter(program: &Path) -> Option<Self> {
        let name = program.file_name()?.to_str()?;
        match name
            .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.')
        {
            "python" | "pypy" => Some(Self::Python),
            "java" | "kotlin" | "scala" => Some(Self::Java),
            "node" | "nodejs" | "deno" | "bun" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// Its name in `banrye.toml` and in flags.
    pub fn key(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python => "python",
            Self::Java => "java",
            Self::JavaScript => "javascript",
            Self::Rust => "rust",
        }
    }

    /// A problem's limits as judges stretch them for this language, and the rule in words.
    pub fn stretch(self, limits: Limits) -> Option<(Limits, &'static str)> {
        let (factor, seconds, rule) = match self {
            Self::C | Self::Cpp | Self::Rust => return None,
            Self::Python => (3, 2, "stretched for Python: 3x + 2s, twice the memory"),
            Self::JavaScript => (3, 2, "stretched for JavaScript: 3x + 2s, twice the memory"),
            Self::Java => (2, 1, "stretched for Java: 2x + 1s, twice the memory"),
        };
        let time = limits.time.saturating_mul(factor).saturating_add(Duration::from_secs(seconds));
        Some((Limits { time, memory: limits.memory.saturating_mul(2) }, rule))
    }

    /// Ample CPU time for its runtime to start cold.
    pub(super) fn start_up(self) -> Duration {
        Duration::from_millis(match self {
            Self::C | Self::Cpp | Self::Rust => 0,
            Self::Python | Self::JavaScript => 150,
            Self::Java => 400,
        })
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "c++" => Self::Cpp,
            "python" | "py" => Self::Python,
            "java" => Self::Java,
            "javascript" | "js" | "node" => Self::JavaScript,
            "rust" => Self::Rust,
            _ => {
                return Err(format!(
                    "`{name}` is not one of c, cpp, python, java, javascript, rust"
                ));
            }
        })
    }
}
