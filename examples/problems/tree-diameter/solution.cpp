// Two searches for the furthest vertex. Bug: distances are kept in 32 bits.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<std::vector<std::pair<int, unsigned>>> neighbours(n + 1);
    for (int u, v, weight; scanf("%d %d %d", &u, &v, &weight) == 3;) {
        neighbours[u].emplace_back(v, weight);
        neighbours[v].emplace_back(u, weight);
    }
    auto furthest = [&](int start) {
        std::vector<bool> seen(n + 1);
        std::vector<std::pair<unsigned, int>> reached{{0, start}};
        for (size_t next = 0; next < reached.size(); next++) {
            auto [distance, at] = reached[next];
            seen[at] = true;
            for (auto [to, weight] : neighbours[at])
                if (!seen[to]) reached.emplace_back(distance + weight, to);
        }
        return *std::max_element(reached.begin(), reached.end());
    };
    printf("%u\n", furthest(furthest(1).second).first);
}
