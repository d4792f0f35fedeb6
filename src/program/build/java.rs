//! Java.

use std::thread;

use super::tool::Tool;
use super::{Blueprint, Recipe, SourceFile, words, write};
use crate::Error;
use crate::base::threads::joined;
use crate::engine::limits::MEGABYTE;
use crate::program::Language;
use crate::program::cache::{self, Entry};
use crate::program::slot::Warmth;
use crate::program::source::java_names;

const SERVER: [(&str, &str); 2] = [
    ("WarmServer.java", include_str!("../warm/WarmServer.java")),
    ("ClassPatcher.java", include_str!("../warm/ClassPatcher.java")),
];
/// The JVM's own code and tables.
const RUNTIME_MEMORY: u64 = 192 * MEGABYTE;

pub(super) fn build(blueprint: Blueprint, file: &SourceFile) -> Result<Recipe, Error> {
    let tools = blueprint.settings.tools_for(Language::Java);
    let javac = Tool::find(Language::Java, "compiler", &tools.compiler, &["javac"])?;
    // Inline concatenation spares every fresh class the cost of linking it at run time.
    let javac = javac.with([
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-XDstringConcat=inline",
    ]);
    let java = Tool::find(Language::Java, "interpreter", &tools.interpreter, &["java"])?;
    let names = java_names::scan(file.text);

    let compiler = javac.with(&tools.flags);
    let (classes, server) = thread::scope(|scope| {
        let server =
            scope.spawn(|| blueprint.wants_warmth().then(|| server(&javac).ok()).flatten());
        let classes = cache::entry(compiler.key().add(file.text), |draft| {
            let copy =
                draft.join(format!("{}.java", names.public_class.as_deref().unwrap_or("Main")));
            write(&copy, file.text)?;
            compiler.with(words!["-cp", draft, "-d", draft, copy]).compile(file.path).map(drop)
        });
        (classes, joined(server))
    });
    let classes = classes?;
    let main_class = names
        .main_class
        .ok_or_else(|| Error::new(format!("{} has no main method", file.path.display())))?;

    let stack = (blueprint.stack() / 2).min(256 * MEGABYTE);
    let java = java.with([
        format!("-Xmx{}m", (blueprint.memory / MEGABYTE).max(8)),
        format!("-Xss{}m", stack / MEGABYTE),
    ]);
    let java = java.with([
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xshare:auto",
        "-Dfile.encoding=UTF-8",
        "-DONLINE_JUDGE=true",
    ]);
    let java = java.with(&tools.run_flags);
    let warmth = server.as_ref().map(|server| {
        // A hot method would otherwise throw without the trace that names the crash's site.
        let tuned = java.with(["-XX:TieredStopAtLevel=1", "-XX:-OmitStackTraceInFastThrow"]);
        let words = tuned
            .with(words!["-cp", &server.folder, "banrye.WarmServer", &classes.folder, &main_class])
            .words;
        Warmth { server: blueprint.order(words, &[]), is_in_place: true }
    });
    Ok(Recipe {
        order: blueprint.order(java.with(words!["-cp", &classes.folder, main_class]).words, &[]),
        warmth,
        toolchain: Some(java.in_words()),
        // -Xmx holds the heap to the limit.
        unmetered_memory: RUNTIME_MEMORY + stack,
        entries: server.into_iter().chain([classes]).collect(),
        ..Recipe::default()
    })
}

fn server(javac: &Tool) -> Result<Entry, Error> {
    cache::entry(javac.key().add(SERVER[0].1).add(SERVER[1].1), |draft| {
        for (name, source) in SERVER {
            write(&draft.join(name), source)?;
        }
        javac
            .with(words!["-d", draft])
            .with(SERVER.map(|(name, _)| draft.join(name)))
            .compile(draft)
            .map(drop)
    })
}
