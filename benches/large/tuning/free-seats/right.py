input()
onward: dict[int, int] = {}
for wish in map(int, input().split()):
    seat = wish
    passed = []
    while seat in onward:
        passed.append(seat)
        seat = onward[seat]
    for taken in passed:
        onward[taken] = seat
    onward[wish] = onward[seat] = seat + 1
    print(seat)
