// It goes through the shorter list, but remembers no answer.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m, q;
    cin >> n >> m >> q;
    vector<vector<int>> near(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        near[u].push_back(v), near[v].push_back(u);
    }
    for (auto &list : near) sort(list.begin(), list.end());
    while (q--) {
        int u, v, shared = 0;
        cin >> u >> v;
        if (near[u].size() > near[v].size()) swap(u, v);
        for (int x : near[u]) shared += binary_search(near[v].begin(), near[v].end(), x);
        cout << shared << "\n";
    }
}
