"""The fast solvers against the textbook ones: whole processes, at the limits."""

import random
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from measure import ROOT, compile_cpp, row, run, table

REPEATS = 41
Span = Callable[[], tuple[int, int]]


def grid(side: int, letters: str) -> str:
    return "".join("".join(random.choices(letters, k=side)) + "\n" for _ in range(side))


def board(k: int) -> str:
    return f"2000 2000 {k}\n{grid(2000, 'BW')}"


def flips(span: Span) -> str:
    def flip() -> str:
        (top, bottom), (left, right) = span(), span()
        return f"{random.randint(1, 2)} {top} {left} {bottom} {right}\n"

    return f"1000 1000 10000\n{grid(1000, 'EWFA')}" + "".join(flip() for _ in range(10_000))


def wide_span() -> tuple[int, int]:
    return random.randint(2, 50), random.randint(950, 999)


def any_span() -> tuple[int, int]:
    ends = random.randint(1, 1000), random.randint(1, 1000)
    return min(ends), max(ends)


def once(command: list[str], *before: str) -> tuple[float, bytes]:
    with open("input.txt", "rb") as given, open("output.txt", "w+b") as printed:
        started = time.perf_counter()
        subprocess.run([*before, *command], stdin=given, stdout=printed, check=True)
        return time.perf_counter() - started, Path("output.txt").read_bytes()


def megabytes(command: list[str]) -> float:
    once(command, "/usr/bin/time", "-f", "%M", "-o", "memory.txt")
    return int(Path("memory.txt").read_text()) / 1024


def against_the_textbook() -> None:
    random.seed(1)
    table("Problem", "Input", "Textbook", "Exported", "`banrye solve`", "Peak MB, each")
    for problem, name, text in [
        ("elements", "flips over most of the grid", flips(wide_span)),
        ("elements", "random flips", flips(any_span)),
        *[("chessboard-k", f"2000x2000, K = {k}", board(k)) for k in (8, 1000, 2000)],
    ]:
        Path("input.txt").write_text(text)
        Path("exported.rs").write_text(run("banrye", "export", problem))
        run("rustc", "-O", "exported.rs")
        textbook = compile_cpp(ROOT / f"benches/textbook/{problem.replace('-', '_')}.cpp")
        commands = [[str(textbook)], ["./exported"], ["banrye", "solve", problem]]
        rounds = [[once(command) for command in commands] for _ in range(REPEATS)]
        if len({answer for runs in rounds for _, answer in runs}) != 1:
            raise RuntimeError(f"the solvers of {problem} disagree")
        base, *ours = (
            statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True)
        )
        ratios = [f"{seconds * 1000:.1f} ms ({base / seconds:.1f}x)" for seconds in ours]
        memory = ", ".join(f"{megabytes(command):.0f}" for command in commands)
        row([problem, name, f"{base * 1000:.1f} ms", *ratios, memory])
