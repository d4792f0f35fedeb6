"""Bug: takes the vertices' numbers for a topological order."""

n, m = map(int, input().split())
length = [0] * (n + 1)
for start, to in sorted(tuple(map(int, input().split())) for _ in range(m)):
    length[to] = max(length[to], length[start] + 1)
print(max(length))
