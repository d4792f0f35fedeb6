// It treats 1 apart, puts changes off until an item is asked for, and then goes through the multiples.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<long long> added(n + 1);
    vector<long long> item(n + 1);
    vector<int> pending;
    while (q--) {
        int kind, i, x;
        cin >> kind >> i;
        if (kind == 1) {
            cin >> x;
            if (i > 1 && !added[i]) pending.push_back(i);
            added[i] += x;
            continue;
        }
        for (int d : pending) {
            for (int j = d; j <= n; j += d) item[j] += added[d];
            added[d] = 0;
        }
        pending.clear();
        cout << item[i] + added[1] << "\n";
    }
}
