#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    string s;
    vector<int> border(q + 2);
    vector<array<int, 2>> step(q + 2);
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
        step[n] = n ? step[k] : array<int, 2>{0, 0};
        k = step[n][c - 'a'];
        step[n][c - 'a'] = n + 1;
        s += c;
        border[n + 1] = k;
        cout << k << "\n";
    }
}
