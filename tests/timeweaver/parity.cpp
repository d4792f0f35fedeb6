// A correct solution with L = 4. The grid's left half is 0 and its right half 1. Five cells are
// painted, each in a row and a column of its own: the four bits and their parity.
#include <algorithm>
#include <iostream>
#include <string>

char parity(const std::string& digits) {
    return '0' + std::count(digits.begin(), digits.end(), '1') % 2;
}

int main() {
    std::string role, line;
    int count;
    std::cin >> role;
    if (role == "registrar") {
        std::cout << "4\n";
        for (int row = 0; row < 10; row++) std::cout << "0000011111\n";
    }
    // `cin` flushes `cout` before it reads.
    for (std::cin >> count; count > 0 && std::cin >> line; count--) {
        if (role == "registrar") {
            line += parity(line);
            for (int row = 0; row < 10; row++) {
                std::string cells(10, '.');
                if (row < 5) cells[row + 5 * (line[row] - '0')] = 'X';
                std::cout << cells << '\n';
            }
        } else {
            std::replace(line.begin(), line.end(), '?', parity(line));
            std::cout << line.substr(0, 4) << '\n';
        }
    }
}
