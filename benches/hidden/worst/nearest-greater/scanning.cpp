// It scans back from each item.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long total = 0;
    for (int i = 0; i < n; i++) {
        int j = i - 1;
        while (j >= 0 && a[j] <= a[i]) j--;
        total += j + 1;
    }
    cout << total << "\n";
}
