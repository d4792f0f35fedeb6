"""Called as testlib's checkers are: checker INPUT OUTPUT ANSWER. Any right pair is accepted."""

import sys
from pathlib import Path
from typing import NoReturn

ACCEPTED, WRONG, MALFORMED, JURY_IS_WRONG = range(4)


def rule(code: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(code)


given, output, answer = (Path(path).read_text().split() for path in sys.argv[1:4])
n, target, *a = map(int, given)
if output == ["-1"]:
    rule(*((ACCEPTED, "no pair") if answer == output else (WRONG, "there is a pair")))
if len(output) != 2 or not all(token.isdecimal() and 1 <= int(token) <= n for token in output):
    rule(MALFORMED, "expected two positions, or -1")
i, j = map(int, output)
if i == j:
    rule(WRONG, "the positions are the same")
if a[i - 1] + a[j - 1] != target:
    rule(WRONG, f"the items add up to {a[i - 1] + a[j - 1]}")
if answer == ["-1"]:
    rule(JURY_IS_WRONG, "the reference missed this pair")
rule(ACCEPTED, "a right pair")
