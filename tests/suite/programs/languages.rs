//! Other people's programs, as they really save them.

use crate::common::Desk;

// Each solution is wrong from 7 up, by printing 0.
pub const PYTHON: &str = "n = int(input())\nprint(n if n < 7 else 0)\n";
pub const C: &str = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < 7 ? n : 0); }\n";
const JAVA_MAIN: &str = "public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.println(n < 7 ? n : 0); }";
/// 체스판 in CP949.
const KOREAN: &[u8] = b"\xc3\xbc\xbd\xba\xc6\xc7";

#[track_caller]
pub fn is_caught(desk: &Desk, arguments: &str) {
    let found = desk.find(&format!("stress p {arguments} --seed 1 --cases 200"));
    assert_eq!(
        (&*found.verdict, &*found.input, found.actual.trim()),
        ("wrong-answer", "7\n", "0"),
        "{found:#?}"
    );
}

#[track_caller]
fn runs(name: &str, source: impl AsRef<[u8]>) {
    let desk = Desk::with_echo_problem();
    desk.write(name, source);
    is_caught(&desk, &shlex::try_quote(name).unwrap());
}

fn in_cp949(source: &str) -> Vec<u8> {
    source.split("KOREAN").map(str::as_bytes).collect::<Vec<_>>().join(KOREAN)
}

fn as_windows_saves(source: &str) -> String {
    format!("\u{feff}{}", source.replace('\n', "\r\n"))
}

#[test]
fn c_and_cpp() {
    runs("sol.c", C);
    runs("my solution (1).CPP", as_windows_saves(C));
    runs("풀이.cc", in_cp949(&format!("// KOREAN\n{C}")));
    runs(
        "utf16.cpp",
        as_windows_saves(C).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    // `midpoint` clashes with a name that C++20 adds.
    runs(
        "old.cpp",
        format!(
            "#include <numeric>\nusing namespace std;\nint midpoint;\nint f() {{ return midpoint; }}\n{C}"
        ),
    );
}

#[test]
fn online_judge_is_defined_and_the_stack_is_deep() {
    runs(
        "deep.cpp",
        r#"#include <cstdio>
        int dive(int d) { volatile char pad[64] = {}; return d ? dive(d - 1) + pad[0] : 0; }
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("input.txt", "r", stdin);
        #endif
            int n; scanf("%d", &n); printf("%d\n", n < 7 ? n + dive(300000) : 0);
        }"#,
    );
}

#[test]
fn python() {
    runs("sol.py", as_windows_saves(PYTHON));
    runs("sol.py", in_cp949(&format!("KOREAN = 1  # KOREAN\n{PYTHON}")));
    runs(
        "sol.py",
        in_cp949(&format!("# -*- coding: cp949 -*-\nassert len('KOREAN') == 3\n{PYTHON}")),
    );
    let desk = Desk::with_echo_problem();
    desk.write("lib/helper.py", PYTHON);
    desk.write("lib/sol.py", "import helper\n");
    is_caught(&desk, "lib/sol.py");
    assert!(!desk.path("lib/__pycache__").exists());
}

#[test]
fn java() {
    runs("1018.java", format!("package boj.silver;\npublic class Solution {{ {JAVA_MAIN} }}"));
    runs(
        "Main.java",
        as_windows_saves(&format!("class Helper {{}}\nclass B1018 {{ {JAVA_MAIN} }}")),
    );
    runs(
        "sol.java",
        in_cp949(&format!(
            "package KOREAN;\npublic class KOREAN {{ static int KOREAN; {JAVA_MAIN} }}"
        )),
    );
}

#[test]
fn javascript() {
    for input in ["'/dev/stdin'", "0"] {
        runs(
            "sol.js",
            as_windows_saves(&format!(
                "const n = +require('fs').readFileSync({input}, 'utf8');\nconsole.log(n < 7 ? n : 0);"
            )),
        );
    }
    runs(
        "sol.js",
        "import fs from 'fs';\nconst n = +fs.readFileSync(0, 'utf8');\nconsole.log(n < 7 ? n : 0);",
    );
}

#[test]
fn rust() {
    runs(
        "1018 v2.rs",
        r#"fn main() { let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!("{}", if n < 7 { n } else { 0 }); }"#,
    );
}

#[test]
fn executables_scripts_and_commands() {
    let desk = Desk::with_echo_problem();
    desk.write("sol.c", C);
    let built = std::process::Command::new("cc")
        .args(["sol.c", "-o", "a.out"])
        .current_dir(desk.path(""))
        .status();
    assert!(built.unwrap().success());
    is_caught(&desk, "a.out");
    desk.write("sol.sh", "#!/bin/sh\nread n\n[ $n -lt 7 ] && echo $n || echo 0\n");
    is_caught(&desk, "sol.sh");
    desk.write("my dir/sol.py", PYTHON);
    is_caught(&desk, "--cmd \"python3 'my dir/sol.py'\"");
}

#[test]
fn usual_mistakes_get_a_hint() {
    let desk = Desk::with_echo_problem();
    desk.write("file.py", "print(open('input.txt').read())");
    desk.write("file.c", C.replace("int n;", "int n = 0; freopen(\"input.txt\", \"r\", stdin);"));
    for name in ["file.py", "file.c"] {
        desk.run(&format!("stress p {name}"))
            .exits(1)
            .says("hint: the program seems to open a file such as input.txt");
    }
    desk.write(
        "task.c",
        format!(
            "#define TASK \"sum\"\n{}",
            C.replace(
                "int n;",
                "int n = 0;\n#ifdef LOCAL\nfreopen(\"my.txt\", \"r\", stdin);\n#endif\n\
                freopen(TASK \".in\", \"r\", stdin); freopen(TASK \".out\", \"w\", stdout);"
            )
        ),
    );
    desk.run("stress p task.c").exits(1).says("--input-file sum.in --output-file sum.out");
    desk.write("header.c", "#include <atcoder/all>\n");
    desk.run("stress p header.c").exits(2).says("name its folder with --include");
    desk.write("cpp.c", "#include <iostream>\nint main() {}");
    desk.run("stress p cpp.c").exits(2).says("looks like C++ in a .c file");
}

#[test]
fn a_program_that_cannot_run_is_no_finding() {
    let desk = Desk::with_echo_problem();
    for (name, source, cause) in [
        ("bad.cpp", "int main() {\n  oops;\n}", "bad.cpp:2"),
        ("bad.py", "x = 1\ndef f(:\n", "line 2"),
        ("bad.js", "let x = ;", "SyntaxError"),
        ("Bad.java", "class A {", "does not compile"),
        ("notes.txt", "hello", "neither an executable nor source"),
        ("lost", "#!/no/such/shell\n", "/no/such/shell"),
    ] {
        desk.write(name, source);
        desk.run(&format!("stress p {name}")).exits(2).says(cause);
    }
    desk.run("stress p missing.cpp").exits(2).says("missing.cpp");
    desk.run("stress p --cmd 'no-such-program x'").exits(2).says("`no-such-program` was not found");
    desk.run("stress p --cmd 'python3 missing.py'").exits(2).says("missing.py");
    desk.run("stress p --cmd 'cat | cat'").exits(2).says("without a shell");
    desk.run("stress p bad.py --sanitize").exits(2).says("C or C++");
    desk.run("stress p bad.cpp --compiler g++-99")
        .exits(2)
        .says("the compiler `g++-99` was not found");
    let without_tools: crate::common::Ran =
        desk.command("stress 1018 bad.cpp").env("PATH", "").output().unwrap().into();
    without_tools.exits(2).says("the compiler `g++` was not found");
}
