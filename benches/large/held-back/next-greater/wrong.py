# It scans forward, once it knows that something greater lies ahead.
n = int(input())
a = list(map(int, input().split()))
answer = [0] * n
greatest = 0
for i in range(n - 1, -1, -1):
    if a[i] >= greatest:
        greatest = a[i]
    elif a[i] == a[i + 1]:
        answer[i] = answer[i + 1]
    else:
        j = i + 1
        while a[j] <= a[i]:
            j += 1
        answer[i] = j + 1
print(*answer)
