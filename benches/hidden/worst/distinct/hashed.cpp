// Keys can collide in the standard table.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    unordered_map<long long, int> seen;
    for (auto x : a) seen[x]++;
    cout << seen.size() << "\n";
}
