// The mark for "none yet" is a number that the input may hold.
#include <bits/stdc++.h>
using namespace std;

const long long NONE = 987654321;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = NONE;
    for (auto x : a)
        if (x % 2 && (best == NONE || x < best)) best = x;
    cout << (best == NONE ? -1 : best) << "\n";
}
