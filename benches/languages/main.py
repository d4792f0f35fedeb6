"""Cases a second in each language, warm and cold, as a table for docs/speed.md.

It needs `banrye` on the PATH, and the toolchains that scripts/check-languages.sh installs:
    scripts/check-languages.sh python3 benches/languages/main.py
"""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

SECONDS = 4
TURNS = 3
REFERENCE = (
    '#include <stdio.h>\nint main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a + b); }'
)
GO = (
    'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }'
)
KOTLIN = 'fun main() = println(readln().split(" ").sumOf { it.toLong() })'
PYTHON = "print(sum(map(int, input().split())))"
# The name, the source's extension and text, and further flags.
WARM_STARTERS = [
    ("Kotlin", "kt", KOTLIN, []),
    ("PyPy", "py", PYTHON, ["--interpreter", "pypy3"]),
    ("CPython", "py", PYTHON, []),
]


def rate(folder: Path, solution: str, *flags: str) -> float:
    """Of a right solution to adding two numbers, against a reference in C, on one job."""
    command = ["banrye", "diff", solution, "reference.c", "--input", "1..10^9, 1..10^9"]
    # Small cases have no instrumented runs between them, which would take time and not be counted.
    command += ["--size", "small", "--jobs", "1", "--time", f"{SECONDS}s", "--json", *flags]
    run = json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)
    return float(run["cases"] / run["seconds"])


def bare_starts(folder: Path, binary: str) -> float:
    """How often a second a loop that does nothing else can run it."""
    started, count = time.perf_counter(), 0
    while time.perf_counter() - started < SECONDS:
        subprocess.run([folder / binary], input=b"1 2\n", check=True, stdout=subprocess.DEVNULL)
        count += 1
    return count / (time.perf_counter() - started)


def row(name: str, turns: list[tuple[float, float]]) -> None:
    slow, quick = (statistics.median(rates) for rates in zip(*turns, strict=True))
    print(f"| {name} | {slow:,.0f} | {quick:,.0f} | {quick / slow:.1f}x |", flush=True)


def main(folder: Path) -> None:
    (folder / "reference.c").write_text(REFERENCE)
    print("\n| Language | Cold | As banrye runs it | Ratio |\n|---|---|---|---|")
    for name, extension, source, flags in WARM_STARTERS:
        solution = f"sum.{extension}"
        (folder / solution).write_text(source)
        turns = [
            (rate(folder, solution, "--cold", *flags), rate(folder, solution, *flags))
            for _ in range(TURNS)
        ]
        row(name, turns)
    (folder / "sum.go").write_text(GO)
    subprocess.run(["go", "build", "-o", "sum", "sum.go"], cwd=folder, check=True)
    turns = [(bare_starts(folder, "sum"), rate(folder, "sum.go")) for _ in range(TURNS)]
    row("Go, against a loop that only starts it", turns)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
