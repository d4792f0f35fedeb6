// Bisection. Bug: below 1 the root is larger than x, and so outside the interval.
#include <cstdio>

int main() {
    double x;
    if (scanf("%lf", &x) != 1) return 1;
    double low = 0, high = x;
    for (int step = 0; step < 100; step++) {
        double middle = (low + high) / 2;
        (middle * middle * middle < x ? low : high) = middle;
    }
    printf("%.9f\n", low);
}
