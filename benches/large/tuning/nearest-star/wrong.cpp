// It looks left and right until the gap in x alone is too large, and keeps stars that coincide.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<pair<long long, long long>> stars(n);
    for (auto &[x, y] : stars) cin >> x >> y;
    sort(stars.begin(), stars.end());
    while (q--) {
        long long x, y, best = LLONG_MAX;
        cin >> x >> y;
        auto meet = [&](long long sx, long long sy) { best = min(best, (sx - x) * (sx - x) + (sy - y) * (sy - y)); };
        int at = lower_bound(stars.begin(), stars.end(), pair{x, y}) - stars.begin(), size = stars.size(), looked = 0;
        auto may_help = [&](int i) { return i >= 0 && i < size && (stars[i].first - x) * (stars[i].first - x) < best; };
        for (int step : {1, -1})
            for (int i = at - (step < 0); may_help(i); i += step) meet(stars[i].first, stars[i].second), looked++;
        cout << best << "\n";
    }
}
