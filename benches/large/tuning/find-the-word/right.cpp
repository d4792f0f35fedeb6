#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string p, t;
    cin >> p >> t;
    int m = p.size(), n = t.size(), found = 0;
    vector<int> border(m + 1);
    for (int i = 1, k = 0; i < m; border[++i] = k) {
        while (k && p[i] != p[k]) k = border[k];
        k += p[i] == p[k];
    }
    for (int i = 0, k = 0; i < n; i++) {
        while (k && (k == m || t[i] != p[k])) k = border[k];
        k += t[i] == p[k];
        found += k == m;
    }
    cout << found << "\n";
}
