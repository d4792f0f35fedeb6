stack = []
for _ in range(int(input())):
    command, *value = input().split()
    if command == "push":
        stack.append(int(value[0]))
    elif command == "pop":
        stack.pop()
    else:
        print(min(stack))
