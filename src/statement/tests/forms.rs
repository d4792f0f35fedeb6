//! One problem, as each kind of page and each browser leaves it.

use unicode_normalization::UnicodeNormalization;

use super::{Doubt, compact, drafted, with_prose};
use crate::statement::{Sample, Terms};

const DESCRIPTION: &str = "N: 1..2*10^5; A: array(N, 1..10^9)";

fn copied(constraints: &str, format: &str) -> String {
    format!(
        "B - Lanterns\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\nConstraints\n{constraints}\nInput\n\
         The input is given from Standard Input in the following format:\n\n{format}\nOutput\nPrint the answer.\n\n\
         Sample Input 1\nCopy\n2\n7 5\nSample Output 1\nCopy\n12\nThe two lanterns are both lit.\n"
    )
}

fn markdown(block: fn(&str) -> String) -> String {
    format!(
        "# B - Lanterns\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\n### Constraints\n\n\
         *   $1 \\le N \\le 2 \\times 10^5$\n*   1 ≤ A\\[i\\] ≤ 10^9\n\n* * *\n\nInput\n=====\n\n{}\n\n\
         ### Output\n\nPrint it.\n\n___\n\nSample Input 1\n---\n\n{}\n\n### Sample Output 1\n\n{}\n",
        block("$N$\n$A_1$ $\\dots$ $A_N$"),
        block("2\n7 5"),
        block("12"),
    )
}

const SAVED_PAGE: &str = r#"<!DOCTYPE html><html><head><title>Site</title><script>if (a<b) "<h3>Input</h3>"</script></head>
<body><div class="title">B - Lanterns</div><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p>
<span class="lang-ja"><h3>入力</h3></span><span class="lang-en"><h3>Constraints</h3><ul>
<li><var>1 \le N \le 2\times 10^5</var></li>
<li><span class="katex"><span class="katex-mathml"><math><mrow><mn>1</mn></mrow><annotation>0 &lt; A_i \le 10^9</annotation></math></span><span class="katex-html">1≤A</span></span></li>
</ul><h3>Input</h3><pre><var>N</var>
<var>A_1</var> <var>\dots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print it.</p><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3>
<pre><div>2</div><div>7 5</div></pre><h3>Sample Output 1</h3><pre>12
</pre><p>Both are lit.</p></span></body></html>"#;

#[test]
fn every_form_gives_the_same_draft() {
    let index = |index: &str| format!("A \n{index}\n\u{200b}\n ");
    let forms = [
        copied("1≤N≤2×105\n1≤Ai≤109", "N\nA1 A2 … AN"),
        copied("1 <= N <= 2*105\n1 <= Ai <= 109", "N\nA1 A2 ... AN"),
        copied("1≤N≤2×105\n1≤Ai\u{200b}≤109", "N\nA1\u{200b} A2\u{200b} … AN\u{200b}"),
        copied("1 <= N <= 2*10^5\n1 <= A_i <= 1e9", "N\nA_1 ... A_N"),
        copied("1≤𝑁≤2×1051≤N≤2×105\n1≤𝐴𝑖≤1091≤Ai≤109", "𝑁N\n𝐴1A1 …… 𝐴𝑁AN"),
        copied(
            r"1≤N≤2×1051 \le N \le 2\times 10^51≤N≤2×105
1≤Ai≤1091 \le A_i \le 10^91≤Ai≤109",
            r"NNN
A1A_1A1 …\dots… ANA_NAN",
        ),
        copied(
            &format!("1≤N≤2×10 \n5\n \n1≤{}≤10 \n9\n ", index("i")),
            &format!("N\n{} \n… \n{}", index("1"), index("N")),
        ),
        copied(
            &format!(
                "1\n≤\n𝑁\n≤\n2\n×\n10\n5\n1≤N≤2×10 \n5\n \n1\n≤\n𝐴\n𝑖\n≤\n10\n9\n1≤{}≤10 \n9\n ",
                index("i")
            ),
            &format!("𝑁\nN\n𝐴\n1\n{} \n…\n… \n𝐴\n𝑁\n{}", index("1"), index("N")),
        ),
        SAVED_PAGE.to_owned(),
        markdown(|lines| format!("```text\n{lines}\n```")),
        markdown(|lines| format!("````\n{lines}\n````\n\n---")),
        markdown(|lines| format!("~~~ plain\n{lines}\n~~~")),
        markdown(|lines| format!("    {}\n\n* * *", lines.replace('\n', "\n    "))),
    ];
    for form in forms {
        let draft = drafted(&form);
        assert_eq!(
            (compact(&draft).as_str(), &draft.unconfirmed()[..]),
            (DESCRIPTION, &[][..]),
            "{form}"
        );
        assert_eq!(
            draft.samples,
            [Sample { input: "2\n7 5\n".into(), output: Some("12\n".into()) }],
            "{form}"
        );
        let terms = Terms {
            title: Some("B - Lanterns".into()),
            milliseconds: Some(2000),
            megabytes: Some(1024),
            ..Terms::default()
        };
        assert_eq!(draft.terms, terms, "{form}");
    }
}

#[test]
fn a_line_break_after_each_formula_is_undone() {
    let draft = drafted(
        "A. Lanterns\ntime limit per test1.5 seconds\nmemory limit per test256 megabytes\ninput\nlamps.in\noutput\nstandard output\n\
         Input\nThe first line contains an integer N\n (1≤N≤2⋅105\n) — the number of lanterns.\n\n\
         The second line contains N\n integers A1,A2,…,AN\n (1≤Ai≤109\n).\n\n\
         Output\nPrint YES or NO, in any case. Then print the light, with an absolute error of at most 10−6\n.\n\n\
         Example\nInputCopy\n2\n7 5\nOutputCopy\nYES\n1.5\nNote\nBoth are lit.\n",
    );
    assert_eq!((compact(&draft).as_str(), &draft.unconfirmed()[..]), (DESCRIPTION, &[][..]));
    assert_eq!(draft.samples[0].output.as_deref(), Some("YES\n1.5\n"));
    let Terms { milliseconds, megabytes, digits, ignores_case, input_file, output_file, .. } =
        draft.terms;
    assert_eq!(
        (milliseconds, megabytes, digits, ignores_case),
        (Some(1500), Some(256), Some(6), true)
    );
    assert_eq!((input_file.as_deref(), output_file), (Some("lamps.in"), None));
}

#[test]
fn a_marked_number_is_never_taken_for_a_power() {
    let draft = drafted(
        "\\section*{Input}\nOne line with an integer $n$ ($1 \\le n \\le 105$).\n\\section*{Output}\nIt.",
    );
    assert_eq!(compact(&draft), "n: 1..105");
}

#[test]
fn what_cannot_be_seen_changes_nothing() {
    let korean = "합\n시간 제한\t메모리 제한\n2 초\t256 MB\n입력\n첫째 줄에 N(1 ≤ N ≤ 109)이 주어진다.\n출력\n합을 출력한다.\n예제 입력 1\n3\n예제 출력 1\n3\n";
    for page in [copied("1≤N≤2×105\n1≤Ai≤109", "N\nA1 A2 … AN").as_str(), korean] {
        let plain = drafted(page);
        assert!(
            plain.terms.milliseconds == Some(2000) && plain.input.contains("10^9"),
            "{plain:?}"
        );
        let between = |unseen: char| -> String {
            let marked = |own: char| Some(own).into_iter().chain((own != '\n').then_some(unseen));
            page.chars().flat_map(marked).collect()
        };
        let spaced = ["\u{a0}", "\u{202f}", "\u{3000}"].map(|space| page.replace(' ', space));
        let marked = ['\u{200b}', '\u{200e}', '\u{ad}', '\u{feff}'].map(between);
        for variant in spaced.into_iter().chain(marked).chain([page.nfd().collect()]) {
            assert_eq!(format!("{:?}", drafted(&variant)), format!("{plain:?}"), "{variant:?}");
        }
    }
}

#[test]
fn a_page_that_writes_larger_numbers_in_full_has_lost_no_power() {
    let draft = drafted(&copied("1≤N≤104\n1≤Ai≤1000000", "N\nA1 A2 … AN"));
    assert_eq!(compact(&draft), "N: 1..104; A: array(N, 1..1000000)");
    assert_eq!(draft.unconfirmed(), ["1≤N≤104"]);
}

#[test]
fn the_head_of_a_page_gives_limits_and_no_sentence() {
    let page = |head: &str| {
        drafted(&format!(
            "{head}\nit is guaranteed that it ends.\nInput\nThe only line contains an integer n (1≤n≤9).\nOutput\nIt.\nInput\n1\n"
        ))
    };
    let promise = "it is guaranteed that it ends.";
    let plain = page("A. End\ntime limit per test1 second\nmemory limit per test256 megabytes");
    assert_eq!(
        (&plain.unconfirmed()[..], &plain.terms.stretched[..]),
        (&[promise.to_owned()][..], &[][..])
    );
    assert!(page("A. End\nTime limit: short.").unconfirmed()[1].ends_with("set `time-limit`"));
    for (time, stretched) in
        [("1 초", &["time", "memory"][..]), ("1 초 (추가 시간 없음)", &["memory"])]
    {
        assert_eq!(
            page(&format!("끝\n시간 제한\t메모리 제한\n{time}\t256 MB")).terms.stretched,
            stretched
        );
    }
}

#[test]
fn a_sample_in_two_columns_is_parted_by_its_fences_or_by_the_layout() {
    let head = "Input Format\nThe first line contains the number of test cases T. Each test case \
        contains an integer X.\nOutput Format\nPrint it.\nConstraints\n1 ≤ T, X ≤ 50\nSample 1:\nInput\nOutput\n";
    for table in ["```\n2\n7\n8\n```\n\n```\n14\n16\n```\n", "2\n7\n8\n14\n16\n"] {
        let draft = drafted(&format!("{head}{table}Explanation:\nEach is doubled.\n"));
        let sample =
            super::Sample { input: "2\n7\n8\n".to_owned(), output: Some("14\n16\n".to_owned()) };
        assert_eq!((draft.samples, draft.doubts), (vec![sample], vec![]));
    }
}

#[test]
fn a_row_of_a_grid_may_look_like_a_mark_of_markdown() {
    for rows in ["***\n---", "~~~\n\n* * *", "    *\n***"] {
        let page = format!(
            "Input\nA grid.\nOutput\nIt.\nSample Input 1\n{rows}\nSample Output 1\n{rows}\n"
        );
        let rows = format!("{rows}\n");
        assert_eq!(drafted(&page).samples, [Sample { input: rows.clone(), output: Some(rows) }]);
    }
}

#[test]
fn a_second_section_on_the_input_is_no_sample() {
    let page = copied("1≤N≤2×105\n1≤Ai≤109", "N\nA1 A2 … AN");
    let draft = drafted(
        &page.replace("Constraints", "Input Format\nSee below.\nOutput Format\nIt.\nConstraints"),
    );
    assert_eq!(draft.samples, [Sample { input: "2\n7 5\n".into(), output: Some("12\n".into()) }]);
}

#[test]
fn the_lines_of_a_source_file_are_no_sentences() {
    let latex = "\\problemname{Lanterns}\n\\begin{figure}\nIt is guaranteed to shine.\n\\end{figure}\n\\section*{Input}\n\
        The input consists of:\n\\begin{itemize}\n  \\item One line with an integer $N$~($1 \\le N\n  \\le 2 \\cdot 10^5$), the \\emph{total number}\n  \
        of lanterns. % It was $N \\le 5$.\n  \\item One line with $N$ integers $A_1, \\ldots,\n  A_N$ ($1 \\le\n  A_i \\le 10^9$).\n\\end{itemize}\n\
        \\section*{Output}\nIt.\n\nSample Input 1\n2\n7 5\nSample Output 1\n12\n";
    let front_matter = "---\ntitle: Lanterns\nnote: It is guaranteed to shine.\n---\n";
    let pages = [
        latex.to_owned(),
        latex.replace("put}\n", "put} "),
        latex.replace("\\section*{Input}", "\\section*{Example}\nIt shines.\n\\section*{Input}"),
        format!("\\newcommand{{\\most}}{{10^{{9}}}}\n{}", latex.replace("10^9", "\\most")),
        format!("{front_matter}{}", markdown(|lines| format!("```\n{lines}\n```"))),
        copied("1 <= N <= 2*10^5\n1 <= A_i <= 10^9", "N\nA_1 ... A_N").replace('\n', " \n"),
    ];
    for page in pages {
        let draft = drafted(&page);
        assert_eq!(
            (compact(&draft).as_str(), &draft.unconfirmed()[..]),
            (DESCRIPTION, &[][..]),
            "{page}"
        );
    }
}

#[test]
fn one_block_may_hold_both_halves_of_a_sample() {
    let draft = drafted(
        "<h3>Input</h3><p>One line with an integer <b>N</b> (1 ≤ <b>N</b> ≤ 9).</p><h3>Output</h3><p>It.</p>\
         <h3>Example</h3><pre><b>Input:</b>\n3\n\n<b>Output:</b>\n4\n</pre><p>Add one.</p>",
    );
    assert_eq!(draft.samples, [Sample { input: "3\n".into(), output: Some("4\n".into()) }]);
}

#[test]
fn answers_with_decimals_get_a_tolerance_or_a_word_on_it() {
    let draft = |output: &str| {
        let page = with_prose(r"One line with an integer $n$ ($1 \le n \le 9$).", "3");
        drafted(&page.replace("Print it.", output).replace("\n0\n", "\n0.33333\n"))
    };
    for output in [
        "Print it with at least 4 digits after the decimal point.",
        "Print it accurate to not less than $4$ decimal places.",
    ] {
        let draft = draft(output);
        assert_eq!((draft.terms.digits, &draft.unconfirmed()[..]), (Some(4), &[][..]), "{output}");
    }
    let rounded = draft("Print it with exactly 5 digits after the decimal point.");
    assert_eq!(rounded.terms.digits, None);
    assert!(matches!(&rounded.doubts[..], [Doubt::Key { key, .. }] if key == "tolerance"));
}

#[test]
fn only_short_macros_outside_comments_are_expanded() {
    let draft = |definitions: &str| {
        let input = r"\section*{Input} One line with an integer $n$ ($1 \le n \le \most$).";
        drafted(&format!("{definitions}\n{input}\n\\section*{{Output}}\nIt.\nSample Input 1\n3\n"))
    };
    assert_eq!(compact(&draft("\\def\\most{900}\n% \\def\\most{50}")), "n: 1..900");
    // Spelt out, its uses would be past the limit on a statement's text.
    let long = format!("\\def\\tale{{{{{}}}}}\n\n{}", "la ".repeat(100), "\\tale ".repeat(500));
    assert_eq!(compact(&draft(&format!("\\def\\most{{900}}\n{long}"))), "n: 1..900");
}

#[test]
fn a_page_may_open_with_a_tag_in_capitals() {
    let page = "<H1>Fence</H1><H2>Input</H2><p>The only line contains an integer <var>n</var> (1 &le; <var>n</var> &le; 90).</p>\
                <H2>Output</H2><p>Print it.</p><H2>Sample Input</H2><pre>5\n</pre><H2>Sample Output</H2><pre>5\n</pre>";
    super::assert_exact(&[(page.to_owned(), "n: 1..90")]);
}

#[test]
fn a_paragraph_that_lacks_its_full_stop_still_ends() {
    let input = "The first line contains an integer $n$ ($1 \\le n \\le 90$) — the size of the row\n\
                 The second line contains an array of integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le 31$).";
    super::assert_exact(&[(super::with_prose(input, "2\n4 0"), "n: 1..90; a: array(n, 0..31)")]);
}
