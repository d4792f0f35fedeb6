//! One spelling for each symbol, whether it came as TeX, as ASCII or as Unicode.

use regex_lite::Captures;

use crate::statement::pattern::Pattern;

/// What each group of commands stands for.
const COMMANDS: [(&str, &str); 27] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("in", "∈"),
    ("times cdot ast", "×"),
    ("dots ldots cdots vdots ddots dotsc dotsb", "…"),
    ("lvert rvert vert mid", "|"),
    ("lbrace", "⦃"),
    ("rbrace", "⦄"),
    ("lbrack", "["),
    ("rbrack", "]"),
    ("lfloor", "⌊"),
    ("rfloor", "⌋"),
    ("lceil", "⌈"),
    ("rceil", "⌉"),
    ("sum Sigma", "∑"),
    ("frac dfrac cfrac tfrac", "÷"),
    ("Rightarrow implies Longrightarrow rightarrow", "⇒"),
    ("sim", "~"),
    ("bmod mod", "%"),
    ("ell", "l"),
    ("item", "\n- "),
    ("quad qquad space enspace", " "),
    ("left right big Big bigl bigr Bigl Bigr limits nolimits displaystyle textstyle", ""),
    ("rm it bf sf noindent dagger ddagger", ""),
];
const GREEK: &str = "alpha beta gamma delta epsilon theta lambda mu rho tau phi omega";
const SPELLINGS: [(&str, &str); 13] = [
    (" no. of ", " number of "),
    (":- - ", ":\n- "),
    ("\n\u{e020}\n=", "≠"),
    ("\u{e020}=", "≠"),
    ("\\not=", "≠"),
    ("\\not =", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("---", "—"),
    ("^{}", ""),
    ("{,}", ","),
    ("''", "\""),
];

static TYPEWRITER: Pattern =
    Pattern::new(r"(?:\\(?:texttt|mathtt|tt|t)\s*\{|\{\\tt\s)((?:\\.|[^{}\\])*)\}|\\mathtt (\w)");
static STYLED: Pattern = Pattern::new(
    r"\\(?:text(?:rm|bf|it|sf)?|math(?:rm|bf|it|sf|cal)|operatorname|mbox|emph|rm|bf|bm|boldsymbol|underline|(?:text)?color\{\w+\})\s*\{([^{}]*)\}",
);
/// As in `{\rm Query}`.
static STYLE_SWITCH: Pattern = Pattern::new(r"\{\\(rm|bf) +(\w+)\}");
static STYLED_FUNCTION: Pattern = Pattern::new(r"\\[a-z]+\{(min|max|gcd)\}");
static WORDS: Pattern = Pattern::new(r"^[^\\≤<]* [^\\≤<]*$");
static DOTS: Pattern = Pattern::new(r"\.(?: ?\.){2,}");
static VERBATIM: Pattern = Pattern::new(r"\\verb[+|!](.{1,20}?)[+|!]");
/// A word that is put in a formula to stress it.
static STRESSED: Pattern = Pattern::new(r"\$\\(?:text)?(?:bf|it) ?\{([a-z]{4,})\}\$");
static ORDINAL: Pattern =
    Pattern::new(r"([a-zA-Z)}])[\^_](?:\{\s*th\s*\}|th\b)|(\$|\b[ij])['’:]th\b|\b([ij])th\b");
/// As in `1000000000 (= 10^9)` and `10000 (10^4)`.
static RESTATED_NUMBER: Pattern =
    Pattern::new(r"(\d) ?\(= ?[\d^{}× ]+\)|(\d00) ?\((?:\d+ ?[×*] ?)?10\^\{?\d+\}?\)");
static TWO_DOTS: Pattern = Pattern::new(r"([<,≤ ])\.\.([<,≤ ])");
/// As in `a_1 < a_2 … < a_n`.
static UNSIGNED_DOTS: Pattern = Pattern::new(r"([<≤])( ?\w+_\{?\d\}? ?),? ?… ?([<≤])");
static EITHER_SIGN: Pattern = Pattern::new(r"= ?(?:\\pm|±) ?(\d+)");
/// As in `a \equiv b \pmod m`.
static CONGRUENCE: Pattern =
    Pattern::new(r"([$,] ?)([^$,\\]+)\\equiv([^$,\\%]+)(?:\\pmod|%) ?(?:\{([^{}$]+)\}|(\w+))");
/// Without its style, what follows would run into the first command.
static TWO_COMMANDS: Pattern = Pattern::new(r"(\\[a-z]+)(\\(?:math|text|operatorname))");
static IDLE_COMMA: Pattern = Pattern::new(r"([\w}]), *([≤<] )");
/// As in `n–1`.
static DASH_AS_MINUS: Pattern = Pattern::new(r"(\b[a-zA-Z]\$?)–(\d\b)");
/// Two sentences with no space between them.
static RUN_ON: Pattern = Pattern::new(r"([a-z]{2}|\)|\b[A-Z])\.([A-Z][a-z]+ )");
static FOOTNOTE: Pattern = Pattern::new(r"\^\{(?:\\d?dagger|[∗†‡§¶])\}");
/// As in `2^{10} = 1024`.
static RESTATED_POWER: Pattern = Pattern::new(r"(\b\d+\^\{?\d+\}?) ?= ?\d+(\$|\.? |\.?$)");
/// As in `s.length`, or in `1 ≤ length of s ≤ 9`.
static SPELT_LENGTH: Pattern = Pattern::new(
    r"\b(\w)\.length\b(?:\(\))?|\blen(?:gth)?\((\w(?:_\{?\w\}?)?)\)|([≤<])[ $]*(?:the )?length of (?:the string )?\$?(\w{1,4}(?:_\{?\w\}?)?)\$?[ $]*([≤<])",
);
static SPACING: Pattern =
    Pattern::new(r"\\(?:[hv]space|(?:text)?color|phantom|begin|end)\*?\{[^{}]*\}");
static THOUSANDS: Pattern = Pattern::new(r"(\d)(?:\\[,; ] ?|\$ \$|')(\d{3})");
static COMMAND: Pattern = Pattern::new(r"\\([a-zA-Z]+|[^a-zA-Z])");
static EMPHASIS: Pattern = Pattern::new(r"\*\*([^*`\n]+)\*\*|(^|\s)\*([a-zA-Z][a-zA-Z -]*)\*");
static RAISED: Pattern = Pattern::new("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+|[₀-₉ᵢⱼₖₘₙ₋₊]+");

pub(super) fn plain(text: &str) -> String {
    // Codeforces opens a formula with three dollars.
    let mut text = text.replace("$$$$$$", "$").replace("$$$", "$");
    for (written, meant) in SPELLINGS {
        text = text.replace(written, meant);
    }
    let text = text.replace("``", "\"");
    let text = DOTS.replace_all(&text, "…");
    let text = TYPEWRITER.replace_all(&text, "`$1$2`");
    let text = VERBATIM.replace_all(&text, "`$1`");
    let text = STRESSED.replace_all(&text, "$1");
    let text = STYLE_SWITCH.replace_all(&text, "\\math$1{$2}");
    let text = STYLED_FUNCTION.replace_all(&text, "\\$1");
    let text = TWO_COMMANDS.replace_all(&text, "$1 $2");
    // A colour may hold a style.
    let text = unstyled(&unstyled(&text));
    let text = ORDINAL.replace_all(&text, "$1$2$3-th");
    let text = DASH_AS_MINUS.replace_all(&text, "$1-$2");
    let text = RUN_ON.replace_all(&text, "$1. $2");
    let text = FOOTNOTE.replace_all(&text, "");
    let text = SPACING.replace_all(&text, " ");
    let text = THOUSANDS.replace_all(&text, "$1$2");
    let text = THOUSANDS.replace_all(&text, "$1$2");
    let text = COMMAND.replace_all(&text, |found: &Captures| command(&found[1]));
    let text = text.replace(", ×,", ", …,");
    let text = CONGRUENCE.replace_all(&text, "$1($2 - ($3)) % ($4$5) = 0");
    let text = RESTATED_NUMBER.replace_all(&text, "$1$2");
    let text = IDLE_COMMA.replace_all(&text, "$1 $2");
    let text = RESTATED_POWER.replace_all(&text, "$1$2");
    let text = SPELT_LENGTH.replace_all(&text, "$3|$1$2$4|$5");
    let text = TWO_DOTS.replace_all(&text, "$1…$2");
    let text = UNSIGNED_DOTS.replace_all(&text, "$1$2$1 … $3");
    let text = EITHER_SIGN.replace_all(&text, "= $1, -$1");
    let text = EMPHASIS.replace_all(&text, "$1$2$3");
    let text = RAISED.replace_all(&text, |found: &Captures| script(&found[0]));
    text.chars().filter_map(fold).collect()
}

fn unstyled(text: &str) -> String {
    let is_in_formula = |found: &Captures| {
        let before = &text[..found.get(0).map_or(0, |whole| whole.start())];
        before.rsplit('\n').next().is_some_and(|line| line.matches('$').count() % 2 == 1)
    };
    let bare = |found: &Captures| match WORDS.is_match(&found[1]) && is_in_formula(found) {
        // Words leave the formula for a moment.
        true => format!("${}$", &found[1]),
        false => found[1].to_owned(),
    };
    STYLED.replace_all(text, bare).into_owned()
}

fn command(name: &str) -> String {
    let known = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    match (known, name) {
        (Some((_, meant)), _) => (*meant).to_owned(),
        (_, "(" | ")" | "[" | "]") => "$".to_owned(),
        (_, "{") => "⦃".to_owned(),
        (_, "}") => "⦄".to_owned(),
        (_, "," | ";" | ":" | "!" | "\\") => " ".to_owned(),
        (_, "min" | "max" | "gcd") => format!(" {name}"),
        _ if GREEK.split(' ').any(|letter| letter.eq_ignore_ascii_case(name)) => name.to_owned(),
        // It is the backslash that is quoted.
        (_, "`") => "\\`".to_owned(),
        _ if name.len() == 1 => name.to_owned(),
        _ => format!("\\{name}"),
    }
}

fn script(raised: &str) -> String {
    let lower = |table: &str, meant: &str| -> Option<String> {
        let place = |character| table.chars().position(|known| known == character);
        raised.chars().map(|character| meant.chars().nth(place(character)?)).collect()
    };
    match lower("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-") {
        Some(power) => format!("^{{{power}}}"),
        None => {
            format!("_{{{}}}", lower("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙ₋₊", "0123456789ijkmn-+").unwrap_or_default())
        }
    }
}

fn fold(character: char) -> Option<char> {
    let letter = |index: u32| {
        let (first, offset) = if index < 26 { (b'A', index) } else { (b'a', index - 26) };
        char::from(first + offset as u8)
    };
    Some(match character {
        '\u{1d400}'..='\u{1d6a3}' => letter((character as u32 - 0x1d400) % 52),
        'ℎ' => 'h',
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '＜' => '<',
        '−' => '-',
        '·' | '⋅' | '∗' | '✕' => '×',
        '∣' => '|',
        '⋯' | '⋮' => '…',
        '“' | '”' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        '∼' | '～' => '~',
        'Σ' => '∑',
        '⟹' => '⇒',
        '\n' | '\u{200b}' => character,
        // Private-use characters stand for formulas in a sentence's shape.
        '\u{e000}'..='\u{f8ff}' => return None,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
