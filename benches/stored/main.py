"""Times `banrye test` beside `oj test`, on three samples of an unchanged C++ solution.

Both must be on the path. oj is handed a finished binary, so its time holds no build.
"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROUNDS = 21
SOLUTION = """#include <bits/stdc++.h>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }
"""
COMMANDS = {
    "oj test": ["oj", "test", "-c", "./solution"],
    "banrye test": ["banrye", "test", ".", "solution.cpp"],
}


def write_problem(folder: Path) -> None:
    (folder / "solution.cpp").write_text(SOLUTION)
    (folder / "test").mkdir()
    for number in (1, 2, 3):
        (folder / f"test/sample-{number}.in").write_text(f"{number} 10\n")
        (folder / f"test/sample-{number}.out").write_text(f"{number + 10}\n")


def seconds(command: list[str], folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_problem(folder)
        seconds(["g++", "-O2", "solution.cpp", "-o", "solution"], folder)
        # The first run of each fills its caches; the rest take turns, so that both meet the same load.
        rounds = [[seconds(it, folder) for it in COMMANDS.values()] for _ in range(ROUNDS + 1)][1:]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print("\n| Three samples | Median | Times as fast |\n|---|---|---|")
    for tool, median in zip(COMMANDS, medians, strict=True):
        print(f"| `{tool}` | {median * 1000:.0f} ms | {medians[0] / median:.1f} |")


if __name__ == "__main__":
    main()
