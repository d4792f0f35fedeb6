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


cells = sorted((a[i][j], i, j) for i in range(h) for j in range(w))
print(max(longest(i, j) for _, i, j in cells))
