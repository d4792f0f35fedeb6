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
            count += pieces[i] = 1 + (partner[i] ? pieces[partner[i] - 1] : 0);
        }
    }
    cout << count << "\n";
}
