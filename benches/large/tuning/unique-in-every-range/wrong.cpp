// It looks for the item to split at from the left end only.
#include <bits/stdc++.h>
using namespace std;

int before[300001], after[300001], last[300001];

bool good(int l, int r) {
    if (l >= r) return true;
    for (int i = l; i <= r; i++)
        if (before[i] < l && after[i] > r) return good(l, i - 1) && good(i + 1, r);
    return false;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        before[i] = last[x], after[i] = n + 1;
        after[last[x]] = i;
        last[x] = i;
    }
    cout << (good(1, n) ? "Yes" : "No") << "\n";
}
