// It carries and borrows bit by bit, which evens out only in one direction.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    string s;
    cin >> n >> q >> s;
    int ones = count(s.begin(), s.end(), '1');
    while (q--) {
        int kind, length = 0;
        cin >> kind;
        char from = kind == 1 ? '1' : '0', to = from ^ 1;
        while (length < n && s[length] == from) s[length++] = to;
        if (length < n) s[length] = from;
        ones += (kind == 1 ? 1 : -1) * ((length < n) - length);
        cout << ones << "\n";
    }
}
