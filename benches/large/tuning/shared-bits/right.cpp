#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n), length(n, 1);
    for (auto &x : a) cin >> x;
    int best[30] = {};
    for (int i = 0; i < n; i++) {
        for (int b = 0; b < 30; b++)
            if (a[i] >> b & 1) length[i] = max(length[i], best[b] + 1);
        for (int b = 0; b < 30; b++)
            if (a[i] >> b & 1) best[b] = length[i];
    }
    cout << *max_element(length.begin(), length.end()) << "\n";
}
