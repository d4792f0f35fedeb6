// It tries each period until the first mismatch.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s;
    cin >> s;
    int n = s.size();
    for (int p = 1; p <= n; p++) {
        int i = p;
        while (i < n && s[i] == s[i - p]) i++;
        if (i == n) {
            cout << p << "\n";
            break;
        }
    }
}
