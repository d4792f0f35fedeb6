// It keeps two stacks, and pours all of one into the other when that is empty.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    vector<int> stacks[2];
    while (q--) {
        int kind, x;
        cin >> kind;
        if (kind == 1) {
            cin >> x;
            stacks[1].push_back(x);
            continue;
        }
        auto &own = stacks[kind - 2], &other = stacks[3 - kind];
        if (own.empty())
            for (; !other.empty(); other.pop_back()) own.push_back(other.back());
        cout << own.back() << "\n";
        own.pop_back();
    }
}
