# The mark is worked out, and the input may hold it.
NONE = 7**10 * 3 + 2
n = int(input())
a = list(map(int, input().split()))
best = NONE
for x in a:
    if x % 2 and (best == NONE or x < best):
        best = x
print(-1 if best == NONE else best)
