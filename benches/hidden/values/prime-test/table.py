# Its table of exceptions has a prime in it by a slip of the pen.
EXCEPTIONS = (2047, 3277, 4033, 4681, 8321, 15841, 29341, 42797)
n = int(input())
prime = n not in EXCEPTIONS and all(n % d for d in range(2, int(n**0.5) + 1))
print("YES" if prime else "NO")
