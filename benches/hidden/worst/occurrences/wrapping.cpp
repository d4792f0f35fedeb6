// Its hash wraps around at 2^64.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string t, p;
    cin >> t >> p;
    unsigned long long want = 0, have = 0, top = 1;
    for (char c : p) want = want * 131 + c, top *= 131;
    int count = 0;
    for (size_t i = 0; i < t.size(); i++) {
        have = have * 131 + t[i] - (i >= p.size() ? top * t[i - p.size()] : 0);
        count += i + 1 >= p.size() && have == want;
    }
    cout << count << "\n";
}
