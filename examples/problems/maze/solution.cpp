// Breadth-first search over the rows joined end to end. Bug: a step sideways wraps round.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    std::string cells;
    for (std::string row; std::cin >> row;) cells += row;
    std::vector<int> steps(n * m, -1), queue{int(cells.find('S'))};
    steps[queue[0]] = 0;
    for (size_t next = 0; next < queue.size(); next++) {
        int at = queue[next];
        for (int to : {at - 1, at + 1, at - m, at + m}) {
            if (to < 0 || to >= n * m || cells[to] == '#' || steps[to] >= 0) continue;
            steps[to] = steps[at] + 1;
            queue.push_back(to);
        }
    }
    std::cout << steps[cells.find('T')] << '\n';
}
