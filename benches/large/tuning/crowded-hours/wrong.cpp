// It counts the pairs that lie apart in 32 bits.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> starts(n), ends(n);
    for (int i = 0; i < n; i++) cin >> starts[i] >> ends[i];
    sort(ends.begin(), ends.end());
    unsigned apart = 0;
    for (int l : starts) apart += lower_bound(ends.begin(), ends.end(), l) - ends.begin();
    cout << 1LL * n * (n - 1) / 2 - apart << "\n";
}
