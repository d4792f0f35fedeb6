#!/usr/bin/env python3
"""Prints the table of docs/mutants.md: how soon each mutant is caught, and how it shrinks."""

import json
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SEEDS = range(1, 21)


def banrye(*words: object) -> Any:
    command = [ROOT / "target/release/banrye", *words, "--json"]
    ran = subprocess.run(list(map(str, command)), check=False, capture_output=True)
    if ran.returncode > 1:
        raise RuntimeError(ran.stderr.decode())
    return json.loads(ran.stdout)


def catch(problem: str, mutant: str, seed: int) -> Any:
    with tempfile.TemporaryDirectory() as out:
        flags = ["--seed", seed, "--time", "60s", "--out", out]
        return banrye("stress", problem, f"mutant:{mutant}", *flags)["findings"]


def spread(numbers: list[int]) -> str:
    return f"{statistics.median_low(numbers):,} ({max(numbers):,})"


subprocess.run(["cargo", "build", "-q", "--release", "--locked"], cwd=ROOT, check=True)
print("| Problem | Mutant | Found at case | Shrunk to (seeds) | Runs |\n|---|---|---|---|---|")
for problem in banrye("list")["problems"]:
    for mutant in problem["mutants"]:
        found = [finding for seed in SEEDS for finding in catch(problem["name"], mutant, seed)]
        sizes = Counter(finding["size"] for finding in found).most_common()
        cells = [
            problem["name"],
            f"`{mutant}`",
            spread([finding["case"] for finding in found]),
            "; ".join(f"{size} ({count})" for size, count in sizes),
            spread([finding["shrink_runs"] for finding in found]),
        ]
        print("|", " | ".join(cells), "|", flush=True)
