s = input()
kept: list[str] = []
for letter in s:
    if letter == "c" and kept[-2:] == ["a", "b"]:
        del kept[-2:]
    else:
        kept.append(letter)
print(len(kept))
