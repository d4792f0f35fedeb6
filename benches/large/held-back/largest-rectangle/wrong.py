# It widens each bar both ways, unless the whole width could not beat the best so far.
n = int(input())
a = list(map(int, input().split()))
best = 0
for i, x in enumerate(a):
    if x * n <= best or (i > 0 and a[i - 1] == x):
        continue
    left = right = i
    while left > 0 and a[left - 1] >= x:
        left -= 1
    while right < n - 1 and a[right + 1] >= x:
        right += 1
    best = max(best, x * (right - left + 1))
print(best)
