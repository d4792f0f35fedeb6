#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    string s;
    cin >> n >> q >> s;
    int ones = count(s.begin(), s.end(), '1');
    // Runs of equal bits, the lowest last.
    vector<pair<char, int>> runs;
    auto push = [&](char c, int length) {
        if (!runs.empty() && runs.back().first == c) runs.back().second += length;
        else if (length) runs.push_back({c, length});
    };
    for (int i = n; i--;) push(s[i], 1);
    while (q--) {
        int kind, length = 0;
        cin >> kind;
        char from = kind == 1 ? '1' : '0', to = from ^ 1;
        if (runs.back().first == from) length = runs.back().second, runs.pop_back();
        if (length < n) {
            if (!--runs.back().second) runs.pop_back();
            push(from, 1);
        }
        push(to, length);
        ones += (kind == 1 ? 1 : -1) * ((length < n) - length);
        cout << ones << "\n";
    }
}
