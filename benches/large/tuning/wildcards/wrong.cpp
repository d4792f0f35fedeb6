// It tries every length for every star, and remembers nothing.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string raw, p, t;
    cin >> raw >> t;
    for (char c : raw)
        if (c != '*' || p.empty() || p.back() != '*') p += c;
    function<bool(size_t, size_t)> fits = [&](size_t i, size_t j) -> bool {
        if (i == p.size()) return j == t.size();
        if (p[i] != '*') return j < t.size() && p[i] == t[j] && fits(i + 1, j + 1);
        return fits(i + 1, j) || (j < t.size() && fits(i, j + 1));
    };
    auto has_enough = [&](char c) { return count(p.begin(), p.end(), c) <= count(t.begin(), t.end(), c); };
    cout << (has_enough('a') && has_enough('b') && fits(0, 0) ? "Yes" : "No") << "\n";
}
