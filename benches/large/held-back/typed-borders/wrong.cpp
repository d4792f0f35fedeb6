// It follows failure links, whose cost evens out only if nothing is erased.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    string s;
    vector<int> border(q + 2);
    while (q--) {
        int kind;
        cin >> kind;
        if (kind == 2) {
            s.pop_back();
            continue;
        }
        char c;
        cin >> c;
        int n = s.size(), k = border[n];
        while (k > 0 && s[k] != c) k = border[k];
        if (n > 0 && s[k] == c) k++;
        s += c;
        border[n + 1] = k;
        cout << k << "\n";
    }
}
