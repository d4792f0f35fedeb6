"""One test to an input, as the generator of a shell loop usually has."""

import random
import sys

random.seed(sys.argv[1])
n = random.randint(1, 6)
print(f"1\n{n}")
print(*(random.randint(1, 100) for _ in range(n)))
