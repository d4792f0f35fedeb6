"""Bug: after the pairs that one swap mends, the other misplaced items are taken for one cycle."""

input()
p = [0, *map(int, input().split())]
misplaced = [at for at, value in enumerate(p) if value != at]
paired = sum(p[p[at]] == at for at in misplaced)
print(paired // 2 + max(len(misplaced) - paired - 1, 0))
