//! Nothing is lost and nothing stays behind, however a run ends.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::processes::{assert_nothing_stays, eventually, processes_in, signal_group};
use crate::common::{BINARY, Desk, ECHO, Ran, checkout};
use rustix::process::Signal;
use serde_json::Value;

/// Each number has its own exit code, so a search saves one finding after another.
const MANY_BUGS: &str = "#include <stdio.h>\n\
    int main(void) { int n; return scanf(\"%d\", &n) == 1 ? n : 0; }\n";
const SEARCH: &str = "stress p bugs.c --keep-going --shrink-runs 0 --time 10m";

fn many_bugs() -> Desk {
    let desk = Desk::with_echo_problem();
    desk.write("bugs.c", MANY_BUGS);
    desk
}

fn spawn(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(line);
    command.stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0).spawn().unwrap()
}

fn entries(desk: &Desk, folder: &str) -> Vec<String> {
    let listed = desk.path(folder).read_dir().into_iter().flatten().flatten();
    listed.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

fn announced(stdout: &str) -> Vec<&str> {
    stdout.lines().filter_map(|line| line.strip_prefix("saved")).map(str::trim).collect()
}

/// Every finding that `stdout` announced is in `out`, and all that is visible there is whole and
/// fails again. Gives the number of findings.
#[track_caller]
fn assert_whole(desk: &Desk, out: &str, stdout: &str) -> usize {
    for path in announced(stdout) {
        assert!(desk.path(path).is_dir(), "{path} was announced");
    }
    let mut findings = 0;
    for name in entries(desk, out).iter().filter(|name| !name.starts_with('.')) {
        let json = if name.starts_with("run-") {
            desk.read(format!("{out}/{name}"))
        } else {
            findings += 1;
            let [input, expected] =
                ["input", "expected"].map(|part| desk.read(format!("{out}/{name}/{part}.txt")));
            assert!(!input.is_empty() && (expected.is_empty() || expected == input), "{name}");
            desk.read(format!("{out}/{name}/finding.json"))
        };
        assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["format"], 1);
    }
    if findings > 0 {
        let replayed = desk.run(&format!("replay {out} --json")).exits(1).json();
        assert_eq!(replayed["findings"].as_array().unwrap().len(), findings);
    }
    findings
}

/// Reads on to the `count`th announcement.
fn until_announced(stdout: &mut impl BufRead, count: usize) -> String {
    let mut text = String::new();
    while announced(&text).len() < count {
        assert!(stdout.read_line(&mut text).unwrap() > 0, "it ended early: {text}");
    }
    text
}

fn kill_at_many_moments(rounds: u32) {
    let desk = many_bugs();
    for round in 0..rounds {
        let out = format!("out-{round}");
        let mut child = spawn(&desk, &format!("{SEARCH} --seed {round} --out {out}"));
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut text = until_announced(&mut stdout, round as usize % 4);
        if round % 3 == 1 {
            // The worst moment: while a finding is being written.
            let is_draft = |name: &String| name.starts_with('.') && !name.starts_with(".run-");
            let began = Instant::now();
            while !entries(&desk, &out).iter().any(is_draft) && began.elapsed().as_secs() < 2 {}
        } else {
            std::thread::sleep(Duration::from_micros(u64::from(round * 7919 % 40_000)));
        }
        if round % 2 == 0 {
            child.kill().unwrap();
        } else {
            signal_group(&child, Signal::KILL);
        }
        child.wait().unwrap();
        stdout.read_to_string(&mut text).unwrap();
        eventually("every process to end", || processes_in(&desk).is_empty());
        if assert_whole(&desk, &out, &text) > 0 {
            desk.run(&format!("report {out}")).exits(1).says("it was killed");
        }
    }
}

#[test]
fn sigkill_at_any_moment_leaves_only_whole_findings() {
    kill_at_many_moments(12);
}

#[test]
#[ignore = "slow tier"]
fn sigkill_at_hundreds_of_moments_leaves_only_whole_findings() {
    kill_at_many_moments(200);
}

#[test]
fn ctrl_c_and_sigterm_save_what_was_found_and_say_so() {
    let desk = many_bugs();
    for (out, signal) in [("int", Signal::INT), ("term", Signal::TERM)] {
        let mut child = spawn(&desk, &format!("{SEARCH} --out {out}"));
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut text = until_announced(&mut stdout, 3);
        signal_group(&child, signal);
        stdout.read_to_string(&mut text).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_nothing_stays(&desk);
        assert_eq!(assert_whole(&desk, out, &text), announced(&text).len());
        assert!(entries(&desk, out).iter().all(|name| !name.starts_with('.')));
        desk.run(&format!("report {out}")).exits(1).says("was interrupted");
    }
}

#[test]
fn no_child_or_warm_server_outlives_a_killed_run() {
    let desk = Desk::with_echo_problem();
    let ready = desk.path("ready");
    let c = format!(
        "#include <stdio.h>\n#include <unistd.h>\n\
         int main(void) {{ if (!fork()) {{ setsid(); fopen({ready:?}, \"w\"); }} for (;;) pause(); }}"
    );
    let python = format!(
        "import os, time\nif not os.fork():\n    os.setsid()\n    open({ready:?}, 'w')\ntime.sleep(999)\n"
    );
    let java = format!(
        "class Main {{ public static void main(String[] words) throws Exception {{ \
         new java.io.File({ready:?}).createNewFile(); Thread.sleep(999000); }} }}"
    );
    for (name, source) in [("stays.c", c), ("stays.py", python), ("Main.java", java)] {
        desk.write(name, source);
        for (flags, signal) in [("", Signal::KILL), ("--cold", Signal::KILL), ("", Signal::INT)] {
            let _ = fs::remove_file(&ready);
            let mut child = spawn(&desk, &format!("stress p {name} -j 1 --time-limit 5m {flags}"));
            eventually("the solution to start", || ready.exists());
            assert!(processes_in(&desk).len() > 2);
            signal_group(&child, signal);
            child.wait().unwrap();
            assert_nothing_stays(&desk);
        }
    }
}

/// Runs banrye with the folder `disk` on a file system of `pages` pages, and leaves there what it
/// wrote. Where no such thing can be mounted, files are limited in size instead.
fn on_small_disk(desk: &Desk, pages: u32, line: &str) -> Ran {
    let _ = fs::remove_dir_all(desk.path("disk"));
    fs::create_dir(desk.path("disk")).unwrap();
    let mount = format!("mount -t tmpfs -o nr_blocks={pages} none disk");
    let run = |words: &[&str], script: String| {
        desk.prepared(Command::new(words[0]), "")
            .args(&words[1..])
            .args(["-c", &script, BINARY])
            .output()
    };
    let namespace = ["unshare", "--map-root-user", "--mount", "sh"];
    if !run(&namespace, mount.clone()).is_ok_and(|output| output.status.success()) {
        let script = format!("trap '' XFSZ; ulimit -f {}; \"$0\" {line}", pages % 2);
        return run(&["sh"], script).unwrap().into();
    }
    let script = format!("{mount}; \"$0\" {line}; status=$?; cp -r disk copy; exit $status");
    let ran = run(&namespace, script).unwrap().into();
    fs::rename(desk.path("copy"), desk.path("disk")).unwrap();
    ran
}

#[test]
fn a_full_disk_is_named_and_the_finding_is_still_shown() {
    let desk = many_bugs();
    desk.find("stress p bugs.c");
    // Each file of a finding, and the run's record, is the one that does not fit in some round.
    for pages in 1..=9 {
        let ran = on_small_disk(&desk, pages, &format!("{SEARCH} --seed 1 --out disk")).exits(2);
        ran.says("cannot save the finding in disk");
        let saved = assert_whole(&desk, "disk", &ran.stdout);
        assert_eq!(saved, announced(&ran.stdout).len());
        assert_eq!(ran.stdout.matches("runtime-error:").count(), saved + 1, "{}", ran.stdout);
        assert!(entries(&desk, "disk").iter().all(|name| !name.starts_with('.')));
        assert_nothing_stays(&desk);
    }
}

#[test]
fn runs_that_share_a_folder_lose_nothing() {
    let desk = many_bugs();
    let line = "stress p bugs.c --keep-going --shrink-runs 0 --cases 15 --json --seed";
    // Those with one seed race to save the very same findings.
    let runs = [1, 1, 1, 2].map(|seed| spawn(&desk, &format!("{line} {seed}")));
    let mut paths = std::collections::BTreeSet::new();
    for run in runs {
        let run = Ran::from(run.wait_with_output().unwrap()).exits(1).json();
        let findings = run["findings"].as_array().unwrap();
        paths.extend(findings.iter().map(|entry| entry["path"].as_str().unwrap().to_owned()));
    }
    assert!(paths.len() > 5 && paths.iter().all(|path| desk.path(path).is_dir()));
    assert_eq!(assert_whole(&desk, "findings", ""), paths.len());
    assert_eq!(entries(&desk, "findings").len(), paths.len() + 4);
}

#[test]
fn a_damaged_or_newer_finding_is_named_and_spoils_no_other() {
    let desk = many_bugs();
    let found = desk.find("stress p bugs.c --seed 1");
    let file = format!("{}/finding.json", found.path);
    let whole = desk.read(&file);
    for (content, complaint) in [
        ("", "damaged"),
        (&whole[..whole.len() / 2], "damaged"),
        ("{\"format\": 1}", "missing field"),
        (&whole.replace("runtime-error", "sunburn"), "damaged"),
        ("{\"format\": 2, \"all\": \"new\"}", "from a newer banrye"),
    ] {
        desk.write(&file, content);
        for command in ["replay", "promote", "report"] {
            let ran = desk.run(&format!("{command} {}", found.path)).exits(2);
            ran.says("finding.json").says(complaint);
        }
    }
    let again = desk.find("stress p bugs.c --seed 1");
    again.ran.says("an earlier finding was passed over");
    assert_ne!(again.path, found.path);
    desk.run("report findings").exits(1).says("from a newer banrye").says(&again.path);
    desk.run("replay findings").exits(2).says("from a newer banrye").says("bugs.c fails");

    desk.write(&file, &whole);
    fs::remove_file(desk.path(format!("{}/input.txt", found.path))).unwrap();
    desk.run(&format!("replay {}", found.path)).exits(2).says("input.txt");
}

/// Users have folders like this one. It must never be regenerated to make this test pass.
#[test]
fn what_format_1_left_on_disk_still_opens() {
    let desk = Desk::new();
    let stored = shlex::try_quote(&checkout("tests/format-1/findings")).unwrap().into_owned();
    let replayed = desk.run(&format!("replay {stored} --json")).exits(1).json();
    assert_eq!(replayed["findings"].as_array().unwrap().len(), 4);
    let report = desk.run(&format!("report {stored} --json --out report")).exits(1).json();
    assert_eq!(report["troubles"], serde_json::json!([]));
    let lengths = ["findings", "runs"].map(|member| report[member].as_array().unwrap().len());
    assert_eq!(lengths, [4, 4]);
}

#[test]
fn the_build_cache_keeps_to_its_limit() {
    let desk = Desk::with_echo_problem();
    let size = || -> u64 {
        let files = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
        let all = files(desk.path("cache")).flat_map(|entry| files(entry.path()));
        all.map(|file| file.metadata().unwrap().len()).sum()
    };
    let build = |number: u32, limit: &str| {
        desk.write("big.c", format!("char ballast[4 << 20] = {{{number}}};\n{ECHO}"));
        let mut command = desk.command("stress p big.c --cases 1");
        command.env("BANRYE_CACHE_DIR", desk.path("cache")).env("BANRYE_CACHE_LIMIT", limit);
        Ran::from(command.output().unwrap())
    };
    for number in 1..=3 {
        build(number, "1GB").exits(0);
    }
    assert!(size() > 12 << 20);
    build(4, "10MB").exits(0);
    assert!((4 << 20..10 << 20).contains(&size()), "{}", size());
    // What is in use stays, whatever the limit.
    build(5, "1MB").exits(0);
    build(6, "lots").exits(2).says("BANRYE_CACHE_LIMIT");
}

#[test]
#[ignore = "slow tier"]
fn memory_descriptors_and_files_stay_flat() {
    let mut soak = Command::new(checkout("scripts/soak.sh"));
    Ran::from(soak.arg("40").env("BANRYE", BINARY).output().unwrap()).exits(0).says("flat");
}
