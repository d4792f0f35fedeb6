#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    using Stamp = int;
    vector<Stamp> marked(100001);
    Stamp now = 1;
    int q;
    cin >> q;
    while (q--) {
        int kind, x;
        cin >> kind;
        if (kind == 3) now++;
        else if (cin >> x, kind == 1) marked[x] = now;
        else cout << (marked[x] == now ? "Yes" : "No") << "\n";
    }
}
