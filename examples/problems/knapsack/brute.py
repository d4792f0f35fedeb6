n, capacity = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]


def best(first: int, room: int) -> int:
    if first == n:
        return 0
    weight, value = items[first]
    taken = value + best(first + 1, room - weight) if weight <= room else 0
    return max(taken, best(first + 1, room))


print(best(0, capacity))
