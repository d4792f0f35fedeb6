"""Keeps the minima on a second stack. Bug: an item that ties with the least is not put there."""

stack: list[int] = []
minima = [10**18]
for _ in range(int(input())):
    command, *value = input().split()
    if command == "push":
        stack.append(int(value[0]))
        if stack[-1] < minima[-1]:
            minima.append(stack[-1])
    elif command == "min":
        print(minima[-1])
    elif stack.pop() == minima[-1]:
        minima.pop()
