// It compares at every place.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string t, p;
    cin >> t >> p;
    int count = 0;
    for (size_t i = 0; i + p.size() <= t.size(); i++) {
        size_t k = 0;
        while (k < p.size() && t[i + k] == p[k]) k++;
        count += k == p.size();
    }
    cout << count << "\n";
}
