// Bug: after a mismatch the search starts again from nothing, not from the next shorter border.
#include <iostream>
#include <string>

int main() {
    std::string s;
    std::cin >> s;
    std::cout << 0;
    for (size_t at = 1, border = 0; at < s.size(); at++) {
        if (s[at] != s[border]) border = 0;
        if (s[at] == s[border]) border++;
        std::cout << ' ' << border;
    }
    std::cout << '\n';
}
