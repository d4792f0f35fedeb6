# It searches again from each match.
t, p = input(), input()
count, at = 0, t.find(p)
while at >= 0:
    count, at = count + 1, t.find(p, at + 1)
print(count)
