// It climbs one edge at a time.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n;
    vector<vector<int>> next(n + 1);
    for (int i = 1, u, v; i < n; i++) cin >> u >> v, next[u].push_back(v), next[v].push_back(u);
    vector<int> up(n + 1, 1), depth(n + 1), order{1};
    for (int i = 0; i < n; i++)
        for (int v : next[order[i]])
            if (v != up[order[i]]) up[v] = order[i], depth[v] = depth[up[v]] + 1, order.push_back(v);
    cin >> q;
    for (int u, v; cin >> u >> v;) {
        int steps = 0;
        for (; u != v; steps++) depth[u] > depth[v] ? u = up[u] : v = up[v];
        cout << steps << "\n";
    }
}
