// Its gaps are powers of two, so odd and even places meet only in the last pass.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    for (int gap = 1 << 18; gap > 0; gap /= 2) {
        if (gap > 1 && gap < n) {
            for (int start = 0; start < gap; start++) {
                vector<long long> part;
                for (int i = start; i < n; i += gap) part.push_back(a[i]);
                sort(part.begin(), part.end());
                for (int i = start; i < n; i += gap) a[i] = part[i / gap];
            }
        }
    }
    for (int i = 1; i < n; i++)
        for (int j = i; j > 0 && a[j - 1] > a[j]; j--) swap(a[j - 1], a[j]);
    for (auto x : a) cout << x << "\n";
}
