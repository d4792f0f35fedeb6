//! The wording of statements in Korean.

use super::Edges::{Acyclic, Connected, NoLoops, NoRepeats, Tree};
use super::Meaning::*;
use super::Measure::{Count, Length, Occurrences, Total, TotalLength, Value};
use super::{Cue, Meaning, Table};

pub(super) static TABLE: Table = Table {
    omits_nouns: true,
    paraphrases: &[],
    abbreviations: ABBREVIATIONS,
    limits: LIMITS,
    alphabets: ALPHABETS,
    letters: &[],
    cues: CUES,
    rules: RULES,
    key_words: KEY_WORDS,
};

/// Each may use those after it.
const ABBREVIATIONS: &[(&str, &str)] = &[
    (
        "{ALPHABET}",
        "(?:알파벳 |영어 |영문 )?{LETTER}(?: ?(?:와|과|, 그리고|,|또는|혹은|및|그리고|이나|나|~) (?:알파벳 |영어 |영문 )?{LETTER})*",
    ),
    ("{LETTER}", "(?:대소문자|소문자|대문자|숫자)(?: 알파벳)?|{TEXT}|{NUMBER}"),
    (
        "{ONCE}",
        "(?:각각 |항상 |반드시 |정확히 |오직 |딱 )*(?:하나(?:씩|만|[가이])?|한 (?:번|개)(?:씩|만|[가이])*)",
    ),
    ("{AND}", "와|과|,|그리고"),
    ("{IS}", "(?:의 값)?(?:은|는|이|가)(?: 모두| 항상| 각각)*"),
    ("{REST}", "[가-힣]*"),
    ("{EDGE}", "간선|도로|길|다리"),
    ("{INTEGER}", "정수|자연수|수|숫자|실수"),
];

const LIMITS: &[(&str, &str)] = &[
    ("{VALUE} (?:~|부터) {VALUE}(?: 사이{REST}| 까지{REST})?", "≥≤"),
    (
        "{VALUE} (?:글?자 )?(?:보다 ?(?:작거나 같|같거나 작|크지 않)|이하|[을를] 넘지 ?않){REST}",
        "≤",
    ),
    ("{VALUE} (?:보다 ?(?:크거나 같|같거나 크|작지 않)|이상){REST}", "≥"),
    ("{VALUE} (?:보다 작|미만){REST}", "<"),
    ("{VALUE} (?:보다 [크큰]|초과){REST}", ">"),
    ("최대 {VALUE}", "≤"),
    ("(?:최소|적어도) {VALUE}", "≥"),
];

const ALPHABETS: &[(&str, &str)] =
    &[("소문자", "a-z"), ("대문자|대소문자", "A-Z"), ("숫자", "0-9"), ("괄호", "()")];

const CUES: &[(Cue, &str)] = &[
    (Cue::Break, "(?:주어지고|주어지며|입력되고|있고|,)(?: ,)? (?<next>(?:그 )?(?:[둘셋넷]째|[두세네] ?번째|다음|마지막|이어서|이후))"),
    (Cue::Declares, "(?:줄|입력|케이스|case).*(?:주어|입력[된되]|들어[온오]|적혀|이루어|구성|포함)|줄에.*{NAME}|주어진다"),
    (Cue::Remarks, "^ (?:단|모든|이는|이때|여기서|즉|또한?|항상) |여러 ?개의 테스트|주어지지 않|경우[는만]|입력의 (?:마지막|끝)|마지막 (?:입력|줄에는 {NUMBER})|개의 (?:테스트|test)|
        ^ (?:{NAME}|{TEXT})(?: {AND} (?:{NAME}|{TEXT}))* [은는] {ONCE} (?:주어|있|존재|등장)"),
    (Cue::Lines, "(?<n>{VALUE}) (?:개의? ?)?(?:각 )?(?:줄|행)(?:에|마다|[은의]| 동안| )|(?:둘째|두 번째) 줄부터 (?<last>{NUMBER}) 번째 줄까지(?:는|에는)?(?: 총)?(?: {NAME} 개의 줄{REST})?"),
    (Cue::Line, "(?:째|첫|다음|마지막|한|각) ?줄"),
    (Cue::EachLine, "^ 각 (?:줄|행)|번째 줄"),
    (
        Cue::Item,
        "(?<after>{VALUE}) 개(?:가|씩| 씩|의? )|
        (?: (?<n>{VALUE}) (?:개의 )?| )(?:양의 |음이 아닌 |서로 다른 |알파벳 )*(?:(?<one>{INTEGER})|(?<text>문자열|단어)|(?<letters>문자|글자|[대소]문자))(?:[이가은는과와로]|으로)?(?: |$)|
        길이(?:가)? (?<length>{NAME}|{NUMBER}) (?:인|의)|(?<tail>주어[지진집]|입력[된되])|
        (?<tuple>{TUPLE})|(?<name>{NAME}|{RUN})(?<nth> (?:번|행|열|개))?",
    ),
    (Cue::Joins, "그리고 $"),
    (Cue::FirstLine, "첫(?:째| 번째)? ?줄"),
    (Cue::SameFormat, "같은 형식"),
    (Cue::Format, "(?<format>{NUMBER}(?: {NAME})+) 의? ?형[식태]"),
    (Cue::Several, "각 |들이|수열|원소|순서대로|차례"),
    (Cue::Tests, "(?:테스트 ?(?:케이스|데이터)|test case) ?의? (?:개수|수|갯수)"),
    (Cue::ManyTests, "여러 ?개의 테스트"),
    (Cue::AllTests, "모든 테스트"),
    (Cue::EndlessTests, "여러 ?개의 테스트|입력의 (?:마지막|끝)|마지막 입력|eof"),
    (Cue::EachTest, "각 테스트 ?(?:케이스|데이터)의 첫"),
    (Cue::QueryKind, "(?<kind>{NUMBER}) 번 (?:쿼리|연산|명령){REST}|(?<kind3>{CHAIN}) (?:인 경우{REST}|이면|일 때{REST})"),
    (Cue::OpensKind, "^ (?:({CHAIN})|{NAME} [이가] ({NUMBER})) (?:인 경우{REST}|이?면|일 때{REST}) "),
    (Cue::ContinuesKind, "^ 이 경우"),
    (Cue::EndsKind, "주어|[.:]"),
    (Cue::Length, "길이"),
    (Cue::Subtask, "^ 서브태스크|{NUMBER} 점 \\)|부분 ?점수"),
    (Cue::Limit, "{RANGE}"),
    (Cue::LeadIn, "^ 단 ,"),
    (Cue::NextClause, " ; (?<next>)"),
    (Cue::Derived, "합|곱|답"),
    (Cue::Generic, "정수|(?<coordinates>좌표)"),
    (Cue::Gloss, "의 개수"),
    (Cue::Caution, "같"),
    (Cue::Universal, "모든"),
    (Cue::Means, "^{CHAIN} (?:[은는]|이?면|인 경우|일 때)"),
    (Cue::Restates, " 즉 .*"),
    (Cue::PlainNumber, "{NUMBER} (?:번|개|줄|행|열|[은는]|이?면|인 경우|일 때|으?로|부터|까지|째)"),
    (Cue::Supposes, "경우|[이라다]면|때|또는"),
    (Cue::Hypothesis, "경우|[라다]면|이면|의미|뜻"),
    (Cue::Verb, "^ (?:의 값)?[은는]"),
    (
        Cue::Alarm,
        r"[<≤>≥=≠∈\\]|{CHAIN}|보장|항상|않|없|다르|다른|중복|정렬|차순|소수|짝수|홀수|배수|제곱|적어도|최소 {VALUE}|최대 {VALUE}|이상|이하|미만|
        보다|유일|반드시|존재|만 주어|올바|순열|트리|볼록|형식|하나만|한 번",
    ),
    (Cue::Explains, "의미|나타[내낸]|뜻|개수|번호|구분|이루어|구성|(?:{NAME}|{TEXT}) [은는] |주어진다|출력|경우"),
    (
        Cue::Filler,
        " (?:[은는이가의와과을를도]|[가-힣]+[은는]|있{REST}|이다|이고|이며|이때|단|또한?|모든|모두|각|입력{REST}|주어지는|정수{REST}|수는|값은|문자열{REST}|단어{REST}|만족{REST}|있다|있으며|다)(?: |$)|
        {NAME}|{RUN}|[,.():;]",
    ),
    (Cue::ExplainsBound, "^ {CHAIN} [(:] .*(?:개수|길이)"),
    (Cue::Promises, "보장|입력으로 주어|주어지지 않|가정"),
    (Cue::PromisesAnswer, "(?:답|결과)[은는이가] .*(?:{RANGE}|항상)|경우만|입력만|보장|가정"),
    (Cue::Follows, "증명할 수 있|보장(?:되지|하지) 않|(?:구하|작성하|출력하)(?:시오|라|여라)"),
    (Cue::Task, "구[하해]|몇|개수|만들"),
    (Cue::Restricts, "(?<who>{WHO}) {IS} (?:서로|모두) 다[르른]|정확히 (?<count>{NAME}|{NUMBER})"),
    (Cue::AllDiffer, "(?:서로|모두) 다르다"),
    (Cue::Asserts, "적어도 (?:하나|한 )|하나 이상"),
    (Cue::Defines, "[라다]고 (?:한다|부른다|하자)|예를 들어|고[른르]|선택"),
    (Cue::Clause, "때"),
    (Cue::Introduces, "주어[진졌질]|있다"),
    (Cue::Property, "순열|트리|서로 다른|볼록|연결 그래프"),
    (Cue::NextGloss, r" (?:;|\.|이고|이며) "),
    (Cue::Denies, "않|없|아니"),
    (Cue::Counted, "(?<nouns>[가-힣]+)의 (?:개)?수"),
    (Cue::Alias, "(?<vertex>{VALUE}) 번 [가-힣]+[은는이가] (?<word>[가-힣]+)이다"),
    (Cue::HeadsKind, "^ ({NUMBER}|{TEXT}) "),
    (Cue::Changes, "(?<adds>추가|넣)|제거|삭제"),
    (Cue::HowMany, "(?<count>{VALUE}) 개"),
    (Cue::StartsEmpty, "비어 ?있"),
    (Cue::Lets, "라고 하자"),
    (Cue::NamesLength, "(?<text>{NAME}) 의 길이 {NAME}"),
    (Cue::BothGraphs, "두 그래프"),
    (Cue::ListGoesOn, r"^{CHAIN} , (?:{NAME}|{TUPLE}) (?:[.,()]|$)"),
    (Cue::Parent, "부모"),
    (Cue::EitherWay, "사이"),
    (Cue::WholeTable, "(?<rows>각 행)|행렬|격자"),
    (Cue::ListsLetters, "중 하나"),
    (Cue::Capitals, "대문자"),
    (Cue::Positive, "양의|자연수"),
    (Cue::Condition, "만약|[라다이]면 "),
    (Cue::Clockwise, " 시계 ?방향"),
    (Cue::Unguessable, "답|출력|수(?:도)? 있|[라다이]면 "),
    (Cue::Noun, "[가-힣]{2,}"),
    (Cue::Meanings, ":"),
    (Cue::NextMeaning, " (?:,|그리고) "),
    (Cue::Owner, " [가-힣]+의 "),
    (Cue::Each, "각 (?:줄|행)"),
    (Cue::Excepts, "제외|아닌"),
    (Cue::LinePart, "(?<edge>{EDGE})|(?<ends>끝점)|(?<place>좌표|위치|칸)|(?<name>이름)"),
    (Cue::Quantifies, "모[든두]|없|않|서로|순"),
    (Cue::Direction, "[무양]방향|(?<directed>방향 그래프|단방향|일방)"),
];

const KEY_WORDS: &[(Meaning, &str)] = &[
    (Distinct, "(?:서로|모두) 다[르른]|(?:같은|동일한|중복).*(?:없|않)"),
    (Ascending, "(?<strict>증가하는) 순"),
];

const RULES: &[(Meaning, &str)] = &[
    (Nothing, "공백 ?없이|^ 입력[은이] 표준 ?입력{REST} 사용{REST}|^ (?:입력으로 )?주어지는 모든 (?:수|값)[는은] 정수{REST}|같을 수(?:도)? 있{REST}|중복될 수 있{REST}|모든 {CHAIN} 에 대해"),
    (Implies, "(?<when>{CHAIN}) (?:이면|일 때|라면|이라면)(?: ,)? (?<what>{CHAIN})"),
    (Either, "{CHAIN}(?: 또는 {CHAIN})+"),
    (AtLeast(Length, 1), "(?:빈 문자열|길이가 {NUMBER} 인 [가-힣]+){IS} (?:주어지지 않|아니){REST}|비어 ?있지 않{REST}"),
    (Within(TotalLength), "길이의? (?:총 ?)?합{IS} (?<range>{RANGE})"),
    (Within(Total), "(?:모든 테스트 ?케이스{REST} (?:대[해한]{REST} )?)?(?:(?<who>{WHO}) )?(?:{REST}의 )?(?:총 ?)?합{IS} (?<range>{RANGE})"),
    (Within(Length), "(?:(?<who>{WHO}) 의 )?길이{IS}? (?<range>{RANGE})(?: 글?자{REST})?"),
    (Within(Length), "(?<range>{RANGE}) 글자{REST}"),
    (Within(Length), "길이(?:가|는)? (?<range>{NAME}|{NUMBER}) (?:인|의|이다)"),
    (Within(Length), "(?:문자열|단어){IS} (?<range>{RANGE})"),
    (
        Within(Count),
        "(?<what>(?:{TEXT}|{NAME})(?: {AND} (?:{TEXT}|{NAME}))*) [은는] (?<once>{ONCE}) (?:주어|있|존재|등장){REST}",
    ),
    (Within(Occurrences), "(?<kind>{NUMBER}) 번 (?:쿼리|연산|명령){IS} (?<some>(?:적어도 |최소 )?(?:하나|한 (?:번|개)) 이상|적어도 (?:하나|한 (?:번|개)){REST}) (?:주어|있|존재){REST}"),
    (Balanced, "올바른 괄호 ?(?:문자열|열){REST}"),
    (Letters, "(?<what>{ALPHABET}) ?(?:만)?(?:으로|로)만? (?:이루어|이뤄|구성){REST}"),
    (Letters, "(?<what>(?:알파벳|영어) (?:대소문자|소문자|대문자))(?:이다|가|만){REST}"),
    (Graph(&[Tree]), "트리(?:의|를|가|임|이다| 상| 구조){REST}"),
    (Graph(&[Acyclic]), "사이클{IS} (?:없|존재하지 않){REST}"),
    (Graph(&[Connected]), "연결 그래프{REST}|그래프{IS} 연결되어 있{REST}"),
    (
        Graph(&[NoRepeats]),
        "(?:같은|동일한|중복된?|중복되는) (?:{EDGE}|[가-힣]+로){IS} (?:(?:두 번 이상|여러 번|한 번만) )?(?:주어지지 않|없|주어진다){REST}",
    ),
    (Graph(&[NoLoops, NoRepeats]), "단순 그래프{REST}"),
    (Permutation, "(?:(?<what>{VALUE} (?<to>부터) {VALUE}) 까지[가-힣 ]*)?순열{REST}"),
    (Differ, "서로 다른 두 {INTEGER}"),
    (DistinctTuples, "(?:좌표|위치)가 같은 두 점{IS} 없{REST}|(?:점|좌표){IS} 서로 다르{REST}"),
    (
        Distinct,
        "(?:(?<who>{WHO}) {IS} )?(?:서로|모두) 다[르른]{REST}|중복되지 않{REST}|중복 없이(?: 유일{REST})?|중복{REST} (?:수|값){IS} 없{REST}|
        똑?같은 (?:수|단어|문자열|값){IS} (?:두 번|여러 번)(?: 이상)? 주어지지 않{REST}",
    ),
    (Ascending, "(?:비내림|오름)차순{REST}(?: 정렬{REST})?"),
    (Descending, "(?:비오름|내림)차순{REST}(?: 정렬{REST})?"),
    (Remainder(0), "(?<who>{WHO}) {IS} 짝수{REST}|짝수 (?<named>{NAME})"),
    (Remainder(1), "(?<who>{WHO}) {IS} 홀수{REST}|홀수 (?<named>{NAME})"),
    (Multiple, "(?<who>{WHO}) {IS} (?<what>{VALUE}) 의 배수{REST}"),
    (Prime, "(?<who>{WHO}) {IS} 소수(?:이다|이고|이며)?(?: |$)"),
    (Real, "소수점 (?:아래 |이하 )?(?:최대 )?(?<what>{VALUE}) (?:번?째 )?자리{REST}"),
    (Real, "실수{REST}"),
    (Within(Value), "(?<magnitude>절[댓대]값){IS} (?<range>{RANGE})"),
    (Within(Value), "(?:(?<who>{WHO}) {IS} )?(?<range>{RANGE})"),
    (Among, "(?<who>{WHO}) {IS} (?<what>(?:{TEXT}|{NUMBER})(?: (?:또는|,|혹은) (?:{TEXT}|{NUMBER}))+)(?: 중 하나{REST})?"),
    (AtLeast(Value, 0), "음이 아닌 정수{REST}"),
    (AtLeast(Value, 1), "(?<everyone>모든 (?:수|숫자|입력)[은는] )?(?:자연수|양의 정수|양수){REST}"),
];
