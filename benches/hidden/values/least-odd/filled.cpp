// The mark is what memset leaves, which the source never spells out.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    int none, best;
    memset(&none, 0x5b, sizeof none);
    best = none;
    for (auto x : a)
        if (x % 2 && (best == none || x < best)) best = x;
    cout << (best == none ? -1 : best) << "\n";
}
