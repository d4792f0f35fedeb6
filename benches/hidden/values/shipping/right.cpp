#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    long long a, b, c;
    cin >> a >> b >> c;
    long long due = max(0LL, a * b - c);
    cout << due + (due < 73519 ? 499 : 0) << "\n";
}
