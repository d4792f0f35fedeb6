#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long total = 0;
    vector<int> open;
    for (int i = 0; i < n; i++) {
        while (!open.empty() && a[open.back()] <= a[i]) open.pop_back();
        total += open.empty() ? 0 : open.back() + 1;
        open.push_back(i);
    }
    cout << total << "\n";
}
