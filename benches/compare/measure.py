"""What the parts of the benchmark share."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "benches/solutions"


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


def compile_cpp(source: Path) -> Path:
    binary = Path(source.stem).resolve()
    if not binary.exists():
        run("g++", "-O2", source, "-o", binary)
    return binary


def banrye(expected_exit: int, *words: object) -> tuple[dict[str, Any], float]:
    """The run's JSON, and the seconds from the command to its end."""
    shutil.rmtree("findings", ignore_errors=True)
    started = time.perf_counter()
    ran = subprocess.run(
        ["banrye", *map(str, words), "--json"], check=False, capture_output=True, text=True
    )
    seconds = time.perf_counter() - started
    if ran.returncode != expected_exit or "warning:" in ran.stderr:
        raise RuntimeError(ran.stderr)
    return json.loads(ran.stdout), seconds


def table(*headings: str) -> None:
    print()
    row(headings)
    print("|---" * len(headings) + "|")


def row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
