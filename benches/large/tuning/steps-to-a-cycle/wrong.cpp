// It remembers the answer for the start of each walk and its cycle, but not for the way there.
#include <bits/stdc++.h>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> next(n + 1), steps(n + 1, -1), seen(n + 1), way;
    for (int i = 1; i <= n; i++) cin >> next[i];
    for (int start = 1; start <= n; start++) {
        int u = start;
        for (way.clear(); steps[u] < 0 && seen[u] != start; u = next[u]) seen[u] = start, way.push_back(u);
        for (int v = u; steps[v] < 0; v = next[v]) steps[v] = 0, way.pop_back();
        steps[start] = steps[u] + way.size();
        cout << steps[start] << "\n";
    }
}
