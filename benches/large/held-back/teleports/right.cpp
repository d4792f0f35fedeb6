#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    string g, row;
    while (cin >> row) g += row;
    vector<vector<int>> cells(128);
    for (int i = 0; i < h * w; i++)
        if (islower(g[i])) cells[g[i]].push_back(i);
    vector<int> far(h * w, -1), line{0}, used(128, -1);
    long long sum = far[0] = 0;
    for (size_t at = 0; at < line.size(); at++) {
        int u = line[at];
        auto go = [&](int v) {
            if (g[v] != '#' && far[v] < 0) sum += far[v] = far[u] + 1, line.push_back(v);
        };
        if (u >= w) go(u - w);
        if (u + w < h * w) go(u + w);
        if (u % w) go(u - 1);
        if (u % w < w - 1) go(u + 1);
        if (used[g[u]] >= 0) continue;
        used[g[u]] = far[u];
        for (int v : cells[g[u]]) go(v);
    }
    cout << sum << "\n";
}
