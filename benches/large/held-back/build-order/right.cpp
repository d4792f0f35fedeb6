#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> edges(m);
    for (auto &[u, v] : edges) cin >> u >> v;
    vector<int> chain(n + 1, 1);
    vector<vector<int>> next(n + 1);
    vector<int> waits(n + 1), ready;
    for (auto [u, v] : edges) next[u].push_back(v), waits[v]++;
    for (int u = 1; u <= n; u++)
        if (!waits[u]) ready.push_back(u);
    for (size_t i = 0; i < ready.size(); i++)
        for (int v : next[ready[i]]) {
            chain[v] = max(chain[v], chain[ready[i]] + 1);
            if (!--waits[v]) ready.push_back(v);
        }
    cout << *max_element(chain.begin(), chain.end()) << "\n";
}
