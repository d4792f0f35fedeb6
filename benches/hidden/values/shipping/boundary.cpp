// Off by one at the threshold.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    long long a, b, c;
    cin >> a >> b >> c;
    long long due = max(0LL, a * b - c);
    if (due <= 73519) due += 499;
    cout << due << "\n";
}
