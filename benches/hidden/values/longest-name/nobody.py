# The mark for "no name yet" is a name.
best = "nobody"
for _ in range(int(input())):
    name = input()
    if best == "nobody" or len(name) > len(best):
        best = name
print(0 if best == "nobody" else len(best))
