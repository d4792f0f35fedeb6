#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    size_t best = 0;
    for (string s; cin >> s;) best = max(best, s.size());
    cout << best << "\n";
}
