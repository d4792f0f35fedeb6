"""Cases a second: the shell loop, online-judge-tools and banrye."""

import os
import shutil
import statistics
import time
from pathlib import Path

from measure import SOLUTIONS, banrye, compile_cpp, row, run, table

ROUNDS = 3
LOOP_CASES = 60
SHELL_LOOP = """
for ((seed = 1; seed <= $1; seed++)); do
  python3 "$2" $seed >in; "${@:4}" <in >actual; "$3" <in >expected; cmp actual expected || exit 1
done"""
OWN_PATH = os.environ["PATH"]
"""Starts with the benchmark's own Python, which has no version manager's shim in front of it."""
USERS_PATH = OWN_PATH.split(":", 1)[1]
GENERATOR = SOLUTIONS / "generate.py"
SUMS = "T: 1..10^4; repeat T { n: 1..2*10^5; array(n, 1..10^9) }; require sum(n) <= 2*10^5"


def shell_loop(
    solution: list[object], reference: Path, path: str = OWN_PATH, generator: Path = GENERATOR
) -> float:
    words = ["loop", LOOP_CASES, generator, reference, *solution]
    started = time.perf_counter()
    run("env", f"PATH={path}", "bash", "-c", SHELL_LOOP, *words)
    return LOOP_CASES / (time.perf_counter() - started)


def online_judge_tools(solution: list[object], reference: Path) -> float:
    """It stops only at a failure, so the reference is made to disagree after enough cases."""
    shutil.rmtree("test", ignore_errors=True)
    Path("tally").write_text("")
    Path("reference.sh").write_text(
        f"echo >>tally; n=0; while read -r _; do n=$((n + 1)); done <tally\n"
        f"[ $n -lt {LOOP_CASES} ] && exec '{reference}'; echo -1\n"
    )
    actual = " ".join(f"'{word}'" for word in solution)
    hack = ["--hack-actual", actual, "--hack-expected", "sh reference.sh"]
    run("oj", "generate-input", *hack, f"python3 '{GENERATOR}'", 1)
    # Up to the last case, less its start-up.
    finished = Path("tally").stat().st_mtime - Path("reference.sh").stat().st_mtime
    return LOOP_CASES / (finished - start_up_of_oj())


def start_up_of_oj() -> float:
    started = time.perf_counter()
    run("oj", "--version")
    return time.perf_counter() - started


def rate(*words: object, seconds: int = 10) -> float:
    record, _ = banrye(0, *words, "--size", "small", "--seed", 1, "--time", seconds)
    return float(record["cases"] / record["seconds"])


def programs() -> None:
    reference = compile_cpp(SOLUTIONS / "board.cpp")
    run("javac", "-d", "classes", SOLUTIONS / "Board.java")
    languages: list[tuple[str, str, list[object]]] = [
        ("C++", "board.cpp", [reference]),
        ("Java", "Board.java", ["java", "-cp", "classes", "Board"]),
        ("Python", "board.py", ["python3", SOLUTIONS / "board.py"]),
    ]
    loops = ["Loop", "Loop, bare Python"]
    table("Solution", *loops, "oj", "`--cold`", "One job", "Against each loop", "Two jobs")
    for language, name, command in languages:
        stress = ("stress", 1018, SOLUTIONS / name, "--jobs")
        # In turns, so that a change in the machine's speed falls on all alike.
        rounds = [
            (
                shell_loop(command, reference, USERS_PATH),
                shell_loop(command, reference),
                rate(*stress, 1),
                rate(*stress, 2),
            )
            for _ in range(ROUNDS)
        ]
        loop, bare, one, two = map(statistics.median, zip(*rounds, strict=True))
        oj, cold = online_judge_tools(command, reference), rate(*stress, 1, "--cold", seconds=3)
        rates = [f"{value:,.0f}" for value in (loop, bare, oj, cold, one)]
        ratios = f"{one / loop:.0f}x, {one / bare:.0f}x"
        row([language, *rates, ratios, f"{two:,.0f} ({two / one:.2f}x)"])


def packed() -> None:
    table("Solution and reference", "Loop, bare Python", "Tests a second, one job", "Ratio")
    reference = compile_cpp(SOLUTIONS / "sums.cpp")
    languages: list[tuple[str, str, list[object]]] = [
        ("C++", "sums.cpp", [reference]),
        ("Python", "sums.py", ["python3", SOLUTIONS / "sums.py"]),
    ]
    for language, name, command in languages:
        loop = shell_loop(command, reference, generator=SOLUTIONS / "generate_sums.py")
        words = ["diff", SOLUTIONS / name, SOLUTIONS / name, "--input", SUMS, "--size", "small"]
        record, _ = banrye(0, *words, "--seed", 1, "--jobs", 1, "--time", 5)
        tests = record["coverage"]["tests"] / record["seconds"]
        row([language, f"{loop:,.0f}", f"{tests:,.0f}", f"{tests / loop:,.0f}x"])


def in_process() -> None:
    table("Problem", "Small cases a second, one job")
    for problem in ("chessboard", "chessboard-k", "elements"):
        row([problem, f"{rate('stress', problem, '--jobs', 1, seconds=3):,.0f}"])
