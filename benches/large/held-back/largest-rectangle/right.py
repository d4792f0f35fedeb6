n = int(input())
a = list(map(int, input().split()))
best = 0
open_bars: list[tuple[int, int]] = []
for i, x in enumerate([*a, 0]):
    start = i
    while open_bars and open_bars[-1][1] >= x:
        start, height = open_bars.pop()
        best = max(best, height * (i - start))
    open_bars.append((start, x))
print(best)
