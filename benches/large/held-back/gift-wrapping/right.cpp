#include <bits/stdc++.h>
using namespace std;

using Point = pair<long long, long long>;

__int128 turn(Point a, Point b, Point c) {
    return (__int128)(b.first - a.first) * (c.second - a.second) - (__int128)(b.second - a.second) * (c.first - a.first);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<Point> p(n);
    for (auto &[x, y] : p) cin >> x >> y;
    sort(p.begin(), p.end());
    p.erase(unique(p.begin(), p.end()), p.end());
    if (p.size() == 1) return cout << "1\n", 0;
    int corners = 0;
    for (int half = 0; half < 2; half++) {
        vector<Point> hull;
        for (auto c : p) {
            while (hull.size() > 1 && turn(hull.end()[-2], hull.back(), c) <= 0) hull.pop_back();
            hull.push_back(c);
        }
        corners += hull.size() - 1;
        reverse(p.begin(), p.end());
    }
    cout << corners << "\n";
}
