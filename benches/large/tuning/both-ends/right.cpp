#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    deque<int> line;
    while (q--) {
        int kind, x;
        cin >> kind;
        if (kind == 1) {
            cin >> x;
            line.push_back(x);
            continue;
        }
        cout << (kind == 2 ? line.front() : line.back()) << "\n";
        kind == 2 ? line.pop_front() : line.pop_back();
    }
}
