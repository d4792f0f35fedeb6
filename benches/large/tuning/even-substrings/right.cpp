#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s;
    cin >> s;
    vector<int> seen(2 * s.size() + 1);
    int balance = s.size();
    seen[balance] = 1;
    long long count = 0;
    for (char c : s) {
        balance += c == 'a' ? 1 : -1;
        count += seen[balance]++;
    }
    cout << count << "\n";
}
