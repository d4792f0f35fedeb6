//! HTML as text: formulas between `$`, code between backticks, a line for each block.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::statement::pattern::Pattern;

static TAG: Pattern = Pattern::new(
    r#"^<(?:!|/?(?:[a-z][a-z0-9-]*|[A-Z][A-Z1-6]+)(?:(?:\s+[\w:-]+)*\s+[\w:-]+=[^<>]*|\s*/?)>)"#,
);
static MARKUP: Pattern = Pattern::new(r"</[a-zA-Z]+[1-6]?>|<br ?/?>|&(?:lt|gt|le|ge|amp|nbsp);");
static MARKDOWN: Pattern = Pattern::new(r"\n(?:```|#{2,4} ?Input)");

const VOID: [&str; 10] =
    ["br", "hr", "img", "input", "link", "meta", "wbr", "col", "area", "source"];
const BLOCKS: [&str; 17] = [
    "p",
    "div",
    "br",
    "hr",
    "ul",
    "ol",
    "tr",
    "table",
    "section",
    "blockquote",
    "center",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
];
/// Page furniture, and the drawn copies of a formula whose source is on the page too.
const UNREAD_TAGS: [&str; 11] = [
    "style",
    "script",
    "nav",
    "button",
    "select",
    "textarea",
    "svg",
    "noscript",
    "mrow",
    "mjx-math",
    "mjx-assistive-mml",
];
const UNREAD_CLASSES: [&str; 8] = [
    "katex-html",
    "MathJax_Preview",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MJX_Assistive_MathML",
    "input-output-copier",
    "btn-copy",
    "div-btn-copy",
];
/// Elements that nest deeper are read as if they were not marked up.
const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unread,
    Formula,
    Code,
    Preformatted,
    Script(char),
    Block,
    Inline,
}

pub(super) fn is_document(source: &str) -> bool {
    TAG.is_match(source.trim_start()) && MARKUP.is_match(source) && !MARKDOWN.is_match(source)
}

pub(super) fn document(source: &str) -> String {
    Reader::new(source, false).read(source)
}

/// Markdown may hold HTML anywhere but in its fenced blocks, and `<` as itself.
pub(super) fn within_markdown(source: &str) -> String {
    let convert = |(index, part): (usize, &str)| {
        if index % 2 == 1 || !MARKUP.is_match(part) {
            return part.to_owned();
        }
        let mut pieces = part.split('<');
        let mut escaped = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            escaped += if TAG.is_match(&format!("<{piece}")) { "<" } else { "&lt;" };
            escaped += piece;
        }
        Reader::new(source, true).read(&escaped)
    };
    source.split("```").enumerate().map(convert).collect::<Vec<_>>().join("```")
}

struct Reader {
    text: String,
    open: Vec<(String, Role)>,
    keeps_line_breaks: bool,
    /// AtCoder's pages hold the statement in Japanese too.
    has_english: bool,
}

impl Reader {
    fn new(page: &str, keeps_line_breaks: bool) -> Self {
        let has_english = !keeps_line_breaks && page.contains("\"lang-en\"");
        Self { text: String::new(), open: Vec::new(), keeps_line_breaks, has_english }
    }

    fn read(mut self, html: &str) -> String {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => self.start(&tag),
                Token::EndTag(tag) => self.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => self.characters(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        self.text
    }

    fn is_in(&self, role: Role) -> bool {
        self.open.iter().any(|(_, open)| *open == role)
    }

    fn role(&self, name: &str, tag: &StartTag<()>) -> Role {
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
        };
        let classes = attribute("class");
        let has = |class: &str| classes.split_whitespace().any(|own| own == class);
        let is_formula = matches!(name, "var" | "annotation")
            || ["math", "tex-span"].into_iter().any(has)
            || attribute("type").starts_with("math/tex");
        let is_unread = UNREAD_TAGS.contains(&name)
            || UNREAD_CLASSES.into_iter().any(has)
            || (has("MathJax") && name == "span")
            || (has("lang-ja") && self.has_english);
        match name {
            _ if self.is_in(Role::Unread) || (self.is_in(Role::Formula) && is_formula) => {
                Role::Inline
            }
            _ if is_formula => Role::Formula,
            _ if is_unread => Role::Unread,
            "pre" => Role::Preformatted,
            "sub" => Role::Script('_'),
            "sup" => Role::Script('^'),
            "li" | "title" => Role::Block,
            _ if BLOCKS.contains(&name) => Role::Block,
            _ if self.is_in(Role::Preformatted) || self.is_in(Role::Code) => Role::Inline,
            _ if matches!(name, "code" | "tt" | "samp") || has("tex-font-style-tt") => Role::Code,
            _ => Role::Inline,
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let role = self.role(&name, tag);
        match role {
            Role::Script(mark) => self.text.extend([mark, '{']),
            _ => self.mark(role),
        }
        match name.as_str() {
            _ if self.is_in(Role::Unread) => {}
            "li" if !self.is_in(Role::Preformatted) => self.text += "- ",
            "title" => self.text += "# ",
            "td" | "th" => self.text += "\t",
            _ => {}
        }
        if !tag.self_closing && !VOID.contains(&name.as_str()) && self.open.len() < MAX_DEPTH {
            self.open.push((name, role));
        }
    }

    fn end(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|(open, _)| open == name) else { return };
        for (_, role) in self.open.split_off(depth).into_iter().rev() {
            self.mark(role);
        }
    }

    fn mark(&mut self, role: Role) {
        let starts_line = self.text.is_empty() || self.text.ends_with('\n');
        let follows_bullet = self.text.ends_with("\n- ");
        self.text += match role {
            Role::Formula => "$",
            Role::Code => "`",
            Role::Script(_) => "}",
            Role::Preformatted if starts_line => "```\n",
            Role::Preformatted => "\n```\n",
            Role::Block if !starts_line && !follows_bullet => "\n",
            _ => "",
        };
    }

    fn characters(&mut self, text: &str) {
        if self.is_in(Role::Unread) {
            return;
        }
        let is_verbatim = self.keeps_line_breaks || self.is_in(Role::Preformatted);
        for character in text.chars() {
            let follows_space = self.text.ends_with([' ', '\n']);
            match character {
                '\n' if self.text.ends_with("```\n") => {}
                _ if is_verbatim || !character.is_ascii_whitespace() => self.text.push(character),
                _ if !follows_space => self.text.push(' '),
                _ => {}
            }
        }
    }
}
