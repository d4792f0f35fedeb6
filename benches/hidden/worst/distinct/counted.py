# Keys can collide in a dict.
from collections import Counter

n = int(input())
print(len(Counter(map(int, input().split()))))
