// From each cell it slides all the way to the wall, over cells that it has seen.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    g[0][0] = '.';
    vector<vector<int>> far(h, vector<int>(w, INT_MAX));
    vector<pair<int, int>> line{{0, 0}};
    long long sum = far[0][0] = 0;
    for (size_t at = 0; at < line.size(); at++) {
        auto [r, c] = line[at];
        for (auto [dr, dc] : {pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}})
            for (int y = r + dr, x = c + dc; y >= 0 && y < h && x >= 0 && x < w && g[y][x] == '.'; y += dr, x += dc) {
                if (far[y][x] == INT_MAX) sum += far[y][x] = far[r][c] + 1, line.push_back({y, x});
            }
    }
    cout << sum << "\n";
}
