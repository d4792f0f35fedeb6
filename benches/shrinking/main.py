"""Counts the runs that banrye and Hypothesis take to shrink the same failing lists.

`banrye` is taken from the path. The one argument, if any, is the number of seeds.
"""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import lists
from hypothesis import Phase, given, seed, settings, strategies

PROGRAM = """
input()
print({name}(list(map(int, input().split())), {bug}))
"""


class Shrunk(NamedTuple):
    runs: int
    items: list[int]


def by_hypothesis(problem: lists.Problem, number: int) -> tuple[list[int], Shrunk]:
    """The first failing list, and what became of it. A list that is run twice counts once."""
    failures: list[list[int]] = []
    tried: set[tuple[int, ...]] = set()
    values = strategies.integers(problem.low, problem.high)

    @seed(number)
    @settings(
        database=None,
        deadline=None,
        max_examples=10_000,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
    )
    @given(strategies.lists(values, min_size=1, max_size=lists.LONGEST))
    def agrees(items: list[int]) -> None:
        if failures:
            tried.add(tuple(items))
        if problem.solve(items, True) != problem.solve(items, False):
            failures.append(items)
            raise AssertionError

    with contextlib.suppress(AssertionError):
        agrees()
    return failures[0], Shrunk(len(tried - {tuple(failures[0])}), failures[-1])


def write_folder(problem: lists.Problem, folder: Path) -> None:
    source = Path(lists.__file__).read_text()
    for name, bug in [("right.py", False), ("wrong.py", True)]:
        (folder / name).write_text(source + PROGRAM.format(name=problem.solve.__name__, bug=bug))
    description = f"n: 1..{lists.LONGEST}; array(n, {problem.low}..{problem.high})"
    (folder / "problem.toml").write_text(f'input = "{description}"\nreference = "right.py"\n')


def by_banrye(folder: Path, start: list[int]) -> Shrunk:
    ran = subprocess.run(
        ["banrye", "shrink", ".", "wrong.py", "-", "--json"],
        input=f"{len(start)}\n{' '.join(map(str, start))}\n",
        cwd=folder,
        check=False,
        capture_output=True,
        text=True,
    )
    if ran.returncode != 1:
        raise RuntimeError(ran.stderr)
    [finding] = json.loads(ran.stdout)["findings"]
    tokens = (folder / finding["path"] / "input.txt").read_text().split()
    return Shrunk(finding["shrink_runs"], list(map(int, tokens[1:])))


def cells(results: list[Shrunk]) -> str:
    runs = statistics.mean(result.runs for result in results)
    items = statistics.mean(len(result.items) for result in results)
    return f"{runs:.0f} | {items:.1f}"


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else 5
    print("\n| Bug | banrye: runs | items | Hypothesis: runs | items |\n" + "|---" * 5 + "|")
    all_ours: list[Shrunk] = []
    all_theirs: list[Shrunk] = []
    for problem in lists.ALL:
        found = [by_hypothesis(problem, number) for number in range(seeds)]
        with tempfile.TemporaryDirectory() as folder:
            write_folder(problem, Path(folder))
            ours = [by_banrye(Path(folder), start) for start, _ in found]
        theirs = [shrunk for _, shrunk in found]
        name = problem.solve.__name__.replace("_", " ")
        print(f"| {name} | {cells(ours)} | {cells(theirs)} |", flush=True)
        all_ours += ours
        all_theirs += theirs
    print(f"| all | {cells(all_ours)} | {cells(all_theirs)} |")


if __name__ == "__main__":
    main()
