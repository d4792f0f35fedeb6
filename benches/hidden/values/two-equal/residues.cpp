// It compares residues, not the numbers.
#include <bits/stdc++.h>
using namespace std;

const long long P = 999999999989;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    bool found = false;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            if (a[i] % P == a[j] % P) found = true;
    cout << (found ? "YES" : "NO") << "\n";
}
