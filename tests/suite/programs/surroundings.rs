//! What the shell, the terminal and the system do to a run.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use crate::common::processes::{eventually, signal_group};
use crate::common::{BINARY, Desk, Ran};

const READ: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
    int dive(int d) { volatile char pad[64] = {0}; return d ? dive(d - 1) + pad[0] : 0; }\n\
    int main() { int n; scanf(\"%d\", &n);";

fn desk_with(body: &str) -> Desk {
    let desk = Desk::with_echo_problem();
    desk.write("sol.c", format!("{READ} {body} printf(\"%d\\n\", n); }}"));
    desk
}

/// Runs banrye from a shell, after `setup`. `wrapper` starts that shell.
fn shell(desk: &Desk, wrapper: &[&str], setup: &str, line: &str) -> Command {
    let mut command = Command::new("env");
    command.args(wrapper).args(["bash", "-c", &format!("{setup} && exec \"$0\" \"$@\""), BINARY]);
    desk.prepared(command, line)
}

#[test]
fn a_stack_that_the_shell_has_capped_is_named() {
    let desk = desk_with("n += dive(1000000);");
    let line = "stress p sol.c --seed 1 --cases 2 --flags -O0";
    let run = |setup| Ran::from(shell(&desk, &[], setup, line).output().unwrap());
    assert!(!run("ulimit -S -s 16384").exits(0).stderr.contains("capped"));
    run("ulimit -s 16384").says("the stack is capped at 16 MB");
}

#[test]
fn a_hang_up_saves_the_failure_unless_it_is_ignored() {
    for (setup, code) in [("true", 130), ("trap '' HUP", 1)] {
        // Once the failure has been seen and confirmed, smaller inputs wait for the file `go`.
        let desk = desk_with(
            r#"if (n < 50) while (!access(FAILED, F_OK) && access(GO, F_OK)) { fclose(fopen(WAITING, "w")); usleep(5000); }
            else { fclose(fopen(FAILED, "w")); n = 0; }"#,
        );
        let names = ["FAILED", "GO", "WAITING"]
            .map(|name| format!("#define {name} {:?}\n", desk.path(name)));
        desk.write("sol.c", names.concat() + &desk.read("sol.c"));
        let line = "stress p sol.c --seed 1 --jobs 1 --time-limit 100s";
        let mut command = shell(&desk, &["--default-signal=HUP"], setup, line);
        let child =
            command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("shrinking to begin", || desk.path("WAITING").exists());
        signal_group(&child, Signal::HUP);
        if code == 1 {
            desk.write("GO", "");
        }
        Ran::from(child.wait_with_output().unwrap()).exits(code);
        let entries = desk.path("findings").read_dir().unwrap().flatten();
        assert_eq!(entries.filter(|entry| entry.path().join("input.txt").exists()).count(), 1);
    }
}

#[test]
#[ignore = "slow tier"]
fn without_proc_every_limit_is_still_told_apart() {
    let hoard =
        "volatile char *p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 4096) p[i] = 1;";
    for (body, code, words) in [
        ("", 0, "no failure"),
        ("usleep(500000);", 0, "no failure"),
        ("for (;;);", 1, "more than 300ms of CPU time"),
        ("sleep(100);", 1, "slept or waited"),
        (hoard, 1, "memory-limit"),
    ] {
        let desk = desk_with(body);
        let line =
            "stress p sol.c --seed 1 --cases 3 --jobs 1 --time-limit 300ms --memory-limit 48MB";
        let apart = ["unshare", "--map-root-user", "--mount"];
        let output = shell(&desk, &apart, "mount -t tmpfs none /proc", line).output().unwrap();
        Ran::from(output).exits(code).says(words);
    }
}

#[test]
fn a_side_that_closes_its_output_is_heard_to_have_done_so() {
    let jury = |talk| {
        format!(
            "import os, sys\nn = open(sys.argv[1]).read()\nprint(n, flush=True)\n{talk}\nos._exit(42 if reply == n.split() else 43)"
        )
    };
    for (talk, solution) in [
        ("os.close(1)\nreply = sys.stdin.read().split()", "import sys\nprint(sys.stdin.read())"),
        (
            "reply = sys.stdin.read().split()",
            "import os, sys\nprint(input(), flush=True)\nos.close(1)\nsys.stdin.read()\nos._exit(0)",
        ),
    ] {
        let problem = "convention = 'kattis'\ninteractor = 'jury.py'\ninput = '1..99'\n";
        let desk = Desk::with(&[
            ("problem.toml", problem),
            ("jury.py", &jury(talk)),
            ("sol.py", solution),
        ]);
        desk.run("stress . sol.py --seed 1 --cases 4 --jobs 1").exits(0);
    }
}
