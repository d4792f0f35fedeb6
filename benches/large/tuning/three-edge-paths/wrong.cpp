// The product of two degrees overflows an int.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<pair<int, int>> edges(n - 1);
    vector<int> degree(n + 1);
    for (auto &[u, v] : edges) cin >> u >> v, degree[u]++, degree[v]++;
    long long count = 0;
    for (auto [u, v] : edges) count += (degree[u] - 1) * (degree[v] - 1);
    cout << count << "\n";
}
