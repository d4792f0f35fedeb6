from itertools import groupby

for _ in range(int(input())):
    input()
    print(max(len(list(run)) for _, run in groupby(input().split())))
