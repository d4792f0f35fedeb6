s = input()
n = len(s)
twice = s + s
i, j, k = 0, 1, 0
while i < n and j < n and k < n:
    if twice[i + k] == twice[j + k]:
        k += 1
        continue
    if twice[i + k] > twice[j + k]:
        i += k + 1
    else:
        j += k + 1
    if i == j:
        j += 1
    k = 0
start = min(i, j)
print(twice[start : start + n])
