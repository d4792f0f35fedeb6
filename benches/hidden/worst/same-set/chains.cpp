// It neither shortens paths nor joins by size.
#include <bits/stdc++.h>
using namespace std;

vector<int> up;

int root(int v) { return up[v] == v ? v : root(up[v]); }

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    up.resize(n + 1);
    iota(up.begin(), up.end(), 0);
    for (int t, u, v; cin >> t >> u >> v;) {
        u = root(u), v = root(v);
        if (t == 1) up[u] = v;
        else cout << (u == v) << "\n";
    }
}
