// It passes over a node by its sum, where it should go by its largest item.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<long long> sum(4 * n), most(4 * n);
    function<void(int, int, int, int, int, long long)> change = [&](int at, int l, int r, int from, int to, long long x) {
        if (to < l || r < from || sum[at] < x) return;
        if (l == r) {
            if (x) sum[at] %= x;
            else cin >> sum[at];
            most[at] = sum[at];
            return;
        }
        int m = (l + r) / 2;
        change(2 * at, l, m, from, to, x), change(2 * at + 1, m + 1, r, from, to, x);
        sum[at] = sum[2 * at] + sum[2 * at + 1], most[at] = max(most[2 * at], most[2 * at + 1]);
    };
    function<long long(int, int, int, int, int)> total = [&](int at, int l, int r, int from, int to) {
        if (to < l || r < from) return 0LL;
        if (from <= l && r <= to) return sum[at];
        int m = (l + r) / 2;
        return total(2 * at, l, m, from, to) + total(2 * at + 1, m + 1, r, from, to);
    };
    change(1, 1, n, 1, n, 0);
    while (q--) {
        int kind, l, r, x;
        cin >> kind >> l >> r;
        if (kind == 1) cin >> x, change(1, 1, n, l, r, x);
        else cout << total(1, 1, n, l, r) << "\n";
    }
}
