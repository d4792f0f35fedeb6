#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<long long> added(n + 1);
    while (q--) {
        int kind, i, x;
        cin >> kind >> i;
        if (kind == 1) {
            cin >> x;
            added[i] += x;
            continue;
        }
        long long sum = 0;
        for (int d = 1; d * d <= i; d++)
            if (i % d == 0) sum += added[d] + (d * d < i ? added[i / d] : 0);
        cout << sum << "\n";
    }
}
