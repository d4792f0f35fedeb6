// Bug: a run is followed past the end, into what an earlier test left in the array.
#include <algorithm>
#include <cstdio>

int a[200001];

int main() {
    int tests, n;
    if (scanf("%d", &tests) != 1) return 1;
    while (tests-- && scanf("%d", &n) == 1) {
        for (int i = 0; i < n; i++)
            if (scanf("%d", &a[i]) != 1) return 1;
        int best = 0;
        for (int start = 0, end = 0; start < n; start = end) {
            while (a[end] == a[start]) end++;
            best = std::max(best, end - start);
        }
        printf("%d\n", best);
    }
}
