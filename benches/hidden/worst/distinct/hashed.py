# Keys can collide in a set.
n = int(input())
print(len(set(map(int, input().split()))))
