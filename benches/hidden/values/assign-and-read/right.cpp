#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> a(n + 1);
    for (int t, l, r, x; cin >> t >> l;) {
        if (t == 2) cout << a[l] << "\n";
        else cin >> r >> x, fill(&a[l], &a[r] + 1, x);
    }
}
