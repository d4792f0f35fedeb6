// BOJ 34145 by the textbook: keep the XOR of neighbouring cells and recount a flip's border,
// O(N + M) a flip.
#include <algorithm>
#include <cstdio>

constexpr int MAX_SIDE = 1000;

static int n, m;
// Bit 0 of a cell is its temperature and bit 1 its humidity, so a flip is an XOR with t.
static unsigned char cell[MAX_SIDE + 2][MAX_SIDE + 2];
// Each cell with the one to its right, and with the one below.
static unsigned char across[MAX_SIDE + 2][MAX_SIDE + 2], down[MAX_SIDE + 2][MAX_SIDE + 2];
static char line[MAX_SIDE + 8];

static int harmonious(int r, int c) {
    int top = across[r][c], left = down[r][c];
    return (top == across[r + 1][c]) & (top != 0) & (left != 0) & (top != left);
}

static int on_border(int r1, int c1, int r2, int c2) {
    int count = 0;
    for (int r : {r1 - 1, r2}) {
        if (r < 1 || r >= n) continue;
        for (int c = std::max(c1 - 1, 1); c <= std::min(c2, m - 1); c++) count += harmonious(r, c);
    }
    for (int c : {c1 - 1, c2}) {
        if (c < 1 || c >= m) continue;
        for (int r = r1; r < r2; r++) count += harmonious(r, c);
    }
    return count;
}

int main() {
    int q;
    if (!std::fgets(line, sizeof line, stdin) || std::sscanf(line, "%d %d %d", &n, &m, &q) != 3) return 1;
    for (int r = 1; r <= n; r++) {
        if (!std::fgets(line, sizeof line, stdin)) return 1;
        for (int c = 1; c <= m; c++) {
            char letter = line[c - 1];
            cell[r][c] = (letter == 'F') + 2 * (letter == 'W') + 3 * (letter == 'A');
        }
    }
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= m; c++) {
            across[r][c] = cell[r][c] ^ cell[r][c + 1];
            down[r][c] = cell[r][c] ^ cell[r + 1][c];
        }
    }
    int count = 0;
    for (int r = 1; r < n; r++) {
        for (int c = 1; c < m; c++) count += harmonious(r, c);
    }
    std::printf("%d\n", count);
    while (q--) {
        int t, r1, c1, r2, c2;
        if (std::scanf("%d %d %d %d %d", &t, &r1, &c1, &r2, &c2) != 5) return 1;
        count -= on_border(r1, c1, r2, c2);
        for (int c = c1; c <= c2; c++) down[r1 - 1][c] ^= t, down[r2][c] ^= t;
        for (int r = r1; r <= r2; r++) across[r][c1 - 1] ^= t, across[r][c2] ^= t;
        count += on_border(r1, c1, r2, c2);
        std::printf("%d\n", count);
    }
}
