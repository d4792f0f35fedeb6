#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s;
    cin >> s;
    int n = s.size();
    vector<int> border(n);
    for (int i = 1, k = 0; i < n; i++) {
        while (k && s[i] != s[k]) k = border[k - 1];
        if (s[i] == s[k]) k++;
        border[i] = k;
    }
    cout << n - border[n - 1] << "\n";
}
