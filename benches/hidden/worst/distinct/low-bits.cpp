// Its own table goes by the low bits.
#include <bits/stdc++.h>
using namespace std;

list<long long> table[65536];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    int count = 0;
    for (auto x : a) {
        auto &bucket = table[x & 65535];
        if (find(bucket.begin(), bucket.end(), x) == bucket.end()) bucket.push_front(x), count++;
    }
    cout << count << "\n";
}
