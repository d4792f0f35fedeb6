#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<pair<long long, long long>> lines(n), hull;
    for (auto &[a, b] : lines) cin >> a >> b;
    sort(lines.begin(), lines.end());
    for (auto [a, b] : lines) {
        if (!hull.empty() && hull.back().first == a) continue;
        while (hull.size() > 1) {
            auto [a1, b1] = hull.end()[-2];
            auto [a2, b2] = hull.back();
            if ((a2 - a1) * (b - b1) > (b2 - b1) * (a - a1)) break;
            hull.pop_back();
        }
        hull.push_back({a, b});
    }
    while (q--) {
        long long x;
        cin >> x;
        auto at = [&](int i) { return hull[i].first * x + hull[i].second; };
        int low = 0, high = hull.size() - 1;
        while (low < high) {
            int middle = (low + high) / 2;
            if (at(middle) <= at(middle + 1)) high = middle;
            else low = middle + 1;
        }
        cout << at(low) << "\n";
    }
}
