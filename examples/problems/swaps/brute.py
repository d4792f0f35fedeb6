input()
p = list(map(int, input().split()))
swaps = 0
for at in range(len(p)):
    found = p.index(at + 1)
    swaps += found != at
    p[at], p[found] = p[found], p[at]
print(swaps)
