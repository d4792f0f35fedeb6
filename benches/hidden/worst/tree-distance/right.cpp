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
    vector<int> jump(n + 1, 1);
    for (int v : order) {
        int p = up[v], j = jump[p];
        jump[v] = depth[p] - depth[j] == depth[j] - depth[jump[j]] ? jump[j] : p;
    }
    for (int u, v; cin >> u >> v;) {
        int total = depth[u] + depth[v];
        if (depth[u] < depth[v]) swap(u, v);
        while (depth[u] > depth[v]) u = depth[jump[u]] >= depth[v] ? jump[u] : up[u];
        while (u != v) tie(u, v) = jump[u] != jump[v] ? pair(jump[u], jump[v]) : pair(up[u], up[v]);
        cout << total - 2 * depth[u] << "\n";
    }
}
