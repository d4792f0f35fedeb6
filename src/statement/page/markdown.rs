//! The marks of Markdown that are no part of a statement's words.

use crate::statement::pattern::Pattern;

static HEADING: Pattern = Pattern::new(r"(?m)^#+ \w");
static FRONT_MATTER: Pattern = Pattern::new(r#"^---\r?\n(?:\{"|\w+: )(?:.+\n)+?---\r?\n"#);
static TILDE_FENCE: Pattern = Pattern::new(r"(?m)^ {0,3}~{3,}( ?\w*)$");
/// A line that opens or closes a block, with the name of its language.
static FENCE: Pattern = Pattern::new(r"(?m)^[ >]*`{3,} ?[\w+#-]* *$|```");
/// A line across the page, or under a heading.
static RULE: Pattern =
    Pattern::new(r"(?m)^ {0,3}(?:(?:\* *){3,}|(?:- *){3,}|(?:_ *){3,}|={3,} *)$");
/// After a name, these are brackets, and not the ends of a formula.
static ESCAPED_INDEX: Pattern = Pattern::new(r"(\w)\\\[([\w +-]+)\\\]");

pub(super) fn without_front_matter(page: &str) -> &str {
    FRONT_MATTER.find(page).map_or(page, |found| &page[found.end()..])
}

/// Marks every block with backticks. Without Markdown's headings, tildes may be a row of a grid.
pub(super) fn with_backtick_fences(page: String) -> String {
    match HEADING.is_match(&page) && !page.contains("```") {
        true => TILDE_FENCE.replace_all(&page, "```$1").into_owned(),
        false => page,
    }
}

/// What follows the backticks, if the line opens or closes a block.
pub(super) fn fence_label(line: &str) -> Option<&str> {
    line.trim().strip_prefix("```")
}

pub(super) fn is_rule(line: &str) -> bool {
    RULE.is_match(line)
}

pub(super) fn unmarked(prose: &str) -> String {
    let prose = FENCE.replace_all(prose, "");
    ESCAPED_INDEX.replace_all(&RULE.replace_all(&prose, ""), "$1[$2]").into_owned()
}
