#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    long long sum = 0;
    map<int, int> depth{{0, -1}, {n + 1, -1}};
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        auto after = depth.lower_bound(x);
        int d = max(after->second, prev(after)->second) + 1;
        depth.emplace_hint(after, x, d);
        sum += d;
    }
    cout << sum << "\n";
}
