#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = -1;
    for (auto x : a)
        if (x % 2 && (best < 0 || x < best)) best = x;
    cout << best << "\n";
}
