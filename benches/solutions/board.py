"""BOJ 1018, as a contestant would write it."""

n, m = map(int, input().split())
board = [input() for _ in range(n)]
best = 64
for top in range(n - 7):
    for left in range(m - 7):
        count = 0
        for row in range(top, top + 8):
            for column in range(left, left + 8):
                if board[row][column] != "BW"[(row + column) % 2]:
                    count += 1
        best = min(best, count, 64 - count)
print(best)
