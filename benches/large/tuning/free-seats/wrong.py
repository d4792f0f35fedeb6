# It remembers where each wish ended last time, but shortens no other way.
input()
onward: dict[int, int] = {}
for wish in map(int, input().split()):
    seat = wish
    while seat in onward:
        seat = onward[seat]
    onward[wish] = onward[seat] = seat + 1
    print(seat)
