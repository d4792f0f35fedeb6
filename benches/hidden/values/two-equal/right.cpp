#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    cout << (set<long long>(a.begin(), a.end()).size() < a.size() ? "YES" : "NO") << "\n";
}
