"""Bug: greedy by value per weight, or else the best single item. Neither is always right."""

n, room = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
total = 0
for weight, value in sorted(items, key=lambda item: -item[1] / item[0]):
    if weight <= room:
        room -= weight
        total += value
print(max(total, max(value for _, value in items)))
