"""A correct solution with L = 3: message m paints m + 1 cells.

The tests break copies of it by replacing a piece of its text.
"""

import sys

BITS = 3


def reply(lines):
    print("\n".join(lines), flush=True)


def paint(message):
    cells = ("X" * (message + 1)).ljust(100, ".")
    return [cells[start : start + 10] for start in range(0, 100, 10)]


def registrar():
    grid = ["0000011111"] * 10
    reply([str(BITS)] + grid)
    for _index in range(int(sys.stdin.readline())):
        message = int(sys.stdin.readline(), 2)
        reply(paint(message))


def brue():
    for _index in range(int(sys.stdin.readline())):
        word = sys.stdin.readline().strip()
        message = len(word) - 1
        reply([format(message, "03b")])


if sys.stdin.readline().strip() == "registrar":
    registrar()
else:
    brue()
