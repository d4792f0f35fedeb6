// It looks back over the last 500 items only.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n), length(n, 1);
    for (auto &x : a) cin >> x;
    for (int i = 0; i < n; i++)
        for (int j = max(0, i - 500); j < i; j++)
            if (a[i] & a[j]) length[i] = max(length[i], length[j] + 1);
    cout << *max_element(length.begin(), length.end()) << "\n";
}
