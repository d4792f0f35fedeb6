// Its bucket sort expects the values to be spread evenly.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    long long low = *min_element(a.begin(), a.end()), high = *max_element(a.begin(), a.end());
    vector<vector<int>> buckets(n);
    for (int x : a) {
        auto &b = buckets[(x - low) * n / (high - low + 1)];
        b.push_back(x);
        for (int i = b.size() - 1; i > 0 && b[i - 1] > b[i]; i--) swap(b[i - 1], b[i]);
    }
    a.clear();
    for (auto &b : buckets) a.insert(a.end(), b.begin(), b.end());
    int best = 0;
    for (int i = 1; i < n; i++) best = max(best, a[i] - a[i - 1]);
    cout << best << "\n";
}
