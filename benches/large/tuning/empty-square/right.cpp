#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    int best = 0;
    vector side(h + 1, vector<int>(w + 1));
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) {
            if (g[i][j] == '#') continue;
            side[i + 1][j + 1] = min({side[i][j], side[i + 1][j], side[i][j + 1]}) + 1;
            best = max(best, side[i + 1][j + 1]);
        }
    cout << best << "\n";
}
