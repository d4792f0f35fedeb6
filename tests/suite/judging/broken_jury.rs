//! A fault of the reference, the checker, the description or the machine is exit 2: no pass, and no
//! accusation.

use crate::common::{Desk, ECHO, reading_n};

fn page(input: &str, output: &str) -> String {
    format!(
        "A. Task\n\nInput\nThe only line contains an integer n ({input}).\n\nOutput\n{output}\n"
    )
}

#[test]
fn a_reference_may_decline_an_input_or_overrun_on_a_large_one_but_not_on_a_small_one() {
    let desk = Desk::with(&[("echo.c", ECHO)]);
    let diff = |reference: &str| {
        desk.write("brute.py", format!("n = int(input())\n{reference}"));
        desk.run("diff echo.c brute.py --input 'n: 1..10^6' --seed 1 --cases 80")
    };
    diff("print(list(range(10))[n])").exits(2).says("IndexError").says("by an assertion");
    diff("assert n < 10\nprint(n)").exits(0).says("The reference crashed on");
    diff("print(list(range(5000))[n])").exits(0);
}

#[test]
fn a_reference_with_undefined_behaviour_accuses_nobody_where_it_has_it() {
    let desk = Desk::with(&[("right.py", "print(int(input()) ** 2)")]);
    let diff =
        |solution| format!("diff {solution} brute.c --input 'n: 1..10^5' --seed 1 --cases 90 -j1");
    for (body, cause) in [
        (r#"printf("%d\n", n * n);"#, "signed integer overflow"),
        (
            r#"long *all = calloc(20, 8); all[n % 22] = 1; printf("%ld\n", 1L * n * n + (n % 22 > 19));"#,
            "heap-buffer-overflow",
        ),
    ] {
        desk.write("brute.c", reading_n("", body));
        desk.run(&diff("right.py"))
            .exits(2)
            .says("the reference brute.c has undefined")
            .says(cause);
        desk.write("wrong.py", "n = int(input())\nprint(n * n + (n == 9))");
        assert_eq!(desk.find(&diff("wrong.py")).input, "9\n");
    }
}

#[test]
fn two_programs_that_overflow_alike_are_no_pass() {
    let java = "public class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.println(n * n); } }";
    let desk = Desk::with(&[
        ("Main.java", java),
        ("brute.c", &reading_n("", r#"printf("%d\n", n * n);"#)),
    ]);
    let diff =
        |input| desk.run(&format!("diff Main.java brute.c --input {input} --seed 1 --cases 9"));
    diff("46341..46349").exits(2).says("signed integer overflow");
    diff("46332..46340").exits(0);
}

#[test]
fn where_many_answers_are_right_only_a_checker_can_call_one_wrong() {
    let desk = Desk::with(&[
        (
            "page.txt",
            &page(
                "2≤n≤100",
                "Print two parts of n. If there are several answers, print any of them.",
            ),
        ),
        ("brute.py", "print(1, int(input()) - 1)"),
        ("right.py", "n = int(input())\nprint(n - 1, 1)"),
        ("crash.py", "n = int(input())\nprint(n - 1, 1 // (n != 6))"),
    ]);
    desk.run("new p --statement page.txt --reference brute.py").exits(0);
    desk.run("stress p right.py --seed 1 --cases 30").exits(2).says("both may be right");
    desk.run("stress p right.py brute.py --seed 1 --cases 30").exits(2).says("both may be right");
    assert_eq!(desk.find("stress p crash.py --seed 1 --cases 30").input, "6\n");
    desk.write("p/1.in", "5\n");
    desk.write("p/1.out", "1 4\n");
    desk.run("test p right.py").exits(2).says("both may be right");
    desk.write("p/1.out", "2 3\n");
    desk.run("stress p brute.py --seed 1 --cases 30").exits(2).says("both may be right");
}

#[test]
fn guessed_bounds_can_show_a_failure_but_not_a_pass() {
    let toml = "input = 'n: 1..10'\nreference = 'echo.c'\nunconfirmed = ['the range of n (1..10): guessed from the samples']";
    let desk = Desk::with(&[("problem.toml", toml), ("echo.c", ECHO), ("wrong.py", "print(1)")]);
    desk.run("stress . echo.c --seed 1 --cases 30")
        .exits(2)
        .says("only guessed")
        .says("the range of n");
    assert_eq!(desk.find("stress . wrong.py --seed 1 --cases 30").input, "2\n");
    let condition = "No n is used twice. (stated by a guess)";
    desk.write(
        "problem.toml",
        toml.replace("the range of n (1..10): guessed from the samples", condition),
    );
    desk.run("stress . echo.c --seed 1 --cases 30").exits(2).says(condition);
}

#[test]
fn a_capped_stack_excuses_a_deep_recursion_and_no_other_crash() {
    let deep =
        "int f(int n) { volatile char pad[200]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }";
    let desk = Desk::with(&[
        ("echo.c", ECHO),
        ("deep.c", &reading_n(deep, r#"printf("%d\n", f(n));"#)),
        ("null.c", &reading_n("int *volatile none;", r#"printf("%d\n", *none);"#)),
        ("1.in", "200000\n"),
        ("1.out", "200000\n"),
    ]);
    for line in ["diff SOLUTION echo.c --input 1..200000 --seed 1 --cases 3", "test . SOLUTION"] {
        let run = |name| desk.run_capped("-s 8192", &line.replace("SOLUTION", name));
        run("deep.c").exits(2).says("the stack is capped at 8 MB");
        run("null.c").exits(1).says("at null.c:5");
    }
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let desk = Desk::with(&[("echo.c", ECHO), ("1.in", "1\n"), ("1.out", "1\n")]);
    let passes = || {
        desk.command("test . echo.c")
            .env("BANRYE_CACHE_DIR", desk.path("cache"))
            .output()
            .unwrap()
            .status
            .success()
    };
    let damages: [fn(&mut Vec<u8>); 2] =
        [Vec::clear, |bytes| bytes.iter_mut().skip(4096).for_each(|it| *it = 0)];
    for damage in damages {
        assert!(passes());
        let entries = std::fs::read_dir(desk.path("cache")).unwrap();
        let program =
            entries.map(|it| it.unwrap().path().join("program")).find(|it| it.exists()).unwrap();
        let mut bytes = std::fs::read(&program).unwrap();
        damage(&mut bytes);
        std::fs::write(program, bytes).unwrap();
    }
    assert!(passes());
}

#[test]
fn a_source_that_is_edited_during_the_run_is_tested_as_it_was_or_refused() {
    let desk = Desk::new();
    let editor =
        format!("open({:?}, 'w').write('print(input())')\nprint(input())", desk.path("sol.py"));
    desk.write("editor.py", editor);
    let (wrong, line) = (
        "n = int(input())\nprint(n + (n > 40))",
        "diff sol.py editor.py --input 1..99 --seed 1 --cases 9 --cold",
    );
    desk.write("sol.py", wrong);
    assert_eq!(desk.find(line).input, "41\n");
    desk.write("sol.py", format!("here = __file__\n{wrong}"));
    desk.run(line).exits(2).says("sol.py was changed while it was being tested");
}

#[test]
fn a_tolerance_is_the_statements_kind_and_spares_no_integer() {
    let desk = Desk::with(&[
        ("brute.py", "n = int(input())\nprint(n, n / 3)"),
        ("rough.py", "n = int(input())\nprint(n, n / 3 + 0.01)"),
        ("integer.py", "n = int(input())\nprint(n + 1, n / 3)"),
    ]);
    for (folder, error, rough) in
        [("a", "absolute", 1), ("r", "relative", 0), ("e", "absolute or relative", 0)]
    {
        desk.write(
            "page.txt",
            page(
                "10^8≤n≤10^9",
                &format!("Print n and n/3. The {error} error must not exceed 10^-6."),
            ),
        );
        desk.run(&format!("new {folder} --statement page.txt --reference brute.py")).exits(0);
        let stress =
            |name| desk.run(&format!("stress {folder} {name} --seed 1 --cases 5 --shrink-runs 0"));
        stress("rough.py").exits(rough);
        stress("integer.py").exits(1);
    }
    let found = desk.find("diff rough.py brute.py --input 10^9..10^9 --absolute-tolerance 1e-6");
    desk.run(&format!("replay {}", found.path)).exits(1);
}
