#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    bool prime = true;
    for (int d = 2; d * d <= n; d++) prime &= n % d != 0;
    cout << (prime ? "YES" : "NO") << "\n";
}
