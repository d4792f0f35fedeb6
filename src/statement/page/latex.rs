//! The source of a LaTeX document as running text: a paragraph to a line, less comments and figures.

use std::collections::HashMap;

use regex_lite::Captures;

use crate::statement::pattern::Pattern;

/// Enough for a limit. Longer macros could multiply a page's size before that is checked.
const MAX_MACRO_BYTES: usize = 40;

static DOCUMENT: Pattern = Pattern::new(
    r"(?m)^\s*\\(?:problemname\b|(?:sub)*section\*?\s*\{|InputFile\b|inputsection\b|begin\{Input\})",
);
static COMMENT: Pattern = Pattern::new(r"(?m)^\s*%.*\n?|([^\\])%.*");
static FIGURE: Pattern = Pattern::new(
    r"(?s)\\begin\{\w*(?:figure|picture)\*?\}.*?\\end\{\w*(?:figure|picture)\*?\}|
    \\(?:includegraphics|illustration|label)(?:\[[^\]]*\]|\s*\{(?:[^{}]|\{[^{}]*\})*\})*",
);
static BREAK: Pattern = Pattern::new(
    r"\n\s*\n|\\\\|\\(?:par|newline)\b|\\(?:begin|end)\{(?:itemize|enumerate|description|center|Input|Output)\}",
);
static QUOTED: Pattern = Pattern::new(r"(^|[^`])`([^`' ]{1,24})'");
static MACRO: Pattern = Pattern::new(
    r"\\(?:(?:re)?newcommand\*?\s*\{?|def)(\\[a-zA-Z]+)\}?\s*\{((?:[^{}#]|\{[^{}#]*\}){0,40})\}",
);
static COMMAND: Pattern = Pattern::new(r"(\\[a-zA-Z]+)(?:\{\})?");
static RUN_IN_HEADING: Pattern = Pattern::new(r"(\\(?:sub)*section\*?\{[^{}\n]*\})[ \t]*(\S)");
static TIE: Pattern = Pattern::new(r"([^\\])~");

pub(super) fn is_document(source: &str) -> bool {
    DOCUMENT.is_match(source)
}

/// With each heading on a line of its own, and the short macros that have no parameters spelt out.
pub(super) fn expanded(source: &str) -> String {
    // Only the prose loses its comments, since a sample may hold a `%`.
    let uncommented = COMMENT.replace_all(source, "$1");
    let definitions = MACRO.captures_iter(&uncommented).map(|found| found.extract().1);
    let definitions = definitions.filter(|[_, body]| body.len() <= MAX_MACRO_BYTES);
    let macros: HashMap<&str, &str> = definitions.map(|[name, body]| (name, body)).collect();
    let spelt = |used: &Captures| macros.get(&used[1]).copied().unwrap_or(&used[0]).to_owned();
    let text = MACRO.replace_all(source, "");
    RUN_IN_HEADING.replace_all(&COMMAND.replace_all(&text, spelt), "$1\n$2").into_owned()
}

pub(super) fn running_text(source: &str) -> String {
    let text = COMMENT.replace_all(source, "$1");
    let text = FIGURE.replace_all(&text, "");
    let text = QUOTED.replace_all(&text, "$1'$2'");
    let text = TIE.replace_all(&text, "$1 ").replace("$$", "$");
    let one_line = |paragraph: &str| paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    let paragraphs: Vec<String> = BREAK.split(&text).map(one_line).collect();
    paragraphs.join("\n").replace(" -- ", " — ")
}
