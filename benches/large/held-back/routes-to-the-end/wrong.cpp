// A count of 0 looks to it like one that it has yet to work out.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> next(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        next[u].push_back(v);
    }
    vector<long long> ways(n + 1);
    function<long long(int)> count = [&](int u) -> long long {
        if (u == n) return 1;
        if (ways[u]) return ways[u];
        long long sum = 0;
        for (int v : next[u]) sum += count(v);
        return ways[u] = sum % 1000000007;
    };
    cout << count(1) << "\n";
}
