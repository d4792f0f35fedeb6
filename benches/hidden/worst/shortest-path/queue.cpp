// Bellman and Ford with a queue.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> edges(n + 1);
    for (int u, v, w; cin >> u >> v >> w;) edges[u].push_back({v, w}), edges[v].push_back({u, w});
    vector<long long> far(n + 1, 1e18);
    far[1] = 0;
    vector<bool> queued(n + 1);
    for (deque<int> open{1}; !open.empty(); open.pop_front()) {
        int u = open.front();
        queued[u] = false;
        for (auto [v, w] : edges[u])
            if (far[u] + w < far[v]) {
                far[v] = far[u] + w;
                if (!queued[v]) queued[v] = true, open.push_back(v);
            }
    }
    cout << far[n] << "\n";
}
