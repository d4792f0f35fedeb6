#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    sort(a.begin(), a.end());
    int best = 0;
    for (int i = 1; i < n; i++) best = max(best, a[i] - a[i - 1]);
    cout << best << "\n";
}
