// Quicksort around the middle item.
#include <bits/stdc++.h>
using namespace std;

void quick(vector<long long> &a, int l, int r) {
    int i = l, j = r;
    long long pivot = a[(l + r) / 2];
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) swap(a[i++], a[j--]);
    }
    if (l < j) quick(a, l, j);
    if (i < r) quick(a, i, r);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    quick(a, 0, n - 1);
    cout << unique(a.begin(), a.end()) - a.begin() << "\n";
}
