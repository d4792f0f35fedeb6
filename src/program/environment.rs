//! The environment variables that bear on building and running programs. They are read only here.

use std::ffi::OsString;
use std::path::PathBuf;

/// What a program inherits. Anything else, such as PYTHONUNBUFFERED, could hide a fault.
const INHERITED: [&str; 10] = [
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RBENV_VERSION",
    "VIRTUAL_ENV",
    "RUSTUP_HOME",
    "DOTNET_ROOT",
];

/// Where compilers look for what a program includes or links.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

/// For a variable that a compiler says it has read.
#[expect(clippy::disallowed_methods, reason = "this module owns the settings of programs")]
pub(super) fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name)
}

fn folder(name: &str) -> Option<PathBuf> {
    variable(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn those_set(names: &[&str]) -> Vec<(OsString, OsString)> {
    names.iter().filter_map(|&name| Some((name.into(), variable(name)?))).collect()
}

pub(super) fn for_programs() -> Vec<(OsString, OsString)> {
    those_set(&INHERITED)
}

/// All of it, since it chooses among installed versions.
pub(super) fn for_compilers() -> Vec<(OsString, OsString)> {
    std::env::vars_os().chain([("LC_ALL".into(), "C.UTF-8".into())]).collect()
}

pub(super) fn search_paths() -> Vec<(OsString, OsString)> {
    those_set(&SEARCH_PATHS)
}

pub(super) fn program_folders() -> Vec<PathBuf> {
    variable("PATH").map(|path| std::env::split_paths(&path).collect()).unwrap_or_default()
}

pub(super) fn chosen_cache() -> Option<PathBuf> {
    folder("BANRYE_CACHE_DIR")
}

pub(super) fn usual_caches() -> Option<PathBuf> {
    folder("XDG_CACHE_HOME").or_else(|| folder("HOME").map(|home| home.join(".cache")))
}

pub(super) fn cache_limit() -> Option<String> {
    variable("BANRYE_CACHE_LIMIT").map(|text| text.to_string_lossy().into_owned())
}
