//! Words that tell what an English sentence is about.

use crate::statement::phrases::Cue;

pub(super) const CUES: &[(Cue, &str)] = &[
    (
        Cue::Break,
        "(?: ,| ;| and| then)+ (?<next>(?:the )?(?:(?:second|third) (?:line|one)|(?:next|following|last) (?:{VALUE} )?(?:lines?|one)) |each of the (?:next|following) {VALUE} lines )|
         (?<then>(?:followed by|finally) (?:{VALUE} lines|a line) )",
    ),
    (Cue::Declares, r"\b(?:lines?|rows?|follow\w*|consists?|contain\w*|given|comes?|there (?:is|are)|(?:begin|start)s? with|(?:described|characterized|represented|denoted) (?:by|with|as)|has|have|case is (?:{VALUE}|an?))\b|^ (?:input |first , |then (?:, )?(?:go |comes? )?)?(?:{VALUE}|an?|the only) (?:{ADJECTIVE} )*(?:integer|number|string)"),
    (
        Cue::Remarks,
        r"^ (?:it is|note|also|if|you (?:can|may)|additional|the (?:sum|total)|all|here|in other|for example|let|please)\b|
        ^ (?:each (?:test|testcase|query)|(?:each|every|the {NAME} -th) (?:[a-z]+ )?description|the input|input|the description of [^.]*?) (?:case )?(?:contains|consists of) (?:of )?(?:multiple|several|{VALUE} lines(?: of input)?(?: \.| :))|
        ^ (?:the )?(?:strings? )?{NAME} (?:contains|consists)|^ (?:the|both|all) (?:strings?|patterns|words)\b[a-z ]* consists? of|\b(?:empty|blank) (?:line|string before)|^ each of these {VALUE} lines means|
        ^ the {NAME} -th (?:integer|number|character|element) (?:in|on|of) the {NAME} -th (?:line|row) (?:is|denotes|contains)",
    ),
    (
        Cue::Lines,
        r"(?:next|f?ollowing|then|subsequent|remaining|last|there are|follows?|followed by|(?:each|-th) of(?: the)?|comes?|after (?:that|this) ,|finally(?: ,)?|:|^)
         (?<n>{VALUE}) (?:more |other |subsequent |following |next |input )?(?:lines?|rows?|(?:binary )?strings (?:follow|of length)|strings? , each|(?:queries|operations|edges) follow)\b|
         (?<m>{NAME}|{NUMBER}) (?:lines|rows)\b|(?:each|-th) of the (?:following|next) lines|(?<pair>second and third|third and fourth) lines",
    ),
    (Cue::Line, r"\b(?:first|second|third|fourth|fifth|next|following|last|final|only|single|one|a) (?:input )?line\b|(?:test ?case|input) (?:consists|contains|is {VALUE})"),
    (Cue::EachLine, r"\beach (?:of (?:them|these|those|which)|(?:such )?line|row|query|one)|-th (?:of (?:them|these|those|which)|(?:such )?line|row)"),
    (
        Cue::Item,
        r"(?:(?<n>{VALUE}) )?(?:{ADJECTIVE} )*(?:(?:(?<pairs>pairs?)|(?<triples>triplets?|triples?)) of (?:{ADJECTIVE} )*)?\b(?:
        (?<many>integers|numbers|values|elements|endpoints|indices|parameters|reals)|(?<one>integer|number|value|real)|(?<row>permutation|array)|
        (?<text>strings?|words?|(?:bracket|binary) sequence)|(?<letters>characters?|letters?|symbols?|digits|bits))\b|
        (?:at (?:most|least)|(?:more|less) than|up to|from {VALUE} to) {VALUE}|(?:length|size) (?:of |exactly )?(?<length>{NAME}|{NUMBER})|
        (?<aside>, (?:the|each|all|giving|its|their|elements|as)\b)|(?<tail>[—–:;]| - |(?:size|length|element)s? of (?:the )?(?:array|permutation|sequence)|\b(?:where|denot|represent|mean|describ|indicat|correspond|specif|which|such that|if|consisting of (?:only|the|lower|upper))\w*)|
        (?<chain>{CHAIN})|(?<tuple>{TUPLE})|(?<name>{NAME}|{RUN})(?<nth> -th)?",
    ),
    (Cue::Joins, r"(?:followed by|continues with|\bthen|, and|\b(?<bare>and)) (?:a space and )?(?<one>an? (?:single )?)?$"),
    (Cue::FirstLine, r"\bfirst (?:line|of these)"),
    (Cue::SameFormat, r"\b(?:in|of|ha(?:s|ve)) (?:the same|an? similar|the similar) (?:format|form|way|fashion|manner)\b"),
    (Cue::Format, "{FORMAT}"),
    (Cue::Several, r"\b(?:of each|for each)\b"),
    (Cue::Tests, "(?:number|amount) of (?:input |test )?{TESTS}|{NAME} (?:test ?-?cases|tests)"),
    (Cue::ManyTests, r"(?:contains?|consists? of|has|there are) (?:several|multiple|many|a number of) (?:[a-z]+ )?{TESTS}"),
    (Cue::AllTests, r"\ball (?:\S+ ){0,3}{TESTS}|(?:over|across) (?:the )?(?:{NAME} )?{TESTS}|(?:single|one|per) (?:input |test )?file|(?:single|one|each) input (?:,|does|is)|\b(?:in|on) the (?:whole |entire )?input|overall {TESTS}|throughout the (?:test|input)"),
    (Cue::EndlessTests, r"end of (?:the )?(?:file|input)|\beof\b|terminated by|ends with a line"),
    (Cue::EachTest, r"\b(?:first|only|single) line of (?:each|every|the|a) (?:query|test|set|case|scenario)\b"),
    (
        Cue::QueryKind,
        "(?:(?:in|for) )?(?:(?:an?|the|each|every|all) )?{OF_KIND}|(?:if|when|satisfying) (?<kind3>{CHAIN})",
    ),
    (
        Cue::OpensKind,
        r"^ (?:[a-z]+ , |and )?(?:if|when|for) ({CHAIN}) |^ (?:if|when) (?:the )?(?:\w+ ){0,3}(?:type|integer|number|character|operator|{NAME})(?: (?:of|in) (?:the )?\w+)? (?:is|equals)(?: equal to)? ({NUMBER}|{TEXT}) |
        ^ (?<other>otherwise) (?:[a-z,]+ )*?(?:followed by|contains) |^ (?:if|for|in) (?:[a-z]+ ){0,4}?(?:type ({NUMBER})|(first|second|third|fourth) type) [a-z, ]*(?:followed by|contains) |
        \b(?:in the (?:format|form)|(?:comes|(?:starts|begins) with) (?:the |an? )?(?:symbol|character|letter|word|integer|number))(?: :)? ({TEXT}|{NUMBER}|[-+?!]) ",
    ),
    (Cue::ContinuesKind, r"^ (?:then|in this case) (?:, )?(?:it is followed by |the line contains |there are )?{VALUE} (?:more )?(?:integer|number)"),
    (Cue::EndsKind, r"[—.;]|: [a-z]|\b(?:where|which|in this case|you|denot|mean|describ|represent|indicat)"),
    (Cue::Length, r"\blengths?\b|\bnumber of (?:characters|letters|digits)"),
    (
        Cue::Subtask,
        r"{NUMBER} % of (?:the |all )?(?:test|data|points|score)|worth {NUMBER} points|^ [{ ]*(?:group {NUMBER}|for subcases|{NUMBER} &|(?:for )?{NUMBER} points :|in subtasks?)|: {NUMBER} points?\b|points (?:will be|are) awarded|partial (?:score|credit|points)|^ (?:subtask|(?:in|for) hacks|\( {NUMBER} points)",
    ),
    (Cue::Means, r"^{CHAIN} (?:, )?(?:mean|denot|indicat|represent|correspond|stand|(?:if|for|when|then|otherwise)\b|[—:])"),
    (Cue::ListGoesOn, r"^{CHAIN} (?:,|and|or) (?:{NAME}|{TUPLE}) (?:[.,()]|$)"),
    (Cue::Restates, r"(?:in other words|that is ,|i \. e \.).*"),
    (
        Cue::PlainNumber,
        r"{NUMBER} (?:\) )?(?:-? ?(?:th|st|nd|rd|based|indexed)\b|(?:{ADJECTIVE} )*(?:integer|number|line|row|column|string|character|letter|digit|value|type|kind|word)|
        (?:, )?(?:mean|denot|represent|indicat|correspond|stand|(?:if|for|otherwise|then)\b|[—:·]))|
        \b(?:numbered|indexed|labell?ed|starting|you|print|output)\b[^.(]*|\b(?:{VERTEX}|type|line|row|column|position|root|index) {NUMBER}|{FORMAT}|^ {NUMBER} {NAME}",
    ),
    (Cue::Supposes, r"\b(?:if|when|whether|unless|otherwise|or|such that|let|exists?|there is|at least|exactly|for some|not|no)\b|⇒"),
    (Cue::Hypothesis, r"^ (?:if|otherwise)\b|{NUMBER} (?:, )?if\b|\b(?:exists?|can become)\b"),
    (Cue::Verb, r"^ (?:is|are|consists?|contains?|has|have)\b"),
    (
        Cue::Alarm,
        r"[<≤>≥=≠∈\\⊕]|{CHAIN}|\b(?:guarante\w+|assume|always|prime|even|odd|divisible|multiple of|power of {VALUE}|exceeds?|coprime|
        at (?:least|most) {NUMBER}|(?:which|and) (?:is equal to|equals)|constraint|random\w*|encrypted|encoded)\b|first {VALUE} (?:·|letters)",
    ),
    (
        Cue::Caution,
        r"\b(?:distinct|different|unique\w*|sorted|(?:in|de)creasing|(?:a|de)scending|exactly|at (?:least|most)|no|none|never|
        connected(?: \.| graph)|reach\w*|exists?|valid|correct|convex|(?:does|will|is|are) not|cannot|must|same|twice|once|balanced|regular|
        palindrom\w+|binary (?:number|notation|representation)|leading|symmetric|(?:counter-?)?clockwise|permutation (?:{NAME} )?of|(?:each|every) column|in some order|except|excluding|other than)\b|set {TUPLE}",
    ),
    (
        Cue::Gloss,
        r"(?:[—–:,(-]|denoting|indicating|representing|giving|and|is|are) the (?:(?:total|initial|final|maximum|minimum|required) )?(?:number|amount|count) of(?: (?:[a-z'-]+|{NAME}|{NUMBER}))+",
    ),
    (Cue::Limit, "{RANGE}"),
    (
        Cue::LeadIn,
        r"^(?: (?:it is guaranteed that|you (?:can|may) (?:also )?assume(?: that)?|(?:please )?note(?: that| :| ,)+|(?:the )?additional constraints?(?: o[nf](?: the)? input)? :|
        (?:also|additionally|besides|moreover|further(?:more)?|in addition|here)(?: ,)?|we (?:always )?have|it holds that|(?:in|for) (?:each|every) test ?case(?: ,)?))+",
    ),
    (
        Cue::NextClause,
        r" (?:;|(?:, )?(?:and|but)(?: that)?) (?<next>(?:it is (?:not )?guaranteed|all (?:the|of|[a-z]+s)|no|there (?:is|are|exists?)|their|its|exactly one of) )",
    ),
    (Cue::Derived, r"\b(?:sums?|total|answers?|results?|products?|differences?|between|number of|amount of|if|when|such|that|which|where|is|are|ha(?:s|ve)|and|or|on|not|some|other|first|last)\b"),
    (Cue::Generic, r"\b(?:(?<coordinates>coordinates?)|they|them|(?:all|each|every|both|the|these|given|input) (?:numbers?|integers?|values?))\b"),
    (Cue::Universal, r"\b(?:all|each|every|both|coordinates|strings|words|lines)\b"),
    (
        Cue::Explains,
        r"\b(?:denot\w+|mean\w*|represent\w*|descri\w+|indicat\w+|correspond\w*|numbered|follows?|following|should|you (?:have|need) to|stands for|refers|
        indexed|shows|specifies|gives|formats?|lines?|{TESTS}|in this case|print|output|(?:is|are) the|(?:is|are) given|otherwise|respectively|-th)\b|^ if {CHAIN} .*\b(?:you|then)\b|
        ^ if (?:it is|the character is) {TEXT} ,|^ if (?:the )?{NAME} -th [a-z ]*(?:{NAME} -th [a-z ]*)?(?:{TEXT}|{NUMBER})|^ (?:{TEXT}|{NUMBER}|{NAME}) (?:{NAME} )*(?:\( [^()]* \) )?[—:]|\b(?:is|has|of) one of \w+ (?:types|kinds)|
        ^ the (?:character|letter|symbol) {TEXT} is an? |^ the {NAME} -th (?:character|letter) (?:of (?:the [a-z]+|{NAME}) )?is {TEXT} if|
        \b(?:may|can) (?:be (?:equal|repeated|the same|negative)|overlap|intersect|coincide|repeat|start with)",
    ),
    (
        Cue::Filler,
        r"\b(?:is|are|an?|the|and|of|each|every|all|any|both|for|in|it|its|that|this|these|they|also|given|input|with|where|whose|which|
        guaranteed|you|can|may|assumed?|note|additional|constraints?|on|holds?|satisf\w+|such|integers?|numbers?|values?|elements?|strings?|
        characters?|letters?|graph|undirected|directed|{EDGE}|forms?|words|other|similarly|additionally|addition|however|moreover|here|then|described|both|input's|
        inclusive|has|have|there|be|will|to|case|test|query|queries|pairs?|sequence|array|only|grid|always|inputs|single|triples|contains?|consists?|data|following|pairwise|one-way|two-way|(?:uni|bi)directional|{VERTEX}|positive|respectively)\b|^ or \.|i \. e \.|{NAME}|{RUN}|{TUPLE}|exactly ·|[,.():;—⇒{}-]",
    ),
    (Cue::ExplainsBound, r"^ {CHAIN} (?:, )?(?:where \S+ (?:is|denotes)|[—–-]) the (?:number|size|length|\S+ -th|ith)\b"),
    (Cue::Promises, r"{GUARANTEED}|you (?:can|may) (?:\w+ )?assume\b|it is assumed that|^ for (?:the|all) (?:given )?(?:inputs?|tests) ,|^ (?:the )?additional constraints?(?: o[nf](?: the)? input)? :|
        (?:tests|test ?cases|inputs?|data) (?:is|are|will be) (?:\w+ )?(?:such|so) that"),
    (
        Cue::PromisesAnswer,
        r"{GUARANTEED}|you (?:can|may) assume|(?:tests|test ?cases|inputs?|data) (?:is|are|will be) (?:\w+ )?(?:such|so) that|\b(?:the|an?) (?:answer|result|solution)s? (?:(?:is|are|will|be|always) )*(?:{RANGE}|fits?\b)|\balways (?:exists?|possible)",
    ),
    (
        Cue::Follows,
        r"(?:can|could) be (?:proved|proven|shown)|\bcan (?:prove|show)|\bproof\b|under (?:the |these )?(?:given |problem's )?(?:constraints|restrictions)|no(?:t guaranteed| guarantee)|guaranteed to (?:win|lose|be the winner)|^ (?:if|determine|check)\b",
    ),
    (Cue::Introduces, r"^ (?:you(?: are|'re| will be) given|given|there (?:is|are)|(?:we|you) have|consider)\b|\b(?:is|are) given|\b(?:has|found|got|received) an? "),
    (Cue::Property, r"{VALUE} (?:pairwise )?distinct\b|given {NAME} different\b|\b(?:permutation|exactly once|tree|connected (?:\w+ )*graph|simple (?:\w+ )*graph|acyclic|convex|sorted|(?:regular|balanced|correct) (?:bracket|parenthes)\w*)\b"),
    (
        Cue::Task,
        r"\b(?:want|need|ask|find|determine|calculate|comput|count|wonder|tr[yi]|decid|maximi|minimi)\w*|\b(?:number|amount) of|\b(?:how|whether|task|goal|should|must|ha(?:s|ve) to|would|if|make|turn|(?<modal>can))\b",
    ),
    (
        Cue::Restricts,
        r"(?<who>{WHO}) {BE} (?:{DISTINCT}|sorted|a permutation)|exactly (?<count>{NAME}|{NUMBER})",
    ),
    (
        Cue::AllDiffer,
        r"(?:^| ,| and| that| also| there are| e \.) (?:(?:all|the) (?:[a-z']+ ){1,6}(?:are|have) (?:[a-z]+ )?{DISTINCT}|no two (?:[a-z]+ ){1,7}(?:same|equal)|
        (?:each|every) (?:[a-z]+ ){0,2}has an? {DISTINCT})\b",
    ),
    (
        Cue::Asserts,
        r"at least one|\bno (?:two|three)\b|(?:does not|never) (?:intersect|overlap|cross|touch)|
        \b(?:each|every|all) [a-z -]+ (?:is|are) (?:an? )?(?:integers? \.|(?:even|odd|primes?|parallel|divisible|multiples?|powers?)\b)",
    ),
    (Cue::Defines, r"\b(?:call(?:ed)?|defined?|say|said|for example|such that|so that|each (?:turn|move|step|operation)|choos\w+|select\w*|(?<modal>will|may))\b"),
    (Cue::Clause, r"\b(?:(?:such|so) that|which|where|but|or not)\b"),
    (Cue::NextGloss, r" (?:;|\.|and|or|otherwise|while|whereas) "),
    (Cue::Denies, r"\b(?:no|not|cannot|never|only|at most|exactly)\b"),
    (Cue::Counted, r"(?:number|amount)s? of (?<nouns>[a-z, -]+)"),
    (Cue::Alias, r"{VERTEX} (?<vertex>{VALUE}) is (?:the )?(?<word>\S+)|(?<word2>\S+) (?:is|has|\()(?: located)?(?: in| at)?(?: the)? (?:{VERTEX} |number )+(?<vertex2>{VALUE})"),
    (Cue::HeadsKind, r"^ (?:(?:type|query|operation) )*({NUMBER}|{TEXT}|[-+?!]) "),
    (Cue::Changes, r"\b(?:(?<adds>add(?:s|ition)?|appends?|inserts?|push(?:es)?|puts?|joins)|removes?|deletes?|pops?|erases?|discards?|takes? out|throw \w+ away|leaves)\b"),
    (Cue::HowMany, r"(?<count>{NAME}|{NUMBER}) (?:copies|times|[a-z]{3,}s (?:from|of|to|at|in))\b"),
    (Cue::StartsEmpty, r"\ban? (?:initially )?empty\b|\binitially\b.*\b(?:empty|no)\b|\bempty\b.*\b(?:initially|at first)\b"),
    (Cue::Lets, r"\b(?:let|where|denote|define)\b"),
    (Cue::NamesLength, r"(?<text>{NAME}) is a string of length {NAME}|length of (?<text2>{NAME}) is {NAME}|{NAME} (?:is|denotes(?: to)?) the length of (?:the )?(?:string )?(?<text3>{NAME})"),
    (Cue::BothGraphs, r"\bboth (?:\w+ ){0,2}(?:graphs|trees)\b"),
    (Cue::Parent, r"\b(?:parent|ancestor)s?\b"),
    (Cue::EitherWay, r"\b(?:between|pair of|two \w+ (?:is|are) connected|unordered)\b"),
    (Cue::WholeTable, r"\b(?:(?<rows>rows?)|matrix|grid|table)\b"),
    (Cue::ListsLetters, "one of|(?:characters|letters) (?:in|from|among)"),
    (Cue::Capitals, "upper|capital"),
    (Cue::Positive, "positive"),
    (Cue::Condition, r"\b(?:if|when|whether|while|as long as)\b"),
    (Cue::Clockwise, r"(?:in|the|a) clockwise"),
    (
        Cue::Unguessable,
        r"\b(?:answers?|solutions?|results?|versions?|uniquely|exists and|is unique|an? unique|number of|suppose|consider|determine|whether|choos\w+|chosen|print|output|should|needs?|wants?|(?:may|might) not|not true|
        (?:may|can|could|might) (?:not )?(?:be|contain|have|coincide)(?: not)?(?: [a-z]+)? (?:the same|equal|different|multiple|(?:dis)?connected|cycles|loops))\b|^ (?:if|otherwise)\b",
    ),
    (Cue::Noun, r"\b[a-z]{4,}\b"),
    (Cue::Meanings, r"[—–:]| - |\b(?:denot|represent|describ|indicat)\w+|\bwhere\b"),
    (Cue::NextMeaning, " (?:, and|,|and|;) "),
    (Cue::Owner, " of .*"),
    (Cue::Each, r"\b(?:(?:in|for|of) (?:each|every|one|a single)|within|each of them|-th)\b"),
    (Cue::Excepts, r"\b(?:except|other than|(?:that|which) are not|non-?zero)\b"),
    (
        Cue::LinePart,
        r"\b(?:(?<edge>{EDGE}|unordered|connected)|(?<ends>end ?points|ends|borders)|(?<place>points?|cells?|squares?|positions?|locat\w+|places?|spots?|coordinates?)|(?<name>\w*names?))\b",
    ),
    (Cue::Quantifies, r"\b(?:all|each|every|any|no|none|pairwise|these|they|total|order)\b"),
    (Cue::Direction, r"\b(?:undirected|bidirectional|two-way|both directions|(?<directed>directed|one-way|unidirectional|flights?))\b"),
];
