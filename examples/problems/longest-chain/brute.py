n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]


def longest(at: int) -> int:
    return max((1 + longest(to) for start, to in edges if start == at), default=0)


print(max(longest(start) for start in range(1, n + 1)))
