# It compares residues, not the numbers.
P = (1 << 45) - 55
n = int(input())
a = list(map(int, input().split()))
a = sorted(x % P for x in a)
found = False
for i in range(1, n):
    if a[i] == a[i - 1]:
        found = True
print("YES" if found else "NO")
