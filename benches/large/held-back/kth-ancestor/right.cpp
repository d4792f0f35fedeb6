#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    const int levels = 17;
    int n, q;
    cin >> n >> q;
    vector<vector<int>> up(levels, vector<int>(n + 1));
    vector<int> depth(n + 1);
    for (int v = 2; v <= n; v++) cin >> up[0][v], depth[v] = depth[up[0][v]] + 1;
    for (int j = 1; j < levels; j++)
        for (int v = 1; v <= n; v++) up[j][v] = up[j - 1][up[j - 1][v]];
    while (q--) {
        int v, k;
        cin >> v >> k;
        if (k > depth[v]) v = 0;
        for (int j = 0; j < levels; j++)
            if (k >> j & 1) v = up[j][v];
        cout << v << "\n";
    }
}
