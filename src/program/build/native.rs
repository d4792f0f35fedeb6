//! C, C++ and Rust.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use super::tool::Tool;
use super::{Blueprint, Recipe, SourceFile, words, write};
use crate::Error;
use crate::base::text;
use crate::program::Language;
use crate::program::cache::{self, Entry, Key};
use crate::program::slot::Warmth;
use crate::program::{NamedFiles, hints, sanitizer};

const BINARY: &str = "program";
const FORK_SERVER: &str = include_str!("../warm/fork_server.c");
const EVERYTHING_HEADER: &str = "bits/stdc++.h";
const SANITIZER_FLAGS: [&str; 5] = [
    "-g",
    "-O1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

pub(super) fn c_family(
    blueprint: Blueprint,
    file: &SourceFile,
    language: Language,
) -> Result<Recipe, Error> {
    let tools = blueprint.settings.tools_for(language);
    // A program that its judge's standard accepts may clash with a name that a later one adds.
    let (usual, standards): (&[&str], &[&str]) = match language {
        Language::C => (&["gcc", "cc", "clang"], &["-std=gnu17"]),
        _ => (&["g++", "c++", "clang++"], &["-std=gnu++20", "-std=gnu++17", "-std=gnu++2b"]),
    };
    let chose_standard = tools.flags.iter().any(|flag| flag.starts_with("-std="));
    let standards = if chose_standard { &standards[..1] } else { standards };
    let base = Tool::find(language, "compiler", &tools.compiler, usual)?.with([
        "-O2",
        "-DONLINE_JUDGE",
        "-w",
        "-pthread",
    ]);
    let base = base.with(SANITIZER_FLAGS.iter().filter(|_| blueprint.sanitize));
    let compiler_for = |standard: &str| base.with([standard]).with(&tools.flags);

    let mut folders = vec![file.folder().to_owned()];
    folders.extend(blueprint.settings.include.iter().cloned());
    let search_flags: Vec<_> = folders.iter().flat_map(|folder| words!["-I", folder]).collect();
    folders.extend(flagged_include_folders(&tools.flags));
    let mut key = compiler_for(standards[0]).key();
    key.add(file.path.as_os_str().as_encoded_bytes()).add(file.text);
    key.add("own");
    add_headers(&mut key, file.text, file.folder(), &folders, &mut BTreeSet::new());

    let entry = cache::entry(&key, |draft| {
        let copy = draft.join(if language == Language::C { "source.c" } else { "source.cpp" });
        write(&copy, format!("#line 1 {:?}\n{}\n", file.path.to_string_lossy(), file.text))?;
        let compile = |standard: &str, header: Option<&Entry>| {
            let precompiled = header.into_iter().flat_map(|header| words!["-I", &header.folder]);
            // Libraries among the user's flags must follow the source.
            let libraries = tools.flags.iter().filter(|flag| flag.starts_with("-l"));
            let compiler = compiler_for(standard).with(precompiled).with(&search_flags);
            compiler
                .with(words![&copy, "-o", draft.join(BINARY), "-lm"])
                .with(libraries)
                .compile(file.path)?;
            write(&draft.join("toolchain"), compiler_for(standard).in_words())?;
            let binary = std::fs::read(draft.join(BINARY)).unwrap_or_default();
            let mut own = String::new();
            if [&b"fopen"[..], b"freopen", b"fstream"]
                .iter()
                .any(|name| binary.windows(name.len()).any(|window| window == *name))
            {
                let mut is_own = false;
                for line in compiler.with(words!["-E", &copy]).compile(file.path)?.lines() {
                    if line.starts_with("# ") {
                        is_own = line.contains(&format!("{:?}", file.path.to_string_lossy()));
                    } else if is_own {
                        own += line;
                        own += "\n";
                    }
                }
            }
            write(&draft.join("own"), own)
        };
        let wants_header = language == Language::Cpp && file.text.contains(EVERYTHING_HEADER);
        let first = compiler_for(standards[0]);
        with_precompiled_header(wants_header.then_some(&first), |header| {
            compile(standards[0], header)
        })
        .or_else(|error| {
            standards[1..].iter().find_map(|standard| compile(standard, None).ok()).ok_or(error)
        })
        .map(drop)
        .map_err(|error| explain(error, file, language))
    })?;
    finish(blueprint, entry)
}

fn explain(error: Error, file: &SourceFile, language: Language) -> Error {
    const CPP_SIGNS: [&str; 8] = [
        "<iostream>",
        EVERYTHING_HEADER,
        "using namespace",
        "std::",
        "<cstdio>",
        "<vector>",
        "<algorithm>",
        "template",
    ];
    if language == Language::C && CPP_SIGNS.iter().any(|sign| file.text.contains(sign)) {
        error.with_hint("this looks like C++ in a .c file; rename it to end in .cpp")
    } else if [": No such file or directory", "' file not found"]
        .iter()
        .any(|sign| error.to_string().contains(sign))
    {
        error.with_hint(
            "put the missing header beside the source, or name its folder with --include",
        )
    } else {
        error
    }
}

/// Runs `compile` with the precompiled header if there is one, or else while making it for the
/// next time. GCC passes over a header that does not suit the source.
fn with_precompiled_header<T>(
    compiler: Option<&Tool>,
    compile: impl FnOnce(Option<&Entry>) -> T,
) -> T {
    static MAKING: Mutex<()> = Mutex::new(());
    let Some(compiler) = compiler else { return compile(None) };
    let mut key = compiler.key();
    key.add(EVERYTHING_HEADER);
    if let Some(header) = cache::find(&key) {
        return compile(Some(&header));
    }
    thread::scope(|scope| {
        scope.spawn(|| {
            let _only_one = MAKING.try_lock().ok()?;
            let precompile = |draft: &Path| {
                let (source, output) =
                    (draft.join("all.h"), draft.join(format!("{EVERYTHING_HEADER}.gch")));
                write(&source, format!("#include <{EVERYTHING_HEADER}>\n"))?;
                std::fs::create_dir(draft.join("bits"))
                    .map_err(|cause| Error::io("write to", draft, cause))?;
                compiler
                    .with(words!["-x", "c++-header", &source, "-o", output])
                    .compile(&source)
                    .map(drop)
            };
            // Without it, builds are only slower.
            cache::entry(&key, precompile).ok()
        });
        compile(None)
    })
}

fn flagged_include_folders(flags: &[String]) -> Vec<PathBuf> {
    let folder_at = |index: usize| {
        let rest = ["-I", "-isystem", "-iquote"]
            .iter()
            .find_map(|prefix| flags[index].strip_prefix(prefix))?;
        Some(PathBuf::from(if rest.is_empty() { flags.get(index + 1)? } else { rest }))
    };
    (0..flags.len()).filter_map(folder_at).collect()
}

/// Adds every header of the user's own that `source` may include, directly or not.
fn add_headers(
    key: &mut Key,
    source: &str,
    beside: &Path,
    folders: &[PathBuf],
    seen: &mut BTreeSet<PathBuf>,
) {
    for line in source.lines() {
        let directive = line
            .trim_start()
            .strip_prefix('#')
            .and_then(|rest| rest.trim_start().strip_prefix("include"));
        let Some(name) = directive.and_then(|rest| rest.split(['"', '<', '>']).nth(1)) else {
            continue;
        };
        for folder in std::iter::once(beside).chain(folders.iter().map(PathBuf::as_path)) {
            let Ok(path) = folder.join(name).canonicalize() else { continue };
            if let Some(header) =
                seen.insert(path.clone()).then(|| text::read_file(&path).ok()).flatten()
            {
                key.add(&header);
                add_headers(key, &header, path.parent().unwrap_or(beside), folders, seen);
            }
        }
    }
}

pub(super) fn rust(blueprint: Blueprint, file: &SourceFile) -> Result<Recipe, Error> {
    let tools = blueprint.settings.tools_for(Language::Rust);
    let rustc = Tool::find(Language::Rust, "compiler", &tools.compiler, &["rustc"])?;
    let chose_edition = tools.flags.iter().any(|flag| flag.starts_with("--edition"));
    let editions: &[&[&str]] = if chose_edition {
        &[&[]]
    } else {
        &[&["--edition=2021"], &["--edition=2024"], &["--edition=2015"]]
    };
    let compiler = rustc.with([
        "-O",
        "-Awarnings",
        "-Cstrip=debuginfo",
        "--crate-name=solution",
        "--cfg=ONLINE_JUDGE",
    ]);
    let compiler = compiler.with(&tools.flags);
    let mut key = compiler.key();
    // One `rustc` on the path may stand for any toolchain.
    key.add(rustc.with(["-vV"]).run()?.stdout)
        .add(file.path.as_os_str().as_encoded_bytes())
        .add(file.text);
    let is_module_line = |line: &str| {
        line.trim_end().ends_with(';') && line.split_whitespace().take(2).any(|word| word == "mod")
    };
    if file.text.lines().any(is_module_line)
        || ["include!", "include_str!", "include_bytes!"]
            .iter()
            .any(|name| file.text.contains(name))
    {
        // Its other files are not known, so it is built anew each time.
        key.add(format!("{:?}", std::time::SystemTime::now()));
    }
    let entry = cache::entry(&key, |draft| {
        let mut source = Path::new(".").join(file.path);
        if str::from_utf8(file.bytes).is_err() {
            source = draft.join("source.rs");
            write(&source, file.text)?;
        }
        let compile = |edition: &[&str]| {
            compiler
                .with(edition)
                .with(words![&source, "-o", draft.join(BINARY)])
                .compile(file.path)
        };
        compile(editions[0])
            .or_else(|error| {
                editions[1..].iter().find_map(|edition| compile(edition).ok()).ok_or(error)
            })
            .map(drop)
    })?;
    finish(blueprint, entry)
}

fn finish(blueprint: Blueprint, entry: Entry) -> Result<Recipe, Error> {
    let path = entry.folder.join(BINARY);
    let binary = std::fs::read(&path).map_err(|cause| Error::io("read", &path, cause))?;
    let order = blueprint.order(words![path], &sanitizer::OPTIONS);
    let mut recipe = Recipe {
        order,
        opens_a_file: hints::opens_a_file(&binary),
        toolchain: std::fs::read_to_string(entry.folder.join("toolchain")).ok(),
        named_files: std::fs::read_to_string(entry.folder.join("own"))
            .ok()
            .map(|own| NamedFiles::of_source(&own, "//")),
        entries: vec![entry],
        ..Recipe::default()
    };
    if blueprint.sanitize {
        // Shadow memory and the quarantine are the sanitizer's, not the program's.
        recipe.unmetered_memory = blueprint.memory.saturating_mul(2).saturating_add(512 << 20);
    }
    add_fork_server(blueprint, &mut recipe, &binary);
    Ok(recipe)
}

/// Gives a warm start to a binary that glibc's loader runs. Any other stays cold, as do all if
/// there is no C compiler.
pub(super) fn add_fork_server(blueprint: Blueprint, recipe: &mut Recipe, binary: &[u8]) {
    let holds = |within: usize, text: &[u8]| {
        binary[..binary.len().min(within)].windows(text.len()).any(|window| window == text)
    };
    if !blueprint.wants_warmth()
        || !holds(4096, b"/ld-linux")
        || !holds(1 << 20, b"__libc_start_main")
    {
        return;
    }
    let Ok(entry) = fork_server() else { return };
    let mut server = recipe.order.clone();
    server.environment.push(("LD_PRELOAD".into(), entry.folder.join("fork_server.so").into()));
    // Symbols are then looked up once, not in every fork.
    server.environment.push(("LD_BIND_NOW".into(), "1".into()));
    // The loader would split the path at either of these.
    if !entry.folder.to_string_lossy().contains([' ', ':']) {
        recipe.warmth = Some(Warmth { server, is_in_place: false });
        recipe.entries.push(entry);
    }
}

fn fork_server() -> Result<Entry, Error> {
    let compiler = Tool::find(Language::C, "compiler", &[], &["gcc", "cc", "clang"])?
        .with(["-O1", "-shared", "-fPIC"]);
    cache::entry(compiler.key().add(FORK_SERVER), |draft| {
        let source = draft.join("fork_server.c");
        write(&source, FORK_SERVER)?;
        compiler
            .with(words![&source, "-o", draft.join("fork_server.so"), "-ldl"])
            .compile(&source)
            .map(drop)
    })
}
