"""Runs the parts of scripts/bench in a scratch folder, with an empty build cache."""

import os
import sys
import tempfile

import answer
import solvers
import throughput

PARTS = {
    "throughput": throughput.programs,
    "packed": throughput.packed,
    "answer": answer.time_to_the_answer,
    "rebuild": answer.rebuild,
    "solvers": solvers.against_the_textbook,
    "search": throughput.in_process,
}

chosen = sys.argv[1:] or list(PARTS)
if not set(chosen) <= set(PARTS):
    sys.exit(f"the parts are: {' '.join(PARTS)}")
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    os.environ["BANRYE_CACHE_DIR"] = f"{scratch}/cache"
    for part in chosen:
        PARTS[part]()
