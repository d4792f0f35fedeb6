// BOJ 25682 by the textbook: two-dimensional prefix sums, O(NM).
#include <algorithm>
#include <cstdio>

constexpr int MAX_SIDE = 2000;

// differing[r][c]: squares in the first r rows and c columns that differ from one colouring.
static int differing[MAX_SIDE + 1][MAX_SIDE + 1];
static char line[MAX_SIDE + 8];

int main() {
    int n, m, k;
    if (!std::fgets(line, sizeof line, stdin) || std::sscanf(line, "%d %d %d", &n, &m, &k) != 3) return 1;
    for (int r = 1; r <= n; r++) {
        if (!std::fgets(line, sizeof line, stdin)) return 1;
        for (int c = 1; c <= m; c++) {
            int differs = (line[c - 1] == 'W') != ((r + c) % 2 == 1);
            differing[r][c] = differing[r - 1][c] + differing[r][c - 1] - differing[r - 1][c - 1] + differs;
        }
    }
    int fewest = k * k;
    for (int r = k; r <= n; r++) {
        for (int c = k; c <= m; c++) {
            int count = differing[r][c] - differing[r - k][c] - differing[r][c - k] + differing[r - k][c - k];
            fewest = std::min(fewest, std::min(count, k * k - count));
        }
    }
    std::printf("%d\n", fewest);
}
