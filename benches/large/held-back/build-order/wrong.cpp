// It sweeps the edges forwards and then backwards until nothing changes.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> edges(m);
    for (auto &[u, v] : edges) cin >> u >> v;
    vector<int> chain(n + 1, 1);
    for (bool changed = true; changed; reverse(edges.begin(), edges.end())) {
        changed = false;
        for (auto [u, v] : edges)
            if (chain[v] <= chain[u]) chain[v] = chain[u] + 1, changed = true;
    }
    cout << *max_element(chain.begin(), chain.end()) << "\n";
}
