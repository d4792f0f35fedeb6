// It spreads the numbers over N even buckets, and sorts each by insertion.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long low = *min_element(a.begin(), a.end()), high = *max_element(a.begin(), a.end());
    vector<vector<long long>> buckets(n);
    for (auto x : a) {
        auto &b = buckets[(x - low) * n / (high - low + 1)];
        b.push_back(x);
        for (int i = b.size() - 1; i > 0 && b[i - 1] > b[i]; i--) swap(b[i - 1], b[i]);
    }
    for (auto &b : buckets)
        for (auto x : b) cout << x << "\n";
}
