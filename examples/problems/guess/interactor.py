"""Called as Kattis's validators are: interactor INPUT ANSWER FEEDBACK_DIR.

Sends N, and then answers each guess with "higher", "lower" or "correct".
"""

import sys
from pathlib import Path
from typing import NoReturn

ACCEPTED, WRONG = 42, 43


def reject(message: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(WRONG)


n, secret = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _ in range(n.bit_length()):
    line = sys.stdin.readline().strip()
    if not line.isdecimal():
        reject("expected a guess")
    if int(line) == secret:
        print("correct", flush=True)
        sys.exit(ACCEPTED)
    print("higher" if int(line) < secret else "lower", flush=True)
reject(f"not found in {n.bit_length()} guesses")
