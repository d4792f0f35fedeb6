//! English words that hint at a condition, in a clause that no rule reads.

use crate::statement::phrases::Edges::{
    Acyclic, Mutual, NoLoops, NoRepeats, ReachesAll, ReachesLast, Tree,
};
use crate::statement::phrases::Meaning::{self, *};
use crate::statement::phrases::Measure::{Count, Occurrences, Total};

pub(super) const KEY_WORDS: &[(Meaning, &str)] = &[
    (
        Permutation,
        r"(?:\b(?:is|are|forms?|constitutes?) (?:an? )?(?:[a-z]+ )?permutation|in some order|(?:each|every) (?:number|integer) [^.]*exactly once)",
    ),
    (
        Distinct,
        r"\b(?:is|are|be|have|has|at|in|on|and|{NAME}) (?:[a-z]+ )?{DISTINCT}(?: [^f]|$)|\b(?:at most|exactly|only) once|
        \b(?:no|never|not)\b[^.]*\b(?:coincid\w+|duplicates?|repeat\w*|twice|more than once)\b|\bno two\b[^.]*\b(?:same|equal|identical)\b",
    ),
    (Varied, r"\bno two (?:adjacent|consecutive|successive|neighbou?ring)\b[^.]*\b(?:same|equal)"),
    (
        Ascending,
        r"\b(?:non-?decreasing|sorted (?:[a-z]+ )?(?:array|list|sequence)|(?<strict>increasing|(?:ascending|chronological) order))\b",
    ),
    (Descending, r"\bnon-?increasing|[^-]\b(?<strict>decreasing|descending order)\b"),
    (
        Covers,
        r"\b(?:each|every|all)\b[a-z ]*? (?:from|between) (?<what>{VALUE} (?:to|and) {VALUE})[^.]*\bat least on[ce]+\b|
        contains? all (?:the )?[a-z]+ from (?<what2>{VALUE} to {VALUE})",
    ),
    (
        Within(Total),
        r"\b(?:total|sum of) [a-z' ]*(?<range>{RANGE}) \.|(?<range2>{RANGE}) [a-z]+ in total",
    ),
    (Within(Occurrences), "(?<range>{RANGE}) (?<kind2>{TEXT}) {QUERY}"),
    (Within(Count), r"(?<range>(?:exactly|at least|at most) one) (?:[a-z]+ )?(?<what>{TEXT})"),
    (Within(Count), r"there is (?<range>(?:exactly|at least|at most) one) (?<gloss>[a-z ]+) [.,]"),
    (Avoids, r"\b(?:no|none)\b[a-z ]* (?<what>{TUPLE}) \."),
    (Graph(&[Tree]), r"exactly one (?:simple )?(?:path|way|route)"),
    (Graph(&[Acyclic]), r"\b(?:no|not|without)\b[^.]*\bcycles?\b"),
    (
        Graph(&[NoLoops]),
        r"\b(?:no|not|nor|without)\b[^.]*\b(?:loops?|itself)\b|connects? two {DISTINCT}",
    ),
    (
        Graph(&[NoRepeats]),
        r"\b(?:no|not|nor|without)\b[^.]*\b(?:multi\w*|parallel|duplicate|more than one|two or more)[ -]?{EDGE}|at (?:most|max) one (?:[a-z-]+ )?{EDGE}",
    ),
    (
        Graph(&[Mutual, ReachesAll]),
        r"\b(?:is|be|was|are) (?:[a-z]+ly )?connected(?: [.,·]| and| before| through|$)|
        \b(?:reach\w*|path|route|get|travel|go|move|send)\b[^.]*\b(?:any|every|all|each)\b|\b(?:any|every|all|each)\b[^.]*\b(?:reach\w*|(?:path|route) from)\b",
    ),
    (
        Graph(&[ReachesLast]),
        r"\b(?:reach\w*|path|route|way|get|travel)\b[^.]*\bfrom (?:[a-z]+ )?{NUMBER} to (?:[a-z]+ )?{NAME} (?:\.|using|by|along)",
    ),
];
