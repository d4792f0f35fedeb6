"""A correct solution with L = 2 that does all that the rules allow and a judge might not expect.

Its paintings are random and depend on the message's place in the run, so that different messages
give the same word. It pads its lines, ends them with CRLF, logs, and reads to the end of its input.
"""

import os
import random
import sys

# Fails if one run can see the folder of another.
os.mkdir("state")


def reply(lines):
    sys.stdout.write("".join(f"{line} \t\r\n" for line in lines))
    sys.stdout.flush()
    print("replied", file=sys.stderr)


if input() == "registrar":
    reply([2] + ["1111111111"] * 10)
    for index in range(int(input())):
        painted = random.sample(range(100), (int(input(), 2) + index) % 4 + 1)
        reply(
            "".join(".X"[10 * row + column in painted] for column in range(10)) for row in range(10)
        )
else:
    for index in range(int(input())):
        reply([format((len(input()) - 1 - index) % 4, "02b")])
print()
sys.stdin.read()
