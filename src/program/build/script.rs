//! Python and JavaScript.

use std::path::{Path, PathBuf};

use super::tool::Tool;
use super::{Blueprint, Recipe, SourceFile, words, write};
use crate::Error;
use crate::engine::limits::MEGABYTE;
use crate::program::Language;
use crate::program::cache::{self, Entry, Key};
use crate::program::slot::Warmth;

const FORK_SERVER: &str = include_str!("../warm/fork_server.py");

/// Checks the syntax, and names the real interpreter: a version manager's shim takes longer to
/// start than most programs take to run.
const PYTHON_PROBE: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')
print(sys.implementation.name if sys.version_info >= (3, 8) else 'old')
print(sys.executable)";

pub(super) fn python(blueprint: Blueprint, file: &SourceFile) -> Result<Recipe, Error> {
    let tools = blueprint.settings.tools_for(Language::Python);
    let mut python =
        Tool::find(Language::Python, "interpreter", &tools.interpreter, &["python3", "python"])?;
    let mut entries = Vec::new();
    let declares_encoding = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let mut script = file.absolute.clone();
    let mut variables = Vec::new();
    let folder = file.folder().to_string_lossy();
    if !is_plain_utf8(file) {
        // The copy is UTF-8, whatever the original said of itself.
        let kept = |(index, line)| if index < 2 && declares_encoding(line) { "#\n" } else { line };
        script = copy(
            file.path,
            &file.text.split_inclusive('\n').enumerate().map(kept).collect::<String>(),
            &mut entries,
        )?;
        variables.push(("PYTHONPATH", &*folder));
    }
    let probed = python.with(words!["-c", PYTHON_PROBE, &script, file.path]).compile(file.path)?;
    let (implementation, executable) = probed.trim_end().split_once('\n').unwrap_or_default();
    if python.words.len() == 1 && !is_wrapper(&python.words[0], executable) {
        python.words[0] = executable.into();
    }
    let python = python.with(&tools.flags);
    let mut recipe = Recipe {
        order: blueprint.order(python.with([&script]).words, &variables),
        toolchain: Some(python.in_words()),
        ..Recipe::default()
    };
    // Flags such as -u change how the streams are set up, which the server does by itself.
    if blueprint.wants_warmth() && implementation == "cpython" && python.words.len() == 1 {
        let server = copy(Path::new("banrye_fork_server.py"), FORK_SERVER, &mut entries)?;
        let server = blueprint.order(python.with([server, script]).words, &variables);
        recipe.warmth = Some(Warmth { server, is_in_place: false });
    }
    Ok(Recipe { entries, ..recipe })
}

/// Whether `found` must be run as it is: it is the user's own script around an interpreter.
fn is_wrapper(found: &std::ffi::OsStr, real: &str) -> bool {
    let is_shim = Path::new(found).parent().is_some_and(|folder| folder.ends_with("shims"));
    !(is_shim && Path::new(real).is_file())
}

pub(super) fn javascript(blueprint: Blueprint, file: &SourceFile) -> Result<Recipe, Error> {
    let tools = blueprint.settings.tools_for(Language::JavaScript);
    let mut node =
        Tool::find(Language::JavaScript, "interpreter", &tools.interpreter, &["node", "nodejs"])?;
    // A copy is out of reach of any package.json above the original, as on a judge.
    let uses_neighbours = ["require('.", "require(\".", "from '.", "from \"."]
        .iter()
        .any(|sign| file.text.contains(sign));
    let is_module =
        file.text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
    let mut entries = Vec::new();
    let script = if uses_neighbours && is_plain_utf8(file) {
        file.absolute.clone()
    } else {
        let is_module =
            is_module || file.path.extension().is_some_and(|extension| extension == "mjs");
        copy(
            &file.path.with_extension(if is_module { "mjs" } else { "cjs" }),
            file.text,
            &mut entries,
        )?
    };
    if Path::new(&node.words[0]).file_name().is_some_and(|name| name == "node" || name == "nodejs")
    {
        let check = node.with(words!["--check", &script]);
        entries.push(cache::entry(check.key().add(file.text), |_| {
            check.compile(file.path).map(drop)
        })?);
        let stack_kilobytes = (blueprint.stack() / 2).min(128 * MEGABYTE) / 1024;
        node = node.with([
            format!("--stack-size={stack_kilobytes}"),
            format!("--max-old-space-size={}", blueprint.memory / MEGABYTE),
        ]);
    }
    let order = blueprint.order(node.with(&tools.flags).with([script]).words, &[]);
    // The runtime itself, and the young generation of its heap.
    Ok(Recipe { order, unmetered_memory: 96 * MEGABYTE, entries, ..Recipe::default() })
}

fn is_plain_utf8(file: &SourceFile) -> bool {
    str::from_utf8(file.bytes).is_ok_and(|text| !text.contains(['\0', '\x1a']))
}

/// Saves `text` in the cache, under the file name of `like`.
fn copy(like: &Path, text: &str, entries: &mut Vec<Entry>) -> Result<PathBuf, Error> {
    let name = like.file_name().unwrap_or_default();
    let entry = cache::entry(Key::default().add(name.as_encoded_bytes()).add(text), |draft| {
        write(&draft.join(name), text)
    })?;
    let path = entry.folder.join(name);
    entries.push(entry);
    Ok(path)
}
