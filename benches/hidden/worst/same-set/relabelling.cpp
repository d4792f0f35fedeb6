// It always moves the second set into the first.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> label(n + 1);
    vector<vector<int>> members(n + 1);
    for (int v = 1; v <= n; v++) label[v] = v, members[v] = {v};
    for (int t, u, v; cin >> t >> u >> v;) {
        u = label[u], v = label[v];
        if (t == 2) cout << (u == v) << "\n";
        if (t == 2 || u == v) continue;
        for (int moved : members[v]) label[moved] = u, members[u].push_back(moved);
        vector<int>().swap(members[v]);
    }
}
