#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> up(n + 1), weight(n + 1), heavy(n + 1), top(n + 1, 1);
    for (int v = 2; v <= n; v++) cin >> up[v];
    for (int v = n; v > 1; v--) {
        weight[up[v]] += ++weight[v];
        if (!heavy[up[v]] || weight[v] > weight[heavy[up[v]]]) heavy[up[v]] = v;
    }
    for (int v = 2; v <= n; v++) top[v] = heavy[up[v]] == v ? top[up[v]] : v;
    while (q--) {
        int u, v;
        cin >> u >> v;
        while (top[u] != top[v]) {
            if (top[u] < top[v]) swap(u, v);
            u = up[top[u]];
        }
        cout << min(u, v) << "\n";
    }
}
