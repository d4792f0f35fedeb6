#include <bits/stdc++.h>
using namespace std;

int low[1 << 18], high[1 << 18], lazy[1 << 18];

void shift(int v, int x) { low[v] += x, high[v] += x, lazy[v] += x; }

// Adds x, or takes roots if x is 0.
void update(int v, int l, int r, int from, int to, int x) {
    if (to < l || r < from) return;
    if (from <= l && r <= to) {
        if (x) return shift(v, x);
        int change = int(sqrt(low[v])) - low[v];
        if (int(sqrt(high[v])) - high[v] == change) return shift(v, change);
    }
    shift(2 * v, lazy[v]), shift(2 * v + 1, lazy[v]), lazy[v] = 0;
    int m = (l + r) / 2;
    update(2 * v, l, m, from, to, x), update(2 * v + 1, m + 1, r, from, to, x);
    low[v] = min(low[2 * v], low[2 * v + 1]), high[v] = max(high[2 * v], high[2 * v + 1]);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    for (int i = 1, x; i <= n; i++) cin >> x, update(1, 1, n, i, i, x);
    while (q--) {
        int type, l, r, x = 0;
        cin >> type >> l >> r;
        if (type == 1) cin >> x;
        update(1, 1, n, l, r, x);
        cout << high[1] << "\n";
    }
}
