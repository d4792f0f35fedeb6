// It looks through the window again whenever the largest number leaves it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    int best = 0;
    for (int i = 0; i < n; i++) {
        if (a[i] >= a[best]) best = i;
        if (best <= i - k)
            for (int j = ++best; j <= i; j++)
                if (a[j] >= a[best]) best = j;
        if (i >= k - 1) cout << a[best] << "\n";
    }
}
