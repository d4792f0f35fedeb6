"""Dijkstra's algorithm. Bug: a vertex is closed when it is pushed, not when it is popped."""

from heapq import heappop, heappush

n, m = map(int, input().split())
neighbours: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, weight = map(int, input().split())
    neighbours[u].append((v, weight))
    neighbours[v].append((u, weight))
source, target = map(int, input().split())
distance = {source: 0}
heap = [(0, source)]
while heap:
    so_far, at = heappop(heap)
    for to, weight in neighbours[at]:
        if to not in distance:
            distance[to] = so_far + weight
            heappush(heap, (distance[to], to))
print(distance[target])
