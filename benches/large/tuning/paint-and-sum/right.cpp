#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    map<int, long long> runs{{1, 0}, {n + 1, 0}};
    auto split = [&](int i) { return runs.emplace(i, prev(runs.upper_bound(i))->second).first; };
    vector<long long> slope(n + 2), base(n + 2);
    auto add = [&](int i, long long x) {
        for (int j = i; j <= n; j += j & -j) slope[j] += x, base[j] += x * (i - 1);
    };
    auto prefix = [&](int i) {
        long long sum = 0;
        for (int j = i; j; j -= j & -j) sum += slope[j] * i - base[j];
        return sum;
    };
    while (q--) {
        int type, l, r;
        cin >> type >> l >> r;
        auto from = split(l), to = split(r + 1);
        if (type == 1) {
            long long x;
            cin >> x;
            for (auto it = from; it != to; ++it) {
                add(it->first, x - it->second);
                add(next(it)->first, it->second - x);
            }
            runs.erase(from, to);
            runs[l] = x;
        } else {
            cout << prefix(r) - prefix(l - 1) << "\n";
        }
    }
}
