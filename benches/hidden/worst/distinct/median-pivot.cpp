// Quicksort around the median of three.
#include <bits/stdc++.h>
using namespace std;

void quick(vector<long long> &a, int l, int r) {
    if (r - l < 2) return;
    long long x = a[l], y = a[l + (r - l) / 2], z = a[r - 1];
    long long pivot = max(min(x, y), min(max(x, y), z));
    int i = l, j = r - 1;
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) swap(a[i++], a[j--]);
    }
    quick(a, l, j + 1), quick(a, i, r);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    quick(a, 0, n);
    cout << unique(a.begin(), a.end()) - a.begin() << "\n";
}
