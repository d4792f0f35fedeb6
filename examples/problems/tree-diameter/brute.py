n = int(input())
neighbours: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, weight = map(int, input().split())
    neighbours[u].append((v, weight))
    neighbours[v].append((u, weight))


def furthest(at: int, parent: int) -> int:
    return max((w + furthest(to, at) for to, w in neighbours[at] if to != parent), default=0)


print(max(furthest(start, 0) for start in range(1, n + 1)))
