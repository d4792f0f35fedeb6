"""From the command to the smallest counterexample: banrye and Hypothesis on the same bugs."""

import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import hypothesis
from hypothesis import strategies
from measure import ROOT, SOLUTIONS, banrye, compile_cpp, row, table

SEEDS = range(1, 7)
RIGHT = (SOLUTIONS / "board.py").read_text()
BUGS = {
    "threshold of N*M/2": (ROOT / "examples/solutions/repaint.py").read_text(),
    "one colouring only": RIGHT.replace("count, 64 - count", "count"),
    "N and M swapped": RIGHT.replace("range(m - 7)", "range(n - 7)"),
}

Result = tuple[float, int, str]
"""Seconds, runs of the solution after its first failure, and the final size."""


@strategies.composite
def boards(draw: strategies.DrawFn) -> str:
    n, m = draw(strategies.integers(8, 50)), draw(strategies.integers(8, 50))
    rows = draw(
        strategies.lists(strategies.text("BW", min_size=m, max_size=m), min_size=n, max_size=n)
    )
    return "\n".join([f"{n} {m}", *rows, ""])


def with_hypothesis(solution: Path, reference: Path, seed: int) -> Result:
    failures: list[str] = []
    runs = 0

    def output(command: list[str], board: str) -> str:
        return subprocess.run(
            command, input=board, check=False, capture_output=True, text=True
        ).stdout

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=500,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
    )
    @hypothesis.given(boards())
    def agree(board: str) -> None:
        nonlocal runs
        runs += bool(failures)
        if output([sys.executable, str(solution)], board) != output([str(reference)], board):
            failures.append(board)
            raise AssertionError

    started = time.perf_counter()
    try:
        agree()
    except AssertionError:
        return time.perf_counter() - started, runs, "x".join(failures[-1].split()[:2])
    return time.perf_counter() - started, 0, "missed"


def with_banrye(solution: Path, seed: int) -> Result:
    record, seconds = banrye(1, "stress", 1018, solution, "--seed", seed)
    return seconds, record["findings"][0]["shrink_runs"], record["findings"][0]["size"]


def summarise(results: list[Result]) -> list[str]:
    seconds, runs, sizes = zip(*results, strict=True)
    return [
        f"{statistics.median(seconds):.2f} ({min(seconds):.2f} to {max(seconds):.2f})",
        f"{min(runs)} to {max(runs)}",
        ", ".join(f"{size} ({count})" for size, count in Counter(sizes).most_common()),
    ]


def time_to_the_answer() -> None:
    reference = compile_cpp(SOLUTIONS / "board.cpp")
    table("Bug", "Tool", "Seconds: median (range)", "Shrink runs", "Final size (seeds)")
    solution = Path("buggy.py").resolve()
    for bug, source in BUGS.items():
        solution.write_text(source)
        row([bug, "banrye", *summarise([with_banrye(solution, seed) for seed in SEEDS])])
        row(
            [
                "",
                "Hypothesis",
                *summarise([with_hypothesis(solution, reference, seed) for seed in SEEDS]),
            ]
        )


def rebuild() -> None:
    source = (SOLUTIONS / "board.cpp").read_text().replace("count, 64 - count", "count")
    table("A wrong C++ solution that includes `bits/stdc++.h`", "Seconds to the finding")
    steps = [
        ("first run with these flags", 0),
        ("edited, and run again", 1),
        ("run again unchanged", 1),
    ]
    for step, edit in steps:
        Path("edited.cpp").write_text(f"{source}// {edit}\n")
        _, seconds = banrye(1, "stress", 1018, "edited.cpp", "--seed", 1, "--flags", "-DREBUILD")
        row([step, f"{seconds:.2f}"])
