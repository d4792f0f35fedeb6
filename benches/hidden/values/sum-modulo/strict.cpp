// A running sum that equals the modulus is not reduced.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1e9 + 9;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long sum = 0;
    for (auto x : a) {
        sum += x;
        if (sum > MOD) sum -= MOD;
    }
    cout << sum << "\n";
}
