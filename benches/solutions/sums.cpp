#include <cstdio>

int main() {
    int tests, n, x;
    for (scanf("%d", &tests); tests > 0; tests--) {
        long long sum = 0;
        for (scanf("%d", &n); n > 0; n--) scanf("%d", &x), sum += x;
        printf("%lld\n", sum);
    }
}
