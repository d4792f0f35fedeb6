#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> group(n + 1);
    vector<vector<int>> members(n + 1);
    for (int v = 1; v <= n; v++) group[v] = v, members[v] = {v};
    long long pairs = 0;
    while (q--) {
        int u, v;
        cin >> u >> v;
        int a = group[u], b = group[v];
        if (a != b) {
            if (members[a].size() < members[b].size()) swap(a, b);
            pairs += 1LL * members[a].size() * members[b].size();
            for (int x : members[b]) group[x] = a, members[a].push_back(x);
            vector<int>().swap(members[b]);
        }
        cout << pairs << "\n";
    }
}
