# A running sum that equals the modulus is not reduced.
MOD = 10**9 + 9
n = int(input())
a = list(map(int, input().split()))
total = 0
for x in a:
    total += x
    if total > MOD:
        total -= MOD
print(total)
