#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    int top = *max_element(a.begin(), a.end());
    vector<int> least(top + 1);
    for (int p = 2; p * p <= top; p++)
        if (!least[p])
            for (int k = p * p; k <= top; k += p) least[k] = least[k] ? least[k] : p;
    long long total = 0;
    for (auto x : a) total += least[x] ? least[x] : x;
    cout << total << "\n";
}
