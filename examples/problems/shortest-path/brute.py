n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
source, target = map(int, input().split())
distance = [10**18] * (n + 1)
distance[source] = 0
for _ in range(n):
    for u, v, weight in edges:
        distance[v] = min(distance[v], distance[u] + weight)
        distance[u] = min(distance[u], distance[v] + weight)
print(distance[target])
