#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> near(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        near[u].push_back(v);
    }
    vector<int> mate(n + 1), seen(n + 1), waiting(n);
    int round = 0, matched = 0;
    function<bool(int)> place = [&](int u) {
        if (seen[u] == round) return false;
        seen[u] = round;
        for (int v : near[u])
            if (!mate[v]) return mate[v] = u, true;
        for (int v : near[u])
            if (place(mate[v])) return mate[v] = u, true;
        return false;
    };
    iota(waiting.begin(), waiting.end(), 1);
    for (int before = -1; before < matched;) {
        before = matched, round++;
        vector<int> left;
        for (int u : waiting) {
            if (place(u)) matched++;
            else left.push_back(u);
        }
        waiting = left;
    }
    cout << matched << "\n";
}
