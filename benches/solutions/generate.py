"""The shell loop's generator: boards of the sizes that `--size small` makes."""

import random
import sys

random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else None)
n, m = random.randint(8, 13), random.randint(8, 13)
print(n, m)
for _ in range(n):
    print("".join(random.choices("BW", k=m)))
