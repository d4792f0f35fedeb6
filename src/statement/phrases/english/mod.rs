//! The wording of statements in English.

mod cues;
mod key_words;
mod rules;

use super::Table;

pub(super) static TABLE: Table = Table {
    omits_nouns: false,
    paraphrases: PARAPHRASES,
    abbreviations: ABBREVIATIONS,
    limits: LIMITS,
    alphabets: ALPHABETS,
    letters: LETTERS,
    cues: cues::CUES,
    rules: rules::RULES,
    key_words: key_words::KEY_WORDS,
};

/// In order: later ones see what earlier ones have put.
const PARAPHRASES: &[(&str, &str)] = &[
    (r"\bcan(?:'t| not)\b", "cannot"),
    (r"\bwon't", "will not"),
    (r"n't\b", " not"),
    (r"\b(it|there)'s\b", "$1 is"),
    (r"\bdo not\b", "does not"),
    (r"\bwill not (contain|have|exceed|appear|occur)\b", "does not $1"),
    (
        r"\bwill (?:always |also )?(contain|consist|appear|occur|start|begin|describe|form|lie)s?\b",
        "${1}s",
    ),
    (r"\bwill (all|both) be\b", "are $1"),
    (r"\bcannot be (?:greater|more|larger) than\b", "is at most"),
    (r"\bwill have\b", "has"),
    (r"\bthere will (?:always )?be (an?|(?:at least|at most|exactly) one)\b", "there is $1"),
    (r"\bthere will be\b", "there are"),
    (r"(line(?: of (?:the )?input)?) (?:holds|lists|gives|includes|containts)\b", "$1 contains"),
    (r"\b(to|should|can|cannot|must|could|any|the) guarantee\b", "$1 ensure"),
    (r"the constraints (?:[a-z]+ ){0,4}guarantee that", "under the constraints ,"),
    (
        r"(?:\b(?:it is|its) (?:also |further |additionally )?|^ )guar[ae]nteed(?: ,)?(?: that)?|(?:the )?(?:given )?[a-z]+ guarantees? that|we guarantee|you are guaranteed that",
        " it is guaranteed that",
    ),
    (r"\bit is (?:also )?known that ({NUMBER}|{CHAIN})", "it is guaranteed that $1"),
    (
        r" (?:single[- ])?(?:white)?(?:space|comma)[- ]sep[ae]rated?| \( without (?:the )?quot(?:es|ation marks) \)| without quotation marks",
        "",
    ),
    (
        r"(?: ,)? (?:sep[ae]rated|delimited) (?:by|with) (?:(?:an?|exactly|single|one) )*(?:white)?spaces?(?: characters?)?",
        "",
    ),
    (r"\b(?:integer|whole) number(s?)\b", "integer$1"),
    (r"\bnatural number(s?)\b", "positive integer$1"),
    (r"\bfloating[- ]point\b|\b(?:double|float)( {NAME})", "real$1"),
    (r"\bnon ?(negative|empty)\b", "non-$1"),
    (r"\blarge (and|or|english|latin)\b", "uppercase $1"),
    (r"(english|latin|case) alphabets\b", "$1 letters"),
    (r"\b(the (?:second|third|fourth|next|last))(?: one)? (contains|consists)", "$1 line $2"),
    (r"\b(the (?:next|following) {VALUE}) (each contain|contain)", "$1 lines $2"),
    (r"\b(first|second|third|next|last) row (contains)", "$1 line $2"),
    (r"^ on the ([a-z]+) line ,", " the $1 line contains"),
    (r"^ (?:each )?line (?:number )?{NAME} (?:first )?(contains|consists)", " each line $1"),
    (r"\bone more line\b", "the next line"),
    (
        r"\bthere is (?:a|one)(?: single)? (?:line|row) (?:containing|with)\b",
        "the next line contains",
    ),
    (r"\bthe line after (?:this|that)\b", "the next line"),
    (r"\bspaced (integers)", "$1"),
    (r"\bvertexes\b", "vertices"),
    (r"\bprecisely\b", "exactly"),
    (r"\binclusively\b", "inclusive"),
    (r"\b(?:correspondingly|accordingly)\b", "respectively"),
    (r"\bat ?(most|least)\b", "at $1"),
    (
        r"\b(?:not|no) (?:greater|more|larger|longer|bigger) than|\b(?:less|smaller) than or equal to",
        "at most",
    ),
    (r"(exactly|at least|at most) (one (?:\S+ ){1,2}and) one\b", "$1 $2 $1 one"),
    (r"\b(?:not|no) (?:less|smaller|fewer) than|\b(?:greater|larger) than or equal to", "at least"),
    (r"\b(?:with)?in (?:the )?range(?: of)?(?: from)? ({VALUE} (?:and|to|through))", "from $1"),
    (r"\b(?:can vary|varies|ranges?|ranging) from\b", "is from"),
    (r"\b(?:by|in) (?:their |its |the )?absolute values?", "in absolute value"),
    (r"  ", " "),
];

/// Each may use those after it.
const ABBREVIATIONS: &[(&str, &str)] = &[
    (
        "{MEASURED}",
        "(?:the )?(?:number of (?<letter>{COUNTED})(?: in (?:the string|{NAME}))?|(?<total>sum of (?:(?:all|the|elements|values|numbers|array|of|in) )*)?(?<who>{WHO}|{NUMBER}))",
    ),
    (
        "{COUNTED}",
        "(?:(?:characters?|letters?|symbols?) )?{TEXT}(?: ' s| s| characters?| letters?| symbols?)?|zeroe?s|ones|question marks|dots|asterisks|(?:opening|closing)(?: brackets)?",
    ),
    ("{ALPHABET}", "(?:{LETTER_GLUE} )*{LETTER}(?: (?:{LETTER_GLUE} )*{LETTER})*(?: {LETTER_NOUN})*"),
    (
        "{LETTER}",
        r"(?:{TEXT}|{NAME}|{NUMBER}|{RUN}|(?:in the )?set {TUPLE}|(?:lower|upper)[- ]?case|small|capital|digits?|zeroe?s|ones|question marks?|dots?|underscores?|asterisks?)
        (?: \( (?:(?:an?|the|without) )?[a-z-]+(?: [a-z]+){0,2} \))?",
    ),
    ("{LETTER_GLUE}", r"{LETTER_NOUN}|an?|the|only|number from|exactly|between|either|and|or|/|,|-|–|…|from|in|to|through|both|\(|\)"),
    ("{LETTER_NOUN}", "english|latin|decimal|letters?|characters?|symbols?|alphabets?|of the (?:english|latin) alphabet|only"),
    (
        "{OF_KIND}",
        "(?:{QUERY} (?:of|in|with) (?:the )?)?(?:(?<kind>first|second|third|fourth)(?<more>(?: (?:,|and|or) (?:second|third|fourth))+)?[- ](?:type|format|kind)s?|
        (?:types?(?: -)?|format|form) (?<kind2>{NUMBER}|{TEXT}|[-+?!])(?<more2>(?: (?:, )?(?:and|or) {NUMBER}| , {NUMBER}(?: , {NUMBER})* {QUERY})+)?)(?: {QUERY})?",
    ),
    (
        "{AT_QUERY}",
        " (?:at (?:that|this) (?:point|time|moment)|when (?:this|the) {QUERY} is given|(?:when|(?:just |immediately )?before) (?:an? |the |this )?(?:{NAME} -th )?(?:{QUERY}|·)(?: {TEXT})?(?: is given)?)",
    ),
    ("{FORMAT}", r"\b(?:formats?|forms?|like|as|or|integers)(?: :)? (?<format>(?:{NUMBER}|[+?!])(?: (?:, |and )?{NAME})+)"),
    ("{GUARANTEED}", r"\b(?:is|are|also) (?:[a-z]+ly |always )?guaranteed|guaranteed \)"),
    ("{WORDS}", "(?:[a-z'-]+ ){1,9}?"),
    (
        "{LINK}",
        r"(?:{BE}|lies?|ha(?:s|ve)|,|·|\(|and|that|which|each|all|both|(?:of )?(?:them|which)|being|an?|strictly|(?:(?<some>positive)|(?<natural>non-negative))|integers?|numbers?) ",
    ),
    ("{FOR_SOME}", "for some (?:non-negative )?integer {NAME}"),
    ("{SO_MANY}", "(?:exactly )?(?:{NAME}|{NUMBER}) (?:occurrences of )?{COUNTED}(?: {TEXT})?"),
    ("{QUERY}", "query|queries|operations?|events?|requests?|commands?"),
    ("{HOW_MANY}", "(?<some>an?|some|one or more)|(?<range>{RANGE})"),
    ("{LISTED_IN}", "(?:(?<who>{WHO}) {BE} )?(?:sorted |given |listed |provided )?in(?: the)?"),
    ("{AND}", ", and|and|,"),
    ("{BE}", "(?:— )?(?:is|are)(?: guaranteed to be| always| also| each| all| both)*|(?:will|must|can|could)(?: either| always| only)? be"),
    (
        "{OVER_TESTS}",
        r"(?:\( )?(?:over|overall|across|for|in|among|on|of|from|throughout|per)
        (?: (?:all (?:{CHAIN}|{NAME})|{NAME}|(?:all [a-z]+s|{TESTS}|over|across|for|in|of|per|and all|all|the|an?|one|each|single|particular|given|input|data|test|files?|queries)\b))+(?: \))?",
    ),
    ("{LACKS}", "no|neither|without|does not (?:contain|have)(?: any)?"),
    ("{EDGE}", "edges?|roads?|connections?|bridges?|flights?|links?|routes?|tunnels?|streets?|friendships?|corridors?|arcs?|passages?|paths?|teleporters?|cables?"),
    ("{VERTEX}", "vertex|vertices|nodes?|city|cities|towns?|computers?|islands?|rooms?|points?|stations?|villages?|crossings?|junctions?|intersections?|planets?|servers?"),
    ("{DISTINCT}", "(?:pairwise |mutually |all )*(?:distinct|different|unique)"),
    (
        "{ADJECTIVE}",
        "single|positive|non-negative|distinct|different|unique|pairwise|real|
        more|other|binary|non-empty|(?:lower|upper)[- ]?case|english|latin|integer|decimal|even|odd|small",
    ),
    ("{TESTS}", "test ?-?cases?|tests|(?:input )?data ?sets|input sets|sets of (?:input|test)(?: data)?|cases|scenarios"),
];

const LIMITS: &[(&str, &str)] = &[
    ("^ ?{VALUE} ≤ [a-z ]+ ≤ {VALUE}", "≥≤"),
    (
        r"(?:between|from) {VALUE} (?:and|to|through) {VALUE}(?:(?: ,| \()? (?:both )?inclusive(?: \))?)?",
        "≥≤",
    ),
    (
        "(?:at most|≤|up to|not exceeding|(?:(?:does|must|should|to) not|not(?: to)?|cannot|never) exceeds?|bounded by) {VALUE}",
        "≤",
    ),
    ("at least {VALUE}", "≥"),
    ("{VALUE} or more", "≥"),
    ("{VALUE} or (?:less|fewer)", "≤"),
    ("(?:less|smaller) than {VALUE}", "<"),
    ("(?:greater|larger) than {VALUE}", ">"),
    ("(?:exactly|equal to|equals) {VALUE}", "="),
];

const ALPHABETS: &[(&str, &str)] = &[
    ("lower|small", "a-z"),
    ("upper|capital", "A-Z"),
    ("digit", "0-9"),
    ("zero|ones|binary|bit", "01"),
    ("bracket|parenthes", "()"),
    ("question mark", "?"),
    ("dot", "."),
    ("underscore", "_"),
    ("asterisk", "*"),
];

const LETTERS: &[(&str, &str)] = &[
    (r"\bzeroe?s?\b", "0"),
    (r"\bones\b", "1"),
    (r"\bopening\b", "("),
    (r"\bclosing\b", ")"),
    ("question mark", "?"),
    (r"\bdots?\b", "."),
    ("underscore", "_"),
    ("asterisk", "*"),
];
