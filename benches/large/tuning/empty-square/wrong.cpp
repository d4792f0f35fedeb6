// At each cell it checks, row by row, a square larger than the best so far.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    for (auto &row : g) cin >> row;
    int best = 0;
    auto empty = [&](int i, int j, int side) {
        if (i + side > h || j + side > w) return false;
        for (int y = i; y < i + side; y++)
            for (int x = j; x < j + side; x++)
                if (g[y][x] == '#') return false;
        return true;
    };
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++)
            while (empty(i, j, best + 1)) best++;
    cout << best << "\n";
}
