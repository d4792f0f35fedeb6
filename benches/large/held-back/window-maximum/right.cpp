#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    deque<int> kept;
    for (int i = 0; i < n; i++) {
        while (!kept.empty() && a[kept.back()] <= a[i]) kept.pop_back();
        kept.push_back(i);
        if (kept.front() <= i - k) kept.pop_front();
        int best = kept.front();
        if (i >= k - 1) cout << a[best] << "\n";
    }
}
