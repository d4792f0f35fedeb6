// Trial division, which is quick unless all are prime.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long total = 0;
    for (auto x : a) {
        long long d = 2;
        while (d * d <= x && x % d) d++;
        total += d * d <= x ? d : x;
    }
    cout << total << "\n";
}
