// The mark for "nothing pending" may be assigned.
#include <bits/stdc++.h>
using namespace std;

const int NONE = -(1 << 28) + 12345;
int lazy[4096];

void push(int v) {
    if (lazy[v] != NONE) lazy[2 * v] = lazy[2 * v + 1] = lazy[v], lazy[v] = NONE;
}

void assign(int v, int a, int b, int l, int r, int x) {
    if (r < a || b < l) return;
    if (l <= a && b <= r) return void(lazy[v] = x);
    push(v);
    assign(2 * v, a, (a + b) / 2, l, r, x), assign(2 * v + 1, (a + b) / 2 + 1, b, l, r, x);
}

int get(int v, int a, int b, int i) {
    if (a == b) return lazy[v];
    push(v);
    return i <= (a + b) / 2 ? get(2 * v, a, (a + b) / 2, i) : get(2 * v + 1, (a + b) / 2 + 1, b, i);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    fill(begin(lazy), end(lazy), NONE);
    lazy[1] = 0;
    for (int t, l, r, x; cin >> t >> l;) {
        if (t == 2) cout << get(1, 1, n, l) << "\n";
        else cin >> r >> x, assign(1, 1, n, l, r, x);
    }
}
