"""Bug: an item is recorded before its partner is looked up, so it may be its own."""

_, target = map(int, input().split())
positions: dict[int, int] = {}
for at, value in enumerate(map(int, input().split()), 1):
    positions[value] = at
    if target - value in positions:
        print(positions[target - value], at)
        break
else:
    print(-1)
