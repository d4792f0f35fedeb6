//! Programs that need no build: an executable, or the command line of `--cmd`.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Blueprint, Recipe, native, words};
use crate::Error;
use crate::base::{disk, text};
use crate::program::Language;
use crate::program::system::System;

/// The recipe, and a hash of the line and of the files that it names.
pub(super) fn from_line(blueprint: Blueprint, line: &str) -> Result<(Recipe, String), Error> {
    let split =
        shlex::split(line).ok_or_else(|| Error::new("--cmd has a quote that is not closed"))?;
    let (name, arguments) = split.split_first().ok_or_else(|| Error::new("--cmd is empty"))?;
    if let Some(operator) =
        split.iter().find(|word| ["|", "&&", "||", ";", "<", ">"].contains(&word.as_str()))
    {
        return Err(Error::new(format!(
            "--cmd is run without a shell, so `{operator}` has no meaning in it"
        ))
        .with_hint("put the command in a script, and name the script"));
    }
    let program = System::locate(Path::new(name))
        .ok_or_else(|| Error::new(format!("the program `{name}` was not found")))?;
    let mut hashed = line.as_bytes().to_vec();
    if name.contains('/') {
        hashed.extend(std::fs::read(&program).unwrap_or_default());
    }
    let mut words = words![program];
    for argument in arguments {
        let path = Path::new(argument);
        // The program runs in a scratch folder, where a relative path would name nothing.
        if let Some(absolute) =
            std::path::absolute(path).ok().filter(|path| is_meant_as_path(argument, path))
        {
            hashed.extend(
                absolute
                    .is_file()
                    .then(|| std::fs::read(&absolute).ok())
                    .flatten()
                    .unwrap_or_default(),
            );
            words.push(absolute.into());
        } else if Language::of_file(path).is_some() && !argument.contains([' ', '=', '\n']) {
            return Err(Error::new(format!("--cmd names {argument}, which does not exist")));
        } else {
            words.push(argument.into());
        }
    }
    let mut order = blueprint.order(words, &[]);
    order.environment.extend(std::env::current_dir().map(|here| ("CLASSPATH".into(), here.into())));
    Ok((Recipe { order, ..Recipe::default() }, disk::sha256(&hashed)))
}

/// A number may only happen to match a file's name.
fn is_meant_as_path(word: &str, path: &Path) -> bool {
    path.exists() && word.parse::<f64>().is_err()
}

pub(super) fn from_executable(
    blueprint: Blueprint,
    path: &Path,
    absolute: PathBuf,
    bytes: &[u8],
) -> Result<Recipe, Error> {
    // Going by the #! line here spares a script its execute bit, and a CR on that line.
    if let Some(mut words) = interpreter_line(bytes) {
        let interpreter = Path::new(&words[0]);
        words[0] = (System::locate(interpreter).map(Into::into)).ok_or_else(|| {
            Error::new(format!(
                "{} needs `{}`, which was not found",
                path.display(),
                interpreter.display()
            ))
        })?;
        words.push(absolute.into());
        return Ok(Recipe { order: blueprint.order(words, &[]), ..Recipe::default() });
    }
    let is_binary = bytes.iter().take(64).any(|&byte| byte == 0);
    if bytes.starts_with(b"MZ") {
        return Err(Error::new(format!("{} is a Windows program", path.display()))
            .with_hint("name its source file instead"));
    }
    if !is_binary || !absolute.metadata().is_ok_and(|found| System::is_executable(&found)) {
        return Err(Error::new(format!(
            "{} is neither an executable nor source in a known language",
            path.display()
        ))
        .with_hint(
            "source files end in .c, .cpp, .py, .java, .js or .rs; --cmd runs anything else",
        ));
    }
    let mut recipe = Recipe { order: blueprint.order(words![absolute], &[]), ..Recipe::default() };
    native::add_fork_server(blueprint, &mut recipe, bytes);
    Ok(recipe)
}

/// The language of a script with no telling extension.
pub(super) fn script_language(path: &Path) -> Option<Language> {
    let mut head = Vec::new();
    std::fs::File::open(path).ok()?.take(256).read_to_end(&mut head).ok()?;
    Language::of_interpreter(Path::new(&interpreter_line(&head)?[0]))
}

/// The words of a `#!` line, less a leading `env`.
fn interpreter_line(bytes: &[u8]) -> Option<Vec<OsString>> {
    let head = text::decode(&bytes[..bytes.len().min(256)]);
    let line = head.strip_prefix("#!")?.lines().next()?;
    let words: Vec<OsString> = line
        .split_whitespace()
        .skip_while(|word| word.ends_with("/env") || *word == "-S")
        .map(Into::into)
        .collect();
    (!words.is_empty()).then_some(words)
}
