n = int(input())
a = list(map(int, input().split()))
answer = [0] * n
waiting: list[int] = []
for i, x in enumerate(a):
    while waiting and a[waiting[-1]] < x:
        answer[waiting.pop()] = i + 1
    waiting.append(i)
print(*answer)
