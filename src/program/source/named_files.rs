//! The input and output files that a program plainly names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::tokens::Token::{self, Mark, Name, Text};
use super::tokens::tokens;

const READERS: &str = "ifstream FileReader FileInputStream StreamReader readFileSync createReadStream \
    Open ReadFile ReadAllText ReadAllLines read_to_string";
const WRITERS: &str = "ofstream FileWriter FileOutputStream PrintWriter PrintStream StreamWriter \
    writeFileSync createWriteStream Create create WriteFile WriteAllText";
/// A mode, or else the file's name, tells which way these go.
const EITHER: &str = "freopen fopen fopen_s open fstream File Path";
/// These may stand in a name's expression without changing it.
const WRAPPERS: [&str; 4] = ["std", "string", "c_str", "data"];

/// Bare names in the working folder. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// A source that names several inputs, or several outputs, plainly names none.
    pub(in crate::program) fn of_source(source: &str, comment: &str) -> Self {
        let tokens = tokens(source, comment);
        let (mut inputs, mut outputs) = (BTreeSet::new(), BTreeSet::new());
        for (name, is_output) in (0..tokens.len()).filter_map(|at| opening(&tokens, at)) {
            if is_output {
                outputs.insert(name)
            } else {
                inputs.insert(name)
            };
        }
        let only = |mut names: BTreeSet<String>| names.pop_first().filter(|_| names.is_empty());
        Self { input: only(inputs), output: only(outputs) }
    }
}

/// The file that a call starting `at` opens, and whether for writing.
fn opening(tokens: &[Token], at: usize) -> Option<(String, bool)> {
    let Name(opener) = tokens[at] else { return None };
    let is_among = |list: &str| list.split_whitespace().any(|name| name == opener);
    if ![READERS, WRITERS, EITHER].into_iter().any(is_among) {
        return None;
    }
    let inside = match &tokens[at + 1..] {
        [Mark("("), inside @ ..] => inside,
        [Name(_), Mark("(" | "{"), inside @ ..] if opener.ends_with("fstream") => inside,
        _ => return None,
    };
    let arguments = arguments(inside);
    let name = spelt(arguments[0], tokens, at)?;
    let is_bare = |character: char| character.is_alphanumeric() || "._-".contains(character);
    if name.starts_with('.') || !name.contains('.') || !name.chars().all(is_bare) {
        return None;
    }
    let others = arguments[1..].concat();
    if others.contains(&Name("stderr")) {
        return None;
    }
    let mode = others.iter().find_map(|token| match token {
        Text(mode) if mode.len() <= 3 => Some(mode.starts_with(['w', 'a'])),
        Name("out") => Some(true),
        _ => None,
    });
    let lower = name.to_lowercase();
    let is_named_so =
        lower.starts_with("output.") || [".out", ".ans"].iter().any(|end| lower.ends_with(end));
    let is_output = if is_among(EITHER) { mode.unwrap_or(is_named_so) } else { is_among(WRITERS) };
    Some((name, is_output))
}

/// At least one, from what follows an opening bracket.
fn arguments<'t, 'a>(inside: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in inside.iter().enumerate() {
        match token {
            Mark("(" | "{") => depth += 1,
            Mark(")" | "}") if depth > 0 => depth -= 1,
            Mark(mark @ ("," | ")" | "}")) if depth == 0 => {
                arguments.push(&inside[start..at]);
                start = at + 1;
                if *mark != "," {
                    return arguments;
                }
            }
            _ => {}
        }
    }
    vec![&[]]
}

/// The text of an expression that only joins literals and names that stand for one.
fn spelt(expression: &[Token], tokens: &[Token], at: usize) -> Option<String> {
    let piece = |token: &Token| match *token {
        Text(text) => Some(text.to_owned()),
        Mark("(" | ")" | "+" | "." | ":") => Some(String::new()),
        Name(name) if WRAPPERS.contains(&name) => Some(String::new()),
        Name(name) => {
            passed_as(name, tokens, at).or_else(|| assigned_to(name, tokens)).map(str::to_owned)
        }
        _ => None,
    };
    expression.iter().map(piece).collect()
}

fn assigned_to<'a>(name: &str, tokens: &[Token<'a>]) -> Option<&'a str> {
    (0..tokens.len()).find_map(|at| match tokens[at..] {
        [Name(found), Mark("="), Text(text), ..]
        | [Name(found), Mark("["), Mark("]"), Mark("="), Text(text), ..] => {
            (found == name).then_some(text)
        }
        _ => None,
    })
}

/// For `setIO("paint")`, where `name` is the first parameter of the function around `at`.
fn passed_as<'a>(name: &str, tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    let function = (0..at).rev().find_map(|start| match &tokens[start..] {
        [
            Name("void" | "def" | "fun" | "func" | "function"),
            Name(function),
            Mark("("),
            inside @ ..,
        ] => Some(arguments(inside)[0].contains(&Name(name)).then_some(*function)),
        _ => None,
    })??;
    tokens.windows(3).find_map(|call| match *call {
        [Name(called), Mark("("), Text(text)] if called == function => Some(text),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::NamedFiles;

    fn named(source: &str, comment: &str) -> String {
        let NamedFiles { input, output } = NamedFiles::of_source(source, comment);
        format!("{} {}", input.as_deref().unwrap_or("-"), output.as_deref().unwrap_or("-"))
    }

    #[test]
    fn the_usual_ways_to_name_both_files() {
        const SET_IO: &str = r#"void setIO(string s = "") { freopen((s + ".in").c_str(), "r", stdin);
            freopen((s + ".out").c_str(), "w", stdout); }"#;
        for source in [
            r#"freopen("route.in", "r", stdin); freopen("route.out", "w", stdout); freopen("log.txt", "w", stderr);"#,
            r#"FILE *in = fopen("route" ".in", "rt"), *out = fopen("route" ".out", "wt");"#,
            r#"std::ifstream fin("route.in"); ofstream fout{"route.out"};"#,
            r#"const string task = "route"; fin.open(task + ".in"); fout.open(task + ".out");"#,
            &format!(r#"{SET_IO} int main() {{ setIO("route"); }}"#),
            r#"new Scanner(new File("route.in")); new PrintWriter(new BufferedWriter(new FileWriter("route.out")));"#,
            r#"fs.writeFileSync('route.out', solve(fs.readFileSync('route.in', 'utf8')))"#,
        ] {
            assert_eq!(named(source, "//"), "route.in route.out", "{source}");
        }
        assert_eq!(
            named("sys.stdin = open('a.txt')\nout = open('b.txt', mode='w')", "#"),
            "a.txt b.txt"
        );
        assert_eq!(named(&format!("{SET_IO} int main() {{ setIO(); }}"), "//"), "- -");
    }

    #[test]
    fn streams_comments_and_doubts_name_nothing() {
        for source in [
            "open(0).read(); open('/dev/stdin'); open(sys.argv[1]); open(f'{name}.in'); open(",
            "# sys.stdin = open('input.txt')",
            "open('a.in' if x else 'b.in')",
            "open('a.in'); open('b.in')",
        ] {
            assert_eq!(named(source, "#"), "- -", "{source}");
        }
    }
}
