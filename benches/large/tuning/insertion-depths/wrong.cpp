// It walks down the tree, with a shortcut only for a new least or greatest key.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    long long sum = 0;
    int root;
    cin >> root;
    int least = root, most = root;
    vector<int> depth(n + 1);
    vector<array<int, 2>> child(n + 1);
    for (int i = 1; i < n; i++) {
        int x;
        cin >> x;
        int v = x < least ? least : x > most ? most : root;
        while (child[v][x > v]) v = child[v][x > v];
        child[v][x > v] = x;
        sum += depth[x] = depth[v] + 1;
        least = min(least, x), most = max(most, x);
    }
    cout << sum << "\n";
}
