//! `banrye report`, in each of its formats.

use std::fs;
use std::process::Command;

use crate::common::{Desk, Ran};
use serde_json::{Value, json};

const MUTANT: &str = "stress 1018 mutant:one-colouring --seed 1 --cases 300 --keep-going";
/// Markup of every format, and what steers a terminal.
const HOSTILE: &str = r#"</pre><h1 id="planted">x</h1><script>document.title='ran'</script> ]]> &lt;
```
# planted | *heading* <b>
\x1b[2J\x1b]0;title\x07\x00\x9b\u202e"#;

fn report(desk: &Desk, words: &str, code: i32) -> Value {
    desk.run(&format!("report {words} --json")).exits(code).json()
}

fn record_in(desk: &Desk, folder: &str) -> String {
    let names = desk.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names = names.map(|name| name.into_string().unwrap());
    format!("{folder}/{}", names.find(|name| name.starts_with("run-")).unwrap())
}

/// With a finding whose solution has markup in its name and on both of its streams.
fn hostile() -> Desk {
    let source =
        format!("import sys\ntext = '''{HOSTILE}'''\nprint(text)\nsys.stderr.write(text)\n");
    let desk = Desk::with(&[("<i>|`s`.py", &source)]);
    desk.find("stress 1018 '<i>|`s`.py' --seed 1 --out runs");
    desk.run("stress elements --seed 1 --cases 40 --size small --out runs").exits(0);
    desk
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let desk = Desk::new();
    desk.run(&format!("{MUTANT} --out whole")).exits(1);
    for shard in 0..3 {
        desk.run(&format!("{MUTANT} --shard {shard}/3 --out shards/{shard}/deep")).exits(1);
    }
    let (whole, merged) = (report(&desk, "whole", 1), report(&desk, "shards shards/1", 1));
    assert_eq!((&merged["cases"], &merged["troubles"]), (&json!(300), &json!([])));
    assert_eq!(merged["runs"][0]["coverage"], whole["runs"][0]["coverage"]);
    let [finding] = &merged["findings"].as_array().unwrap()[..] else { panic!("{merged:#}") };
    assert_eq!(finding["count"], whole["findings"][0]["count"]);
    desk.run(finding["replay"].as_str().unwrap().strip_prefix("banrye ").unwrap()).exits(1);
}

#[test]
fn a_missing_or_unfinished_shard_is_named_and_is_no_pass() {
    let desk = Desk::new();
    for shard in [0, 2] {
        desk.run(&format!("stress 1018 --seed 1 --cases 40 --shard {shard}/4 --out o/{shard}"))
            .exits(0);
    }
    desk.run("report o").exits(2).says("shards 1/4, 3/4 are missing");
    assert_eq!(report(&desk, "o --partial", 0)["cases"], 20);

    let record = record_in(&desk, "o/2");
    desk.write(&record, desk.read(&record).replace("\"finished\"", "\"unfinished\""));
    desk.run("report o --partial").exits(2).says("shard 2/4 is unfinished");
    desk.write(&record, "{\"format\": 1, ");
    desk.run("report o --partial").exits(2).says(&record).says("damaged");
}

#[test]
fn a_report_of_nothing_or_of_a_lost_finding_is_no_pass() {
    let desk = Desk::with(&[("empty/notes.txt", "")]);
    desk.run("report empty").exits(2).says("holds no run");
    desk.run("report nowhere").exits(2).says("nowhere");
    fs::remove_dir_all(desk.path(desk.find(MUTANT).path)).unwrap();
    desk.run("report findings").exits(2).says("is gone");
}

#[test]
fn a_canary_must_be_caught_and_is_then_no_finding() {
    let desk = Desk::with(&[("caught/CANARY.txt", ""), ("missed/CANARY.txt", "")]);
    desk.run(&format!("{MUTANT} --out caught")).exits(1);
    desk.run("report caught").exits(0).says("caught, as it must be");
    desk.run("stress 1018 mutant:silent-tie --seed 1 --cases 1 --out missed").exits(0);
    desk.run("report missed").exits(2).says("did not catch the canary");
}

#[test]
fn output_stays_text_in_the_terminal_markdown_and_junit() {
    let desk = hostile();
    let ran = desk.run("report runs --markdown r.md --junit r.xml --html r.html").exits(1);
    for text in [&ran.stdout, &desk.read("r.md"), &desk.read("r.xml"), &desk.read("r.html")] {
        assert!(!text.contains(|it: char| it == '\u{202e}' || (it.is_control() && it != '\n')));
    }

    let (markdown, mut fence, mut code) = (desk.read("r.md"), None, String::new());
    for line in markdown.lines() {
        let ticks = line.len() - line.trim_start_matches('`').len();
        match fence {
            Some(length) if ticks >= length => fence = None,
            Some(_) => code += line,
            None if ticks >= 3 => fence = Some(ticks),
            None => assert!(!line.contains('<') && !line.starts_with("# planted"), "{line}"),
        }
        assert!(!line.starts_with('|') || line.matches('|').count() == 8, "{line}");
    }
    assert!(fence.is_none() && code.contains("# planted") && code.contains("\\x1b[2J"), "{code}");

    let script = "import json, xml.etree.ElementTree as tree\n\
        root = tree.parse('r.xml').getroot()\n\
        print(json.dumps([root.attrib, [it.text for it in root.iter('failure')]]))";
    let python = Command::new("python3").args(["-c", script]).current_dir(desk.path("")).output();
    let parsed = Ran::from(python.unwrap()).exits(0).json();
    assert_eq!((&parsed[0]["tests"], &parsed[0]["failures"]), (&json!("2"), &json!("1")));
    let failure = parsed[1][0].as_str().unwrap();
    assert!(failure.contains("</script> ]]> &lt;") && failure.contains("banrye replay"));
}

/// The page's document, once Chromium has parsed it and run whatever it would run.
fn in_chromium(desk: &Desk, page: &str) -> String {
    let is_there = |name: &&str| Command::new(name).arg("--version").output().is_ok();
    let browser = ["chromium", "chromium-browser", "google-chrome"].into_iter().find(is_there);
    let mut command = Command::new(browser.expect("this test needs Chromium on the PATH"));
    command.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-extensions",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--dump-dom",
    ]);
    if rustix::process::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    command.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let output = command.arg(format!("file://{}", desk.path(page).display())).output();
    Ran::from(output.unwrap()).exits(0).stdout
}

#[test]
fn the_page_shows_everything_in_chromium_and_output_stays_text() {
    let desk = hostile();
    let found = desk.find(&format!("{MUTANT} --out runs"));
    desk.run("report runs --out report").exits(1);
    let page = in_chromium(&desk, "report/report.html");
    assert!(page.contains("<title>banrye: 2 findings in 341 cases</title>"), "{page}");
    assert_eq!(page.matches("<article class=\"card found\"").count(), 2);
    for part in [
        format!("<pre>{}</pre>", found.input),
        format!("Expected</figcaption><pre>{}</pre>", found.expected),
        format!("Actual</figcaption><pre>{}</pre>", found.actual),
        format!("banrye replay {}", found.path),
    ] {
        assert!(page.contains(&part), "no {part} in {page}");
    }
    for part in [
        "<pre class=\"picture\">",
        "Cases by number of items",
        "Cases by shape",
        "&lt;/pre&gt;&lt;h1 id=\"planted\"&gt;x",
        "]]&gt; &amp;lt;",
        "\\x1b[2J",
        "&lt;i&gt;|`s`.py",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    for part in ["<script", "<h1 id", "<i>", "<b>", "<link", " src=", "url(", "http:", "https:"] {
        assert!(!page.contains(part), "{part} in {page}");
    }
}
