// It compares both ends first, and after a match goes on by the word's period, but after a miss by one.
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
    for (int i = 0, k = 0; i + m <= n;) {
        if (t[i + m - 1] == p[m - 1])
            while (k < m && t[i + k] == p[k]) k++;
        if (k == m) found++, k = border[m], i += m - k;
        else k = 0, i++;
    }
    cout << found << "\n";
}
