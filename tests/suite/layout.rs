//! Imports point down the layout, never up, and never go round in a circle.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use crate::common::checkout;

/// Each may use those after it.
const LAYERS: [&str; 16] = [
    "cli",
    "night",
    "intake",
    "report",
    "campaign",
    "findings",
    "package",
    "judging",
    "program",
    "host",
    "api",
    "builtin",
    "statement",
    "description",
    "engine",
    "base",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The layer of a name at the top of the crate: a folder, or what lib.rs exports from one.
fn layer_of(name: &str) -> usize {
    let folder = match name {
        "Check" | "Fuzzer" | "Stress" | "fuzz" | "fuzz_target" | "recent_comparisons"
        | "timeweaver" => "api",
        "Complexity" | "Counterexample" | "Problem" | "Scale" | "Shrinker" => "engine",
        "Error" | "arbitrary" => "base",
        folder => folder,
    };
    LAYERS.iter().position(|&layer| layer == folder).unwrap_or_else(|| panic!("{name}?"))
}

/// The paths that `text` starts with: one, or several if it has braces.
fn paths_at<'a>(text: &'a str, stem: &[&'a str]) -> Vec<Vec<&'a str>> {
    let text = text.trim_start();
    let Some(group) = text.strip_prefix('{') else {
        let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        let path = [stem, &[name]].concat();
        return match rest.strip_prefix("::") {
            Some(rest) => paths_at(rest, &path),
            None => Vec::from_iter((!name.is_empty()).then_some(path)),
        };
    };
    let (mut paths, mut depth) = (paths_at(group, stem), 0);
    for (at, mark) in group.match_indices(['{', '}', ',']) {
        match (mark, depth) {
            ("}", 0) => break,
            (",", 0) => paths.extend(paths_at(&group[at + 1..], stem)),
            _ => depth += i32::from(mark == "{") - i32::from(mark == "}"),
        }
    }
    paths
}

/// `path` is from src/.
fn module_of(path: &Path) -> Vec<&str> {
    let names = path.iter().map(|name| name.to_str().unwrap().trim_end_matches(".rs"));
    names.filter(|&name| name != "mod").collect()
}

/// What a module's source names outside itself, each from the top of the crate.
fn imports<'a>(module: &[&'a str], source: &'a str) -> Vec<Vec<&'a str>> {
    let tests = source.find("mod tests {").unwrap_or(source.len());
    let mut imports = Vec::new();
    for (at, _) in source.match_indices("crate::") {
        imports.extend(paths_at(&source[at + "crate::".len()..], &[]));
    }
    // Inside a file's own tests, `super` is the file.
    for (at, _) in source[..tests].match_indices("super::") {
        for path in paths_at(&source[at..], &[]).iter().filter(|_| !source[..at].ends_with("::")) {
            let steps = path.iter().take_while(|&&name| name == "super").count();
            imports.push([&module[..module.len() - steps], &path[steps..]].concat());
        }
    }
    imports
}

/// What a file reaches above its own layer.
fn upward(path: &Path, source: &str) -> Vec<String> {
    let module = module_of(path);
    let names = imports(&module, source).into_iter().map(|import| import[0]);
    let above = names.filter(|name| layer_of(name) < layer_of(module[0]));
    above.map(|name| format!("{} uses {name}", path.display())).collect()
}

/// The modules that, by way of others in their folder, import themselves.
fn in_circles(files: &[(PathBuf, String)]) -> BTreeSet<String> {
    let mut reached = BTreeSet::new();
    for (path, source) in files {
        let module = module_of(path);
        if module.iter().any(|name| ["tests", "testing"].contains(name)) {
            continue;
        }
        for import in imports(&module, source.split("mod tests {").next().unwrap()) {
            if let Some(parting) = module.iter().zip(&import).position(|(own, other)| own != other)
            {
                reached.insert((module[..=parting].join("/"), import[..=parting].join("/")));
            }
        }
    }
    let modules: BTreeSet<String> = reached.iter().map(|(from, _)| from.clone()).collect();
    for middle in &modules {
        let [into, out_of]: [Vec<_>; 2] = [
            reached.iter().filter(|it| it.1 == *middle).map(|it| it.0.clone()).collect(),
            reached.iter().filter(|it| it.0 == *middle).map(|it| it.1.clone()).collect(),
        ];
        for from in into {
            reached.extend(out_of.iter().map(|to| (from.clone(), to.clone())));
        }
    }
    reached.into_iter().filter(|(from, to)| from == to).map(|(from, _)| from).collect()
}

/// Every file below the top of src/, by its path from there.
fn layered_files() -> Vec<(PathBuf, String)> {
    let root = PathBuf::from(checkout("src"));
    let files = sources(&root).into_iter().filter(|file| file.parent() != Some(&root));
    let read = |file: PathBuf| {
        (file.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(&file).unwrap())
    };
    files.map(read).collect()
}

#[test]
fn no_import_points_up() {
    let files = layered_files();
    let faults: Vec<_> = files.iter().flat_map(|(path, source)| upward(path, source)).collect();
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_library_is_the_same_with_the_command_or_without() {
    let mut files = layered_files();
    files.retain(|(path, _)| layer_of(module_of(path)[0]) >= layer_of("api"));
    files
        .retain(|(_, source)| source.contains("feature = \"cli\"") || source.contains("dead_code"));
    assert_eq!(files.into_iter().map(|(path, _)| path).collect::<Vec<_>>(), [] as [PathBuf; 0]);
    assert!(!fs::read_to_string(checkout("src/lib.rs")).unwrap().contains("dead_code"));
}

/// The public items below `api` that no other place names, outside tests and comments.
fn unused(files: &[(PathBuf, String)]) -> Vec<&str> {
    let mut mentions = HashMap::<&str, usize>::new();
    let mut declared = Vec::new();
    for (path, source) in files {
        let module = module_of(path);
        let code = source.split("mod tests {").next().filter(|_| !module.contains(&"tests"));
        for line in code.unwrap_or_default().lines().filter(|line| !line.trim().starts_with("//")) {
            let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
            let words: Vec<&str> = line.split(is_apart).filter(|word| !word.is_empty()).collect();
            words.iter().for_each(|word| *mentions.entry(word).or_default() += 1);
            if line.trim().starts_with("pub ") && layer_of(module[0]) > layer_of("api") {
                let keywords = [
                    "pub", "const", "fn", "struct", "enum", "trait", "type", "static", "mod", "use",
                ];
                declared.extend(words.into_iter().find(|word| !keywords.contains(word)));
            }
        }
    }
    declared.retain(|name| mentions[name] == 1);
    declared
}

#[test]
fn every_hidden_item_is_used() {
    let files = [("engine/a.rs", "pub fn used() {}\npub fn left() {}"), ("cli/b.rs", "used()")];
    assert_eq!(unused(&files.map(|(path, source)| (path.into(), source.to_owned()))), ["left"]);
    assert_eq!(unused(&layered_files()), [""; 0]);
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for source in [
        "use crate::program::Run;",
        "use crate::{Error, base::{text, disk}, program};",
        "fn f() { super::super::program::run() }",
    ] {
        assert_eq!(upward(Path::new("engine/a.rs"), source), ["engine/a.rs uses program"]);
    }
}

#[test]
fn no_imports_go_round_in_a_circle() {
    assert_eq!(in_circles(&layered_files()), BTreeSet::new());
}

#[test]
fn a_circle_is_seen_however_long() {
    let files = [
        ("base/a.rs", "use super::b::B;"),
        ("base/b/inner.rs", "use crate::base::{c, d};"),
        ("base/c.rs", "fn f() { super::a::g() }"),
        ("base/d.rs", ""),
    ];
    let files = files.map(|(path, source)| (PathBuf::from(path), source.to_owned()));
    assert_eq!(Vec::from_iter(in_circles(&files)), ["base/a", "base/b", "base/c"]);
}
