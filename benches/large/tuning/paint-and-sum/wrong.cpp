// It keeps runs of equal items, and walks over them for each sum.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    map<int, long long> runs{{1, 0}, {n + 1, 0}};
    auto split = [&](int i) { return runs.emplace(i, prev(runs.upper_bound(i))->second).first; };
    while (q--) {
        int type, l, r;
        cin >> type >> l >> r;
        auto from = split(l), to = split(r + 1);
        if (type == 1) {
            long long x;
            cin >> x;
            runs.erase(from, to);
            runs[l] = x;
        } else {
            long long sum = 0;
            for (auto it = from; it != to; ++it) sum += it->second * (next(it)->first - it->first);
            cout << sum << "\n";
        }
    }
}
