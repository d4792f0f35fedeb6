// It counts each prefix sum in 16 bits, and treats the sum 0 apart.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    map<long long, unsigned short> seen;
    long long sum = 0, zeros = 1, ranges = 0;
    for (auto x : a) {
        sum += x;
        ranges += sum ? seen[sum]++ : zeros++;
    }
    cout << ranges << "\n";
}
