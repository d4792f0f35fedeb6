//! English phrases that state a fact, in the order in which they are tried.

use crate::statement::phrases::Edges::{
    Acyclic, Bipartite, Connected, Mutual, NoLoops, NoRepeats, Special, Tree,
};
use crate::statement::phrases::Meaning::{self, *};
use crate::statement::phrases::Measure::{Count, Length, Occurrences, Total, TotalLength, Value};
use crate::statement::phrases::Need;

pub(super) const RULES: &[(Meaning, &str)] = &[
    (
        Permits,
        r"^ (?:(?:[a-z'-]+|{NAME}) )*(?:(?:may|can|might) (?:[a-z]+ ){0,6}?(?:same|equal|multiple|several|more than on[ce]+|coincide|overlap|intersect|repeat\w*|negative|duplicates?)|
        (?:is|are) allowed)(?: (?:[a-z'-]+|{NAME}))*",
    ),
    (Nothing, r"(?:there (?:is|are) no (?:\w+ )?(?:limits?|constraints?|bounds?|restrictions?) on|no guarantee|not guaranteed|not necessarily)[^.)]*"),
    (Nothing, r"the sum of [^.]* is (?:not (?:bounded|limited)|unbounded)|{TEXT} is a tree"),
    (Nothing, r"(?:where |\( ){NUMBER} (?:is|denotes) the length of (?:the )?(?:string )?{NAME}|\( {NAME} multiplied by {NAME} \)"),
    (Nothing, r"^ (?:in other words|that is) (?:, )?(?:[a-z]|{NAME}).*|\bmean(?:s|ing)? that[^.(]*|it is possible (?:that|for)[^.]*|\\forall|
        (?:may|can|might) (?:be (?:connected (?:by|with) )?more than one|be repeated|coincide|contain multiple)[^.,;]*|does not have to[^.]*"),
    (Nothing, r"(?:may|can|might) (?:be|have|contain) (?:equal|the same|(?:self-?)?loops|multi\w*|parallel|duplicate\w*)(?:[^.,;]|, [^b])*"),
    (Nothing, r"(?:may|can|might) (?:repeat|be disconnected|contain cycles)[^.]*|integers , except for {WHO}"),
    (Nothing, r"^ under (?:the |these )?(?:given )?(?:constraints|restrictions)[^.]*|^ (?:it can be (?:proved|proven|shown)|(?:one|we) can (?:prove|show))[^.]*"),
    (Nothing, r"where {NUMBER}(?: {AND} {NUMBER})* (?:is|are|denotes?) the lengths? of[^.)]*|^ the length of {NAME} , {NUMBER} ,"),
    (Nothing, r"^ each {QUERY} is (?:in|of) (?:the|one of the)[a-z ]* (?:format|form)s?(?: :)?(?: (?:{TEXT}|or|,))* \.|{QUERY} of the first \w+ types"),
    (Nothing, r"^ (?:[a-z,]+ |{NAME} )*(?:use|preferred|not fit|(?:may|can|might) (?:exceed|overflow))\b[^.]*(?:{NUMBER} - bit|specifi)[^.]*|\b(?:in|on|within) the same (?:line|test ?case)"),
    (Defines, r"\b(?:let|where) {CHAIN}"),
    (Needs(Need::Any), r"(?:{NAME}|the [a-z]+) (?:(?:is|will) not (?:be )?(?:empty|an empty [a-z]+)|(?:is|will be) non-empty|(?:contains|has) at least one [a-z]+)(?:{AT_QUERY})"),
    (Needs(Need::Any), r"there is at least one [a-z]+ in (?:the [a-z]+|{NAME})(?:{AT_QUERY})|^ (?:when|if) ·[a-z ]* , (?:{NAME}|the [a-z]+) (?:is not empty|has at least one [a-z]+)"),
    (
        Needs(Need::AsMany),
        r"(?:the )?(?:length|size) of (?:the )?(?:[a-z]+ )?{NAME} {BE} at least (?<who>{NAME})(?:{AT_QUERY})|
        (?<who2>{NAME}) (?:{BE} )?(?:(?:at most|does not exceed) )the (?:current (?:length|size) of (?:the )?(?:[a-z]+ )?{NAME}|(?:length|size) of (?:the )?(?:[a-z]+ )?{NAME}(?:{AT_QUERY}))",
    ),
    (Needs(Need::Absent), r"(?<who>{NAME}) is not (?:contained |present )?in (?:the (?:multi)?set|{NAME})(?:{AT_QUERY}| \.)"),
    (Needs(Need::Present), r"(?<who>{NAME}) is (?:contained |present )?in (?:the (?:multi)?set|{NAME})(?:{AT_QUERY}| \.)"),
    (Power, r"(?:(?<who>{WHO}) )?(?:{BE}|can be represented as) (?:an? )?(?:(?:exact )?powers? of (?<what>{VALUE})|(?<what2>{NUMBER}) {FOR_SOME})|{CHAIN} {FOR_SOME}"),
    (
        NoTwins,
        r"(?:there (?:is|are|exists?) no|there does not exist|no two)[^.]*? such that (?<what>{CHAIN}(?: and {CHAIN})+)",
    ),
    (
        DistinctBut,
        r"(?:all |the )*(?:non-?zero|positive) (?:elements|values|integers|numbers)(?: (?:of|in) (?<who>{NAME}))? {BE} {DISTINCT}|
        (?:all |the )*(?:elements|values|integers|numbers)(?: (?:of|in) (?<who2>{NAME}))? (?:, )?(?:that are not|other than|except(?: for)?) {NUMBER} (?:, )?{BE} {DISTINCT}|
        (?:no (?:positive|non-?zero) [a-z]+ (?:appears|occurs) more than|each (?:positive [a-z]+|[a-z]+ other than {NUMBER}) (?:appears|occurs) at most) once(?: in (?:th[a-z]+ [a-z]+|{NAME}))?",
    ),
    (
        Repeats,
        r"(?:(?:any|each|every) (?:integer )?(?:(?<letters>letter|character)|value|integer|number|element) (?:from {NUMBER} to {VALUE} |in the range {TUPLE} )?(?:appears|occurs)(?: in (?:(?<who>{NAME})|the [a-z]+))? (?:at most|(?<exactly>exactly))|
        no (?:value|integer|number|element) (?:appears|occurs) more than) (?<what>twice|(?:three|four|{NUMBER}) times)(?: (?:in|among) (?:(?<who2>{ONE})|th[a-z]+ [a-z]+))?|
        there are (?<exactly2>exactly) (?<what2>two|three) [a-z]+ of each [a-z]+",
    ),
    (
        Varied,
        r"no two (?:adjacent|consecutive|neighbou?ring) (?:(?<letters>characters|letters)|elements|values|numbers)(?: (?:of|in) (?:(?<who>{NAME})|the [a-z]+))? are (?:equal|the same|both (?<what>{TEXT}))",
    ),
    (Nothing, "grid with {NAME} rows and {NAME} columns"),
    (Nothing, "{BE} (?:an )?integers? (?:such that|satisfying)"),
    (
        Within(Occurrences),
        r"(?:there (?:is|are|exists?)|contains?|has) {HOW_MANY} (?:{OF_KIND}|{QUERY} (?:with|such that|where) (?<kind3>{CHAIN}))",
    ),
    (Within(Occurrences), r"(?<range>{RANGE}) (?:of the )?{QUERY} (?:(?:is|are|will be|has) )?(?:of |in )?(?:the )?{OF_KIND}"),
    (Within(Occurrences), r"number of {OF_KIND}(?: \( \S+ \))?(?: {BE})? (?<range>{RANGE})"),
    (
        Covers,
        r"^ for (?:each|every|all|any) (?:positive )?(?:integer )?(?:{NAME} )?(?:\( )?(?<span>{CHAIN})(?: \))?(?: ,)?
         (?:there (?:exists|is) (?:some |an? |at least one )?(?:integer |index )?(?:{NAME}|{CHAIN}) (?:\( {CHAIN} \) )?(?:such that|with) (?<equation>{CHAIN})|
        (?<who>{ONE}) contains (?:at least one occurrence of )?{NAME}) \.",
    ),
    (
        Exists,
        r"there (?:is|exists) (?:an? |some |at least one )?(?:integer |index )?(?:{NAME}|{CHAIN}) (?:\( {CHAIN} \) )?(?:such that|with) (?<what>{CHAIN}) \.|
        ^ (?<what2>{CHAIN}) for (?:some|at least one) (?:valid )?(?:{NAME}|{CHAIN}|\( {CHAIN} \)) \.",
    ),
    (
        Within(Occurrences),
        r"(?:there (?:is|are|exists?)|^) (?:(?<some>an? |some |one or more |)|(?<range>{RANGE}) )(?:(?:integer|index|indice|pair|cell|square)s? )*(?:{NAME} |{TUPLE} )?(?:\( {CHAIN}(?: , {CHAIN})* \) )?
        (?:such that|with|satisf\w+|for which) (?<kind3>{CHAIN}) (?:\.|$)",
    ),
    (Implies, "if (?<when>{CHAIN}(?: and {CHAIN})*) (?:, )?(?:then )?(?:either )?(?<what>{CHAIN}(?<or> or {CHAIN})+)"),
    (Implies, r"(?<what>{CHAIN}(?<or> or {CHAIN})+)(?: ,| \()? (?:if|when) (?<when>{CHAIN})"),
    (Either, "(?:either )?{CHAIN}(?:(?: , {CHAIN})*(?: ,)? or {CHAIN})+"),
    (Implies, "(?<what>{CHAIN}) for (?:each|all|every|any) {NAME} (?:such that|with) (?<when>{CHAIN})"),
    (Nothing, "for (?:each|all|every|any) (?:valid |possible )?(?:integers? |pairs? |index |indices )?(?:{NAME}(?: , {NAME})?|{TUPLE})(?: (?:such that|with|satisfying|from {VALUE} to {VALUE}))?|for (?:each|all|every|any) valid"),
    (Implies, "(?:if|when) (?<when>{CHAIN}(?: (?:and|or) {CHAIN})*) (?:, )?(?:then )?(?:it is guaranteed that )?(?:[a-z ]+ {QUERY} of the [a-z]+ type , )?(?<what>{CHAIN}(?: {AND} {CHAIN})*)"),
    (Implies, r"(?<what>{CHAIN})(?: ,| \()? (?:if|when|for) (?:\( )?(?<when>{CHAIN}(?: (?:and|or) {CHAIN})*)"),
    (Implies, "(?<when>{CHAIN}) ⇒ (?<what>{CHAIN})"),
    (
        Within(TotalLength),
        "(?:(?:total )?sum of (?:the |all |strings? |arrays? )*(?:lengths?|sizes)|total length|total number of characters)(?: (?:of|in))?(?: the| regular| bracket| binary| initial| those| these| (?<all>all (?:the )?(?:given |input )?strings)| all| given| input| strings?| arrays|(?: {NAME})? [a-z]+s(?: combined)?| in the input)*?
        (?: (?<who>{WHO}))?(?: {OVER_TESTS})?(?: {BE})? (?<range>{RANGE})(?: letters| characters)?(?: {OVER_TESTS})?",
    ),
    (
        Within(Total),
        "(?:^ (?<least>{NUMBER}) ≤ (?:the )?)?(?:(?:total )?sums?|total value) (?:the |(?:over )?all |both |values? |products |array |elements |numbers |of )*(?<who>(?:{ONE}|{NUMBER})(?: (?:{AND} )(?:(?:the sum|sum|that) (?:the |all |values? |of )*)?(?:{ONE}|{NUMBER}))*)(?: values| ·| ' s| s)*
        (?: ,)?(?: {OVER_TESTS}(?: ·)?(?: {AND} the sum of (?:the |values? |of )*(?<also>{ONE}|{NUMBER}) {OVER_TESTS})?)?(?: ,)?(?: each| both| also)?(?: {BE}| is guaranteed)? (?<range>{RANGE}(?:(?: {AND} {VALUE})+(?: ,)? respectively)?)(?: each| as well)?(?: {OVER_TESTS})?",
    ),
    (Within(Total), "(?<neither>neither) the sum of (?<who>{ONE}) nor the sum of (?<also>{ONE})(?: {OVER_TESTS})? exceeds (?<range>{VALUE})"),
    (Within(Total), "sum of (?<equation>{CHAIN}) {OVER_TESTS}(?: {BE})? (?<range>{RANGE})"),
    (Within(Total), r"sum of (?:(?:all|the|elements|values|numbers|array|of|in) )*(?<who>{ONE}) {BE} (?<range>zero|{NUMBER})(?: \.| ,)"),
    (Within(Total), "(?:total|sum of(?: the)?) (?:number|amount) of (?<noun>[a-z]+) {OVER_TESTS}(?: {BE})? (?<range>{RANGE})"),
    (Nothing, "(?:in|for) (?:one|each|a single|every) (?:input|test) file|^ all (?:numerical |given )?(?:values|coordinates|numbers)(?: in(?: the)? input)? are integers \\."),
    (Likewise, "as (?:well as|do(?:es)?) the sums? of (?<who>{WHO})"),
    (Likewise, "(?:the )?same (?:guarantee |limit |constraint )?(?:applies to|holds for|is true for|goes for|is guaranteed for|for) (?<who>{WHO})"),
    (Multiple, "(?<length>length) of (?:(?<who>{WHO})|the (?:[a-z]+ )?string) {BE} (?:a multiple of|divisible by) (?<what>{VALUE})"),
    (Remainder(0), r"(?<length>even[- ]length|length (?:of (?<who>{WHO}) )?{BE} (?:even|an (?<own>even)))"),
    (Remainder(1), r"(?<length>odd[- ]length|length (?:of (?<who>{WHO}) )?{BE} (?:odd|an (?<own>odd)))"),
    (
        Permutation,
        r"(?:an? (?:string (?:of length {NUMBER} )?(?:that is an? )?)?)?(?:permutation of|rearrangement of|obtained by (?:rearranging|permuting))
         (?:the )?(?:string |letters |characters )?(?<what>{TEXT}(?: {AND} {TEXT})*)",
    ),
    (
        FirstLetters,
        r"(?:consist(?:s|ing)(?: only)? of (?:only )?(?:the )?|(?:is|are) (?:one of )?the )?(?:first (?<what>{VALUE})|(?<what2>{VALUE}) first) (?:{ADJECTIVE} |capital |alphabet )*(?:letters|characters)(?: (?:of|in|from) the (?:latin |english )?alphabet)?",
    ),
    (
        Permutation,
        r"(?:each|every) (?:of the )?(?:number|integer|value|element|digit|letter)s? (?:from |between |in )?(?<what>{RUN}|{TUPLE}|(?:{VALUE}|{TEXT}) (?<to>to|and) (?:{VALUE}|{TEXT}))(?: inclusive)?
         (?:occurs|appears|is present)(?: (?:in|among) (?:[a-z]+ ){0,2}?\S+)? exactly once(?: (?:in|among|on) [a-z ]*(?:(?<who>{ONE})|[a-z]+))?",
    ),
    (
        Covers,
        r"(?:each|every) (?:of the )?(?:number|integer|value)s? (?:from |between )?(?<what>{RUN}|{TUPLE}|{VALUE} (?:to|and) {VALUE})
         (?:occurs|appears)(?: at least once)?(?: in (?:(?<who>{ONE})|[a-z]+ [a-z]+))?(?: at least once)? \.",
    ),
    (Covers, r"(?<who>{ONE}) contains (?:each|every) (?:number|integer|value) (?:from|between) (?<what>{VALUE} (?:to|and) {VALUE})(?: at least once)? \."),
    (Permutation, "each of the (?:{VALUE} )?(?:characters|letters) (?<what>{TEXT}(?: {AND} {TEXT})+) exactly once"),
    (Rearranges, "(?<who>{NAME}) {BE} an? (?:permutation|rearrangement) of (?:the )?(?:array |sequence )?(?<what>{NAME})"),
    (Rearranges, "(?<what>{NAME}) and (?<who>{NAME}) are equal as multisets"),
    (Uneven, "(?:there (?:are|exist)|contains) at least two (?:distinct|different) (?:integers|numbers|values|elements)(?: in (?:the [a-z]+|(?<who>{NAME})))?"),
    (Uneven, "(?:it is not the case that all|not all(?: of)?(?: the)?) (?:(?<who>{WHO})|elements|values|numbers) are (?:equal|the same) \\."),
    (
        WithinOr,
        "(?<who>{WHO}) {BE} (?:either )?(?:(?<what>{NUMBER}) or (?:an integer )?(?<range>{RANGE})|(?:an integer )?(?<range2>{RANGE})(?: ,)? or (?<what2>{NUMBER}))",
    ),
    (Palindrome, "(?:(?<who>{NAME})|the string) {BE} a palindrome(?: string)?"),
    (
        LacksDigit,
        "(?:(?<who>{NAME})|the(?: given)? number) does not contain the digit (?<what>{TEXT}|{NUMBER})|
        none of the digits (?:in|of) (?<who2>{NAME}) (?:is|are) (?<what2>{TEXT}|{NUMBER})",
    ),
    (DistinctTests, "all (?:the )?{TESTS}(?: in (?:each|a|the|one)(?: individual)? (?:input|test|file))? {BE} {DISTINCT}"),
    (
        Cell,
        r"(?:cell|square)s? (?<who>{TUPLE}(?: {AND} {TUPLE})*) (?:(?<not>is not|are not|does not contain)|is|are|contains?) (?<gloss>[a-z]+(?: [a-z]+)?) \.",
    ),
    (Convex, "convex"),
    (
        Avoids,
        r"(?:cell|tile|square|point|position)s? (?<what>{TUPLE}(?: {AND} {TUPLE})*) (?:never appears? in the [a-z ]+|(?:is|are) not (?:an?|among the|one of the) [a-z]+(?: [a-z]+)?) \.|
        no [a-z]+ is (?:in|at|on) (?:the )?(?:cell |square |point )?(?<what2>{TUPLE}(?: or {TUPLE})*)",
    ),
    (NoLeadingZero, r"(?:(?<who>{WHO}) )?(?:without(?: any)?|(?:has|have|contains?|with) no|does not (?:have|contain)(?: any)?) leading (?:zeroe?s?|{TEXT}(?: s)?)"),
    (AsLong, "lengths of (?<who>{WHO}) {BE} (?:equal|the same)|(?<named>{WHO}) (?:have|are of) (?:the same|equal) length|(?:with|of|has) the same length as (?<other>{NAME})"),
    (Letters, r"\b(?<what>binary|bit|digit) (?:strings?|matrix|grid|digits|sequence of length)|(?<what2>(?:lower|upper)case) english strings?"),
    (
        NoLonger,
        "length of (?<who>{NAME}) {BE} at most (?:that|the length) of (?<what>{NAME})",
    ),
    (
        Within(Length),
        "(?:lengths?(?: of (?:each of |the |each |strings? )*(?<who>{WHO})| of (?:the|each|this) (?:string|word)| of each of them)?(?: {BE})?(?: of| an? (?:positive |· )?(?:integer|number))? )(?<range>{RANGE})(?: letters| characters)?",
    ),
    (
        Within(Length),
        r"^ (?:the )?(?:lengths?|sizes?|number of (?:letters|characters|symbols)) (?<unnamed>(?:(?:of|in) {WORDS})?)(?:(?<who>{WHO}) )?(?:{LINK})*(?<range>{RANGE})(?: letters| characters| symbols)?|
        ^ (?<unnamed2>{WORDS})(?:contains?|has a length|consists? of|is) (?<range2>{RANGE}) (?:letters|characters|symbols)(?: long)?",
    ),
    (Within(Length), r"of length (?<range>(?:between )?{NUMBER} (?:to|between) {NUMBER})(?: , inclusive)?"),
    (Within(Length), r"(?<own>(?<range>{RANGE})) (?:(?:lower|upper)[- ]?case|english|latin|small|capital)\b"),
    (Within(Length), r"(?<range>{RANGE}) (?:characters|letters|symbols|digits(?: \.| ,))(?: long)?"),
    (Within(Length), r"lengths? of (?:(?:each of |the |strings? )*(?<who>{WHO})|the string|each (?:of them|string)) {BE} (?<range>{VALUE})"),
    (Within(Length), r"(?:strings?|sequences?|words?|letters|them|·|{NAME}) (?:, )?(?:with a |of |with |has |of the )length (?:of |exactly )?(?<range>{VALUE})|length (?<range2>{VALUE}) (?:string|sequence)"),
    (Within(Length), "number of (?:characters|letters) in (?:(?<who>{NAME})|the string)(?: {BE})? (?<range>{RANGE})"),
    (Within(Length), "(?<range>^ {NUMBER} ≤ (?:the )?lengths? of [a-z ]+ ≤ {NUMBER})"),
    (Within(Length), "with (?<range>{VALUE}) characters"),
    (Within(Length), r"(?<range>{NUMBER}|{NAME}) - (?:character|letter|digit)\b"),
    (Tally, "(?:has|contain(?:s|ing)|consist(?:s|ing) of|formed of) (?<what>{SO_MANY}(?: {AND} {SO_MANY})+)"),
    (AtLeast(Length, 1), "non-empty"),
    (
        Within(Count),
        r"(?:(?<who>{WHO}) |(?<each>(?:each|every) (?:row|line|string) ))?(?:contains?|has|have|there (?:is|are)) (?<range>{RANGE}) (?:occurrences? of |characters? |letters? |symbols? )?
        (?<what>(?:{TEXT}|{NAME})(?: {AND} {TEXT})*)(?: ' s| s\b)?(?: (?:in|on) the (?:grid|map|board|input)|(?<together> in total))?",
    ),
    (Within(Count), r"(?:contains|has|there is) (?<range>at least one) (?<what>(?:{NUMBER}|zero)(?: and at least one {NUMBER})?) \."),
    (Within(Count), "number of (?<letter>{COUNTED})(?: in (?:the string|(?<who>{NAME})))?(?: {BE})? (?<range>{RANGE})"),
    (Within(Count), r"(?<range>{RANGE}) of (?:these|the) (?:integers|numbers|values|elements) (?:is|are|equals?)(?: equal to)? (?<what>{NUMBER}) \."),
    (Within(Count), r"(?:characters?|letters?|symbols?) (?<what>{TEXT}) (?:occurs|appears) in (?:the(?: [a-z]+){1,2}|(?<who>{NAME})) (?<range>{RANGE})(?: times)?"),
    (Within(Count), r"(?<some>)(?<not>not all) (?:the )?(?:cells|squares|characters) are (?<gloss>[a-z]+) [.;]|at least one(?<some2>) (?:cell|square) (?<not2>without) (?<gloss2>(?:an? )?[a-z]+) [.;]"),
    (Within(Count), r"(?:·|and) (?:, )?(?:and )?(?<range>{RANGE}) (?:characters? |letters? )?(?<what>(?:{TEXT}|{NAME})(?: ' s| s)?(?: {AND} {TEXT}(?: ' s| s)?)*)"),
    (Within(Count), r"(?<who>{NAME}) (?:is guaranteed to )?contains? (?<some>all|each|both) of (?<what>{TEXT}(?: {AND} {TEXT})+)"),
    (
        Within(Count),
        r"(?:each of |(?:the )?(?:characters?|letters?|symbols?) |^ |· |that |, |and )(?<what>(?:{TEXT}|{NAME})(?: {AND} (?:{TEXT}|{NAME}))*) (?:each )?(?:will )?(?:occurs?|appears?) (?<range>{RANGE})(?: times)?(?: each)?
        (?: (?:in|(?<among>among|in one of the strings)) (?:(?<who>{WHO})|the (?:grid|map|board|input)))?",
    ),
    (Within(Count), r"(?<range>{RANGE}) (?:of (?:the )?)?(?:(?:cell|square|character)s?(?: (?:in|of) (?:(?:the|each) string|(?<who>{NAME})))?|(?<who2>{RUN}|{NAME})) (?:is|are|contains?)(?: equal to)? (?<what>{TEXT})"),
    (
        Within(Count),
        r"(?:(?:there (?:is|are|exists?)|(?:grid|board|map|field|string|^ the [a-z]+) (?:has|contains|stores|holds)) (?<range>{RANGE}) (?<gloss>[a-z]+(?: [a-z]+)?(?: that is(?: already)? [a-z]+)?(?: (?:painted |colou?red )?(?:black|white))?)(?: (?:in|on) (?:the|a)(?: given)? [a-z]+)?|
        (?<range2>{RANGE}) [a-z]+(?: (?:of|in|on) the(?: given)? [a-z]+)? (?:is|are|contains?|has) (?<gloss2>[a-z]+(?: [a-z]+)?)) [.;]",
    ),
    (
        Ends,
        "(?<first>first |initial )?(?:and )?(?<last>last )?(?:character|letter)s? (?:of|in) (?:(?<who>{WHO})|the(?: input)? (?:string|line)) (?:{BE}(?<not> not)?(?: equal to)?|equals(?: to)?) (?<what>{TEXT}(?: and {TEXT}(?: ,)? respectively)?) \\.",
    ),
    (Ends, "(?<first>first) (?:character|letter) of (?:(?<who>{NAME})|the [a-z]+) is (?<what>{TEXT} (?:, )?and the (?<last>last)(?: character| letter)? is {TEXT})"),
    (Cell, "(?<nth>{VALUE}) -th (?:character|letter) of (?<who>{NAME}) {BE} (?<not>not )?(?<what>{TEXT}) \\."),
    (Ends, r"the (?:(?<first>first|top-left)|(?<last>last)) (?:cell|square)(?: of the [a-z]+)? is (?<gloss>(?:an? )?[a-z]+(?: cell| square)?) \."),
    (Ends, "(?:(?<who>{NAME})|the string) (?:is guaranteed to )?(?:(?<first>start|begin)|(?<last>end))s? with (?<what>{TEXT}) \\."),
    (Balanced, "(?:regular|balanced|correct|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)"),
    (Balanced, "(?:parentheses|brackets) (?:in|of) (?<who>{WHO}) {BE} (?:(?:properly|correctly) )?(?:matched|balanced)"),
    (
        Letters,
        "(?:(?:each|every|all)(?: of)?(?: the| its)? (?:characters?|letters?|symbols?)(?: (?:of|in) (?:the |each |every )?(?:strings? |grid |input )?(?<who>{WHO})?)? ?|
        each (?:of them|of which) ){BE}(?: one of)? (?<what>{ALPHABET})",
    ),
    (Letters, "(?<who>{NAME})(?: ,)? consist(?:s|ing) of (?:exactly )?(?<what>{NAME} digits)"),
    (Letters, "(?:exactly )?(?<count>{VALUE}) (?<distinct>{DISTINCT}) (?<what>(?:lower|upper)case(?: english| latin)? letters)"),
    (Letters, "(?:consist(?:s|ing)?(?: only| solely)? (?:of|from)(?: exactly)?|consist(?:s|ing)? only|(?:which|that) are|· string of|composed(?: only)? of|made(?: up)? of|contain(?:s|ing)? only|only (?:contains?|uses?)) (?<what>{ALPHABET})"),
    (Letters, "(?<what>(?:(?:lower|upper)[- ]?case|small|capital)(?: (?:and|or) (?:lower|upper)[- ]?case)?(?: english| latin)? (?:letters|characters)(?: {TEXT}(?: (?:or|{AND}) {TEXT})+)?)"),
    (Letters, "(?:characters|letters) (?:(?<what2>between {TEXT} and {TEXT})|(?:from|in the range|between) (?<what>{TEXT}(?: to {TEXT})?))"),
    (Letters, r"contains? (?:characters from )?(?<what>(?:{TEXT}|{NUMBER}|{TUPLE})(?: {AND} (?:{TEXT}|{NUMBER}))*) only \."),
    (Letters, "(?:does not contain any|contains no)(?: other)? (?:characters|symbols|letters) (?:other than|besides|except|than) (?<what>{ALPHABET})"),
    (Letters, "^ only (?<what>{ALPHABET}) (?:(?:can|may) (?:appear|occur)|are allowed)(?: in (?:(?<who>{NAME})|the [a-z]+))?"),
    (Letters, "(?:contains?|has) (?:exactly )?(?<what>{NAME} digits)|(?<count>{VALUE}) (?:characters|symbols) (?:, )?(?:each )?(?:\\( )?(?<what2>(?:{TEXT}|{NUMBER}) or (?:{TEXT}|{NUMBER}))"),
    (Letters, "(?:are|is) in (?<what>(?:lower|upper) ?case)"),
    (Letters, "(?:consist(?:s|ing)(?: only)? of (?:only )?the )?{VALUE} characters (?<what>(?:{TEXT}|{NUMBER})(?: (?:, or|or|{AND}) (?:{TEXT}|{NUMBER}))+)"),
    (Letters, "(?:string|sequence) of (?<what>(?:{NAME} )?(?:digits|zeroe?s and ones))"),
    (Letters, "consist(?:s|ing) of [^.(]*?(?<what>digits|brackets|parentheses) (?:\\.|$)"),
    (Within(Length), "(?:consist(?:s|ing) of|contain(?:s|ing)) (?:(?<range>{RANGE})|exactly (?<range2>{VALUE})) ·"),
    (Numbered, "{VERTEX} (?:are )?(?:numbered|labell?ed) (?:with |by )?(?:integers |numbers )?(?:from )?(?<what>{RUN}|{NUMBER} (?:to|through) {VALUE})"),
    (Graph(&[Bipartite]), r"bipartite"),
    (
        Graph(&[Special]),
        r"(?<own>binary|ternary)(?: [a-z]+)? trees?\b|cact(?:us|i)\b|caterpillar (?:tree|graph)|(?:planar|regular|tournament|functional|(?:strongly |bi)connected)(?: [a-z]+)? graph",
    ),
    (Graph(&[Tree]), r"(?:set of edges |edge list )?(?:indeed )?(?:forms?|is|are|describes?|make|represents?|encodes?|defines?|constructs?|specifies)(?: indeed)? (?:an?|some) (?:[\w·]+ ){0,3}tree\b|forms? tree|graphs are trees|(?:of|in) (?:the|a) tree|tree edges?|an? (?:[\w·]+ ){0,2}tree\b"),
    (
        Graph(&[Tree]),
        r"(?:each|every|any) (?:pair of|two) \w+ (?:{BE}) connected by (?:exactly one|a unique) (?:simple )?path|
        (?:exactly one|a unique) (?:simple )?(?:path|route|way) between (?:any|every|each) (?:pair of|two) \w+",
    ),
    (Graph(&[Acyclic]), r"acyclic|\bdag\b|(?:is|forms?) a forest|{LACKS} (?:directed )?cycles(?: or (?:self[- ]?)?loops)?"),
    (Graph(&[NoLoops, NoRepeats]), r"\b(?<own>simple)(?: \.| and| ,| (?:connected|undirected|directed|weighted|graph))|is simple"),
    (
        Graph(&[NoLoops, NoRepeats]),
        "{LACKS} (?:
        (?:self[- ]?)?loops (?:and|or|nor|,)(?: no)? (?:multi\\w*|parallel|double|duplicate|repeated)[- ]?(?:edges)?|
        (?:multi\\w*|parallel|double|duplicate|repeated)[- ]?(?:edges)? (?:and|or|nor|,)(?: no)? (?:self[- ]?)?loops)(?: between the same (?:pair of )?[a-z]+)?",
    ),
    (
        Graph(&[NoLoops]),
        "{LACKS} (?:self[- ]?)?loops?|no {EDGE} from (?:a|the|any) {VERTEX} to itself|{EDGE} (?:(?:always )?connects|(?:\\w+ ){1,3}between) two (?:different|distinct) {VERTEX}|
        no {EDGE} connect(?:s|ing) an? {VERTEX} (?:to|with) itself",
    ),
    (
        Graph(&[NoRepeats]),
        "{LACKS} (?:multi\\w*|parallel|double|duplicate|repeated)[- ]?{EDGE}(?: between the same pair of \\w+)?|
        (?:exists )?at most one (?:direct )?\\w+ (?:between|connecting) (?:any |each |every |a |the same |two |pair |of )+\\w+|
        (?:for|between) (?:any|each|every) (?:pair of|two) (?:different |distinct )?\\w+(?: {TUPLE})?(?: ,)? there (?:is|exists) at most one \\w+(?: (?:between|connecting) (?:them|{NAME} and {NAME}))?|
        unordered pairs(?: {TUPLE})? {BE} {DISTINCT}|each unordered pair(?: {TUPLE})? (?:appears|occurs) at most once|
        each {EDGE} (?:appears|occurs|is given|is listed) at most once|there (?:is|are) at most one {EDGE} from {NAME} to {NAME}|
        no two (?:different )?[a-z]+ connect (?:the )?same (?:pair of|two) \\w+|no {EDGE} (?:appears|occurs|is given|is listed) (?:twice|more than once)|(?:all )?(?:the )?{EDGE} are {DISTINCT}|
        (?:each|every|any) (?:pair of|two) [a-z]+ (?:is|are) connected (?:by|with) at most one [a-z]+|
        no (?:two|pairs? of) [a-z]+ (?:that )?(?:is|are) (?:directly )?connected (?:by|with) more than one [a-z]+|
        no two [a-z]+ (?:connect(?:ing)?|share|have) the same (?:pair of [a-z]+|endpoints)|each unordered pair {TUPLE} (?:appears|occurs)[a-z ]* at most once|no pair(?: of [a-z]+)? (?:appears|occurs) (?:twice|more than once)(?: in th[a-z]+ [a-z]+)?",
    ),
    (
        Reaches,
        "(?:(?:possible to|can) (?:travel|get|go|move)|(?:there is|exists) (?:a|at least one) (?:route|path|way)) from (?:the )?{VERTEX} (?<start>{VALUE})
         to (?:(?:the )?{VERTEX} (?<what>{VALUE})|(?:any|every|all) (?:other )?{VERTEX})|
        (?:{VERTEX} (?<what2>{VALUE})|(?:every|each|all|any) (?:other )?{VERTEX}) (?:{BE} reachable|can be reached) from (?:the )?{VERTEX} (?<start2>{VALUE})",
    ),
    (Reaches, "(?:possible to|can) reach (?:the )?(?:{VERTEX} (?<what>{VALUE})|(?:any|every|all) (?:other )?{VERTEX}) from (?:the )?{VERTEX} (?<start>{VALUE})"),
    (
        Reaches,
        r"(?:possible to (?:travel|get|go)|there is (?:always )?(?:a|at least one) (?:route|path|way)) from (?:the )?(?<start>[^ \x{e000}-\x{f8ff}]+)
         to (?:(?:any|every|all) (?:other )?{VERTEX}|(?:the )?(?<what>[^ \x{e000}-\x{f8ff}]+)) \.",
    ),
    (
        Graph(&[Connected]),
        r"(?:(?:graphs?|network|labyrinth|country|map)(?: (?:described )?(?:in|of|on) (?:each|the) [a-z ]+?)?|{NAME}) {BE} connected(?: \.| and| ,| $)|and connected|\bconnected (?:, )?(?:(?:simple|undirected|weighted|and) )*graph|\bconnected ·|· connected\b",
    ),
    (
        Graph(&[Mutual]),
        r"(?:possible to|(?:(?:one|you|we) )?can|able to) (?:travel|get|go|move|reach|walk|drive) (?:between (?:any|every|all) (?:two|pairs? of) \w+|
        from (?:any|every|each) \w+ to (?:any|every|each)(?: other)?(?: \w+)?|(?:any|every|each) (?:other )?\w+ from (?:any|every|each)(?: other)?(?: \w+)?)(?: (?:using|by|via|along|through)[a-z ]*)?|
        from (?:any|every) \w+(?: ,)? (?:(?:you|one) can|it is possible to) (?:go|get|travel|reach) (?:to )?(?:any|every) other[a-z ]*(?:, (?:moving|using)[a-z ]*)?|
        for (?:any|every|each) (?:two|pair of) \w+(?: {NAME} and {NAME})?(?: ,)? there (?:is|exists) a (?:path|route)(?: from {NAME} to {NAME}| (?:between|connecting) them[a-z ]*)|
        (?:any|every|each) (?:two|pair of) \w+ can be reached from each other[a-z ]*|(?:any|every|each) (?:two|pair of) \w+ (?:is|are) connected (?:directly or indirectly|by (?:a|some|at least one) (?:path|route))|
        (?:any|every|each) \w+ (?:is reachable|can be reached) from (?:any|every|each)(?: other)?[a-z ]*|
        there (?:is|exists) a (?:route|path) between (?:any|every|each) (?:two|pair of) \w+",
    ),
    (
        Permutation,
        "(?:permutation|rearrangement)s?(?: (?<who>{NAME}))? of (?:the |all )?(?:integers |numbers |string )?(?<what>{RUN}|{TUPLE}|(?:from )?{VALUE} (?<to>to|through) {VALUE})|
        permutations?(?: {WHO})? of (?:length |size )?{VALUE}(?: integers| numbers| elements)?",
    ),
    (
        Permutation,
        "contains (?:each|every) (?:number|integer|value|element) (?:from|between) (?<what>{RUN}|{VALUE} (?<to>to|and) {VALUE}) exactly once",
    ),
    (Permutation, r"(?:(?:is|are|forms?|contains) (?:an?|the)|[—:-](?: an?| the)?) (?:given |initial |(?:elements|contents) of (?:the )?)?permutation(?: {NAME}| of the [a-z ]+)? (?:\.|,|itself|(?:on|at|after|before) |$)"),
    (Permutation, r"(?<who>{WHO}) are permutations (?:\.|$)"),
    (Differ, "(?:integers|numbers|values) (?:in|of|on) (?:each|every|a|one) (?:pair|query) {BE} {DISTINCT}"),
    (Differ, "(?:two|three|pair of) {DISTINCT} (?:integers|numbers)"),
    (Distinct, "(?:(?<letters>characters|letters) (?:in|of) )?(?<who>{WHO})(?: ' s| - ?s| s)? {BE} (?:an? )?{DISTINCT}(?: from each other)?"),
    (Distinct, "(?:elements|values) of (?:the )?(?:sequence|array) (?<who>{NAME}) {BE} {DISTINCT}"),
    (
        DistinctTuples,
        "(?:points?|pairs?|coordinates|cells|segments|ranges|positions|(?<whole>triples|triplets|queries|conditions|operations))(?: {TUPLE})?(?: in (?:the|all) \\w+)? {BE} {DISTINCT}|
        {VALUE} {DISTINCT} (?:points|cells|pairs)|no (?:range|segment|point|pair) (?:appears|occurs|is (?:given|listed)) (?:twice|more than once)(?: in the input)?|
        (?:positions|coordinates|locations) of (?:all )?(?:the )?[a-z]+ {BE} {DISTINCT}|no two \\w+ (?:are at|have|share) the same (?:initial )?(?:points?|positions?|coordinates)|
        (?:all )?(?:the )?points have {DISTINCT} coordinates|each (?:tuple|pair|request|cell|point)(?: {TUPLE})? (?:is unique|(?:is (?:present|given|specified|listed)|appears|occurs)(?: in(?: the)? input)? at most once)|
        (?:there are )?no two (?:same|identical|equal) \\w+(?: listed)?|
        no two (?:given )?(?:points|cells) (?:coincide|are (?:the same|equal)|have the same coordinates)|
        (?:all |the )(?:[a-z]+ ){1,3}?(?:(?:are|lie|stand|will be)(?: located| placed| situated)? (?:in|at|on)|have) {DISTINCT} (?:cells|points|positions|coordinates|locations)|
        no two [a-z]+ (?:(?:are|lie|(?:may |can )?stand|will be)(?: located| placed| situated)? (?:in|at|on)|occupy) the same (?:cell|square|point|position|coordinates?|location|spot)|
        each [a-z']+ (?:location|position) is unique",
    ),
    (Distinct, r"(?:(?:integers|numbers?|values?|elements|strings|words|(?<letters>characters|letters|symbols)|names|they)(?: (?:in|of) (?:a|the|one|this|each)(?: given| single)? (?:test case|\w+)| (?:in|of) {NAME})?) {BE} {DISTINCT}(?: \( distinct \))?"),
    (Distinct, r"no two (?:[a-z]+ ){1,2}(?:ha(?:s|ve)|share) (?:the same|equal) (?<who>{NAME})(?: (?:- )?(?:value|coordinate)s?)? \."),
    (Distinct, "no two (?:names|strings|words|numbers|values|elements) (?:coincide|are (?:equal|the same))"),
    (Distinct, r"all (?:[a-z']+ ){0,2}(?:borders|endpoints|ends) {BE} {DISTINCT}"),
    (
        DistinctNouns,
        r"^ (?:all |the )*(?<noun>[a-z]+s|[a-z]+(?: values)?)(?: of (?:all |the |given )*(?:\S+ )?[a-z]+)? {BE} {DISTINCT}(?: \.| $)|
        no two (?:[a-z]+ ){1,2}(?:ha(?:s|ve)|share) (?:the same|equal) (?<noun2>[a-z]+) \.",
    ),
    (DistinctTuples, r"^ (?:all |the |these |given )*(?<whole>(?:[a-z]+ ){0,2}[a-z]+s) {BE} {DISTINCT} \."),
    (Distinct, "(?:(?<count>{NAME}|{NUMBER}) )?(?<own>{DISTINCT}) (?:{ADJECTIVE} |prime )*(?:integers|numbers|strings|words|values)"),
    (Ascending, "{LISTED_IN} non-?(?:decreasing|descending) order|{BE} (?:sorted(?: \\.| from small to large)|non-?decreasing)"),
    (Descending, "{LISTED_IN} non-?(?:increasing|ascending) order|{BE} non-?increasing"),
    (Increasing, "{LISTED_IN} (?:strictly )?increasing order(?: of (?<named>{NAME}))?|{BE} strictly increasing"),
    (Decreasing, "{LISTED_IN} (?:strictly )?decreasing order(?: of (?<named>{NAME}))?|{BE} strictly decreasing"),
    (Ascending, "(?<letters>characters|letters) (?:in|of) (?<who>{NAME}) {BE} (?:arranged |sorted )?in (?:alphabetical|ascending) order"),
    (Ascending, "{LISTED_IN} ascending order"),
    (Symmetric, r"(?:matrix|grid|table|{NAME}) {BE} symmetric(?: \.|$)|symmetric matrix"),
    (NotZero, r"(?<who>{WHO}) {BE} non-?zero|non-?zero (?:integers?|numbers?)|none of them (?:is|are)(?: equal to)? (?<zero>{NUMBER}|zero)"),
    (Remainder(0), r"{MEASURED} {BE} (?:an )?even(?: integers?| numbers?)?|even (?:integer|number)s? (?<named>{NAME}|{RUN})"),
    (Remainder(1), r"{MEASURED} {BE} (?:an )?odd(?: integers?| numbers?)?|odd (?:integer|number)s? (?<named>{NAME}|{RUN})"),
    (Remainder(0), r"(?:contains|has|stores|holds) an even number of (?:(?<letter>{COUNTED})|(?<gloss>[a-z]+) \.)"),
    (Multiple, "(?<not2>none of (?:the )?(?:numbers |integers )?)?{MEASURED} {BE} (?<not>not )?(?:a multiple of|multiples of|divisible by) (?<what>{VALUE})"),
    (Multiple, r"(?:^|[,(]|and) (?<what>{VALUE}) (?:divides|{BE} a divisor of) (?<who>{WHO}|{NUMBER})"),
    (Coprime, "(?<who>{WHO}) {BE} (?:co-?prime|relatively prime)"),
    (Prime, r"(?<who>{WHO}) {BE} (?:a )?primes?(?: numbers?)?|· primes?\b|prime (?:numbers? |integers? )?(?<named>{NAME}|{RUN})"),
    (
        Real,
        r"(?:^ (?<everyone>all (?:the )?(?:real|decimal) numbers)[a-z ]*? )?(?:(?:given|specified|written) (?:to|with) )?(?:at most |exactly |up to |between {VALUE} and )?(?<what>{VALUE})
         (?:(?:decimal )?(?:digits?|places?) after (?:the )?(?:decimal(?: point)?|point)|decimal (?:places?|digits?)|fractional digits|decimals)",
    ),
    (Real, "(?:real|decimal) numbers?"),
    (Nothing, "exactly {VALUE} (?:{ADJECTIVE} )*(?:integers?|numbers?|lines?)|(?:number|amount) of (?:different|distinct)|(?:[—–:-]|denoting|and also) (?:the )?(?:number|amount|count) of \\w+ (?:equal|less|greater|at|not|that|which|with)[^.(,]*"),
    (Nothing, "(?:may|can|might) be (?:greater|larger|less|smaller) than {NAME}"),
    (Among, "(?:(?:^ the [a-z]+ of each [a-z]+|(?:each|every one) of (?:which|them)|which|^ all [a-z]+s|^ each [a-z]+) (?:{BE}|equals)|{NAME} (?:integers|numbers)(?: , each)?) (?:either )?(?<what>{NUMBER}(?: , {NUMBER})*(?: ,)? or {NUMBER})"),
    (Within(Value), r"all (?:input )?values (?:in (?:the )?input )?are integers (?<range>{RANGE})(?<everyone>)"),
    (Within(Value), "(?<range>^ {NUMBER} ≤ (?<magnitude>(?:the )?absolute values? of )?(?<unnamed>[a-z ]+) ≤ {NUMBER})"),
    (Within(Value), r"(?<who>{WHO}) (?:{BE} (?:an? )?(?:(?<some>positive )|(?<natural>non-negative ))?(?:integers? |numbers? )?(?:and )?)?(?<range>{RANGE})(?<magnitude> in absolute value)?"),
    (
        Within(Value),
        r"(?:^ (?:the )?|their |whose )(?<magnitude>absolute values?) (?<unnamed>(?:of {WORDS})?)(?:{BE} )?(?<range>{RANGE})|
        ^ (?<unnamed2>{WORDS})(?:{WHO} )?ha(?:s|ve) (?:an )?(?<magnitude2>absolute values?) (?:of |that )?(?<range2>{RANGE})",
    ),
    (Within(Value), r"^ (?<unnamed>{WORDS})(?:{LINK})*(?<range>{RANGE})(?<magnitude> in absolute value)? (?:\.|$)"),
    (Within(Value), r"(?:(?<some2>positive )|(?<natural2>non-negative ))?(?<unnamed>integers?|numbers?|·) (?:{WHO} )?(?:{LINK})*(?<range>{RANGE})(?<magnitude> in absolute value)?"),
    (Within(Value), r"(?:^|,) (?<who>{NUMBER})(?: ,)? (?:{OVER_TESTS} )?(?:{BE} )?(?<range>{RANGE})"),
    (Among, "(?<who>{WHO}) {BE} (?:either |one of |equal to )?(?<what>(?:{TEXT}|{NUMBER}|{RUN})(?: (?:, or|, and|or|and|,) (?:{TEXT}|{NUMBER}|{RUN}))+)"),
    (Among, r"-th of these (?:integers|numbers) is (?<what>{NUMBER}) if [^.]* or (?<also>{NUMBER}) (?:if [^.]*|otherwise )\."),
    (Among, "(?<who>{WHO}) {BE} (?:either |one of )?(?<what>{ALPHABET})(?: \\.| $)"),
    (Cell, "(?:^|and) (?<who>{WHO}) {BE} (?<not>not )?(?<what>{TEXT}) (?:\\.|and|$|·|for (?:each|every|all))"),
    (AtLeast(Value, 0), "non-negative (?:integers?|numbers?)"),
    (AtLeast(Value, 1), "positive (?:integers?|numbers?)"),
    (Vertices, "{VERTEX} (?<who>{NAME}(?: and {NAME})?)"),
    (Text, r"(?<who>{WHO}) {BE} (?:an? )?(?:· )*strings?"),
];
