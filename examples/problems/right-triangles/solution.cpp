// Bug: the longest side is taken to come last.
#include <cstdio>

int main() {
    for (int a, b, c; scanf("%d %d %d", &a, &b, &c) == 3 && a > 0;)
        puts(a * a + b * b == c * c ? "right" : "wrong");
}
