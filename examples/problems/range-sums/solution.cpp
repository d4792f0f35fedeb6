// A Fenwick tree. Bug: an update does not store the new value in `a`.
#include <cstdio>
#include <vector>

int main() {
    int n, q;
    if (scanf("%d %d", &n, &q) != 2) return 1;
    std::vector<long long> a(n + 1), tree(n + 1);
    auto add = [&](int at, long long amount) {
        for (; at <= n; at += at & -at) tree[at] += amount;
    };
    auto prefix = [&](int at) {
        long long sum = 0;
        for (; at > 0; at -= at & -at) sum += tree[at];
        return sum;
    };
    for (int i = 1; i <= n && scanf("%lld", &a[i]) == 1; i++) add(i, a[i]);
    for (int kind, first, second; q-- && scanf("%d %d %d", &kind, &first, &second) == 3;) {
        if (kind == 1) add(first, second - a[first]);
        else printf("%lld\n", prefix(second) - prefix(first - 1));
    }
}
