#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    vector<bool> present(400002);
    priority_queue<int, vector<int>, greater<int>> missing;
    for (int x = 0; x <= q; x++) missing.push(x);
    while (q--) {
        int type, x;
        cin >> type >> x;
        present[x] = type == 1;
        if (type == 2) missing.push(x);
        while (present[missing.top()]) missing.pop();
        cout << missing.top() << "\n";
    }
}
