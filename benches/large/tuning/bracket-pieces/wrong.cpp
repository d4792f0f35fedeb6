// From each closing bracket it hops back over whole pieces, one at a time.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s;
    cin >> s;
    int n = s.size();
    vector<int> open, partner(n, -1), pieces(n);
    long long count = 0;
    for (int i = 0; i < n; i++) {
        if (s[i] == '(') open.push_back(i);
        else if (!open.empty()) {
            partner[i] = open.back(), open.pop_back();
            for (int j = i; j >= 0 && partner[j] >= 0; j = partner[j] - 1) count++;
        }
    }
    cout << count << "\n";
}
