# Off by one at the threshold.
a, b, c = map(int, input().split())
due = max(0, a * b - c)
print(due if due > 73519 else due + 499)
