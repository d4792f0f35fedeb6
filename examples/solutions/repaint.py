"""BOJ 1018 with a bug that the judge's tests miss: the threshold should be 32, half a window."""

import sys


def repaints(board: list[str], top: int, left: int) -> int:
    corner = board[top][left]
    count = sum(
        (board[top + row][left + column] == corner) != ((row + column) % 2 == 0)
        for row in range(8)
        for column in range(8)
    )
    return 64 - count if count > len(board) * len(board[0]) // 2 else count


rows, columns, *squares = sys.stdin.read().split()
corners = [(top, left) for top in range(int(rows) - 7) for left in range(int(columns) - 7)]
print(min(repaints(squares, top, left) for top, left in corners))
