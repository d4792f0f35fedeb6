// It goes through all points for each corner.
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
    Point at = p[0];
    auto away = [&](Point c) { return abs(c.first - at.first) + abs(c.second - at.second); };
    do {
        Point next = at;
        for (auto c : p) {
            auto t = turn(at, next, c);
            if (t < 0 || (t == 0 && away(c) > away(next))) next = c;
        }
        at = next, corners++;
    } while (at != p[0]);
    cout << corners << "\n";
}
