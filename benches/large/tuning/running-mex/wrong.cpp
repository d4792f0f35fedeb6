// After the gap is filled, it steps up to the next one.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    vector<bool> present(400002);
    int mex = 0;
    while (q--) {
        int type, x;
        cin >> type >> x;
        present[x] = type == 1;
        if (type == 2) mex = min(mex, x);
        while (present[mex]) mex++;
        cout << mex << "\n";
    }
}
