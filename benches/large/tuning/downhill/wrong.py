# It recurses along the path, with a limit that suits paths of about H + W cells.
import sys

sys.setrecursionlimit(10000)
h, w = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
known = [[0] * w for _ in range(h)]


def longest(i: int, j: int) -> int:
    if not known[i][j]:
        best = 0
        for y, x in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
            if 0 <= y < h and 0 <= x < w and a[y][x] < a[i][j]:
                best = max(best, longest(y, x))
        known[i][j] = best + 1
    return known[i][j]


print(max(longest(i, j) for i in range(h) for j in range(w)))
