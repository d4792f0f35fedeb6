n, _ = map(int, input().split())
cells = {(row, column): kind for row in range(n) for column, kind in enumerate(input())}
reached = {cell for cell, kind in cells.items() if kind == "S"}
for steps in range(len(cells)):
    if any(cells[cell] == "T" for cell in reached):
        print(steps)
        break
    around = {(r + dr, c + dc) for r, c in reached for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    reached |= {cell for cell in around if cells.get(cell, "#") != "#"}
else:
    print(-1)
