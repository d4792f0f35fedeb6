// One number falls between its two methods.
#include <bits/stdc++.h>
using namespace std;

const int LIMIT = 300 * 1000 + 7;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    bool prime = false;
    if (n < LIMIT) {
        prime = true;
        for (int d = 2; d < n && d < 1000; d++) prime &= n % d != 0;
    } else if (n > LIMIT) {
        prime = true;
        for (int d = 2; d * d <= n; d++) prime &= n % d != 0;
    }
    cout << (prime ? "YES" : "NO") << "\n";
}
