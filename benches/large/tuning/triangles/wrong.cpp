// It tries every path of two edges that does not start at a leaf.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> adjacent(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        adjacent[u].push_back(v), adjacent[v].push_back(u);
    }
    vector<int> mark(n + 1);
    long long count = 0;
    for (int u = 1; u <= n; u++) {
        if (adjacent[u].size() < 2) continue;
        for (int v : adjacent[u]) mark[v] = u;
        for (int v : adjacent[u])
            for (int w : adjacent[v]) count += mark[w] == u;
    }
    cout << count / 6 << "\n";
}
