//! The source of a LaTeX document as running text: a paragraph to a line, less comments and figures.

use crate::statement::pattern::Pattern;

static DOCUMENT: Pattern =
    Pattern::new(r"(?m)^\s*\\(?:problemname\b|(?:sub)*section\*?\s*\{|InputFile\b|begin\{Input\})");
static COMMENT: Pattern = Pattern::new(r"(?m)^\s*%.*\n?|([^\\])%.*");
static FIGURE: Pattern = Pattern::new(
    r"(?s)\\begin\{\w*(?:figure|picture)\*?\}.*?\\end\{\w*(?:figure|picture)\*?\}|
    \\(?:includegraphics|illustration|label)(?:\[[^\]]*\]|\s*\{(?:[^{}]|\{[^{}]*\})*\})*",
);
static BREAK: Pattern = Pattern::new(
    r"\n\s*\n|\\\\|\\(?:par|newline)\b|\\(?:begin|end)\{(?:itemize|enumerate|description|center|Input|Output)\}",
);
static QUOTED: Pattern = Pattern::new(r"(^|[^`])`([^`' ]{1,24})'");
static TIE: Pattern = Pattern::new(r"([^\\])~");

pub(super) fn is_document(source: &str) -> bool {
    DOCUMENT.is_match(source)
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
