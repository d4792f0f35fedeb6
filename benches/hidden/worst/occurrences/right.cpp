#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string t, p;
    cin >> t >> p;
    string s = p + "#" + t;
    vector<int> border(s.size());
    for (size_t i = 1, k = 0; i < s.size(); i++) {
        while (k && s[i] != s[k]) k = border[k - 1];
        border[i] = k += s[i] == s[k];
    }
    cout << count(border.begin(), border.end(), p.size()) << "\n";
}
