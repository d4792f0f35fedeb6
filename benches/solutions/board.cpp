// BOJ 1018, as a contestant would write it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> board(n);
    for (auto &row : board) cin >> row;
    int best = 64;
    for (int top = 0; top + 8 <= n; top++)
        for (int left = 0; left + 8 <= m; left++) {
            int count = 0;
            for (int i = 0; i < 64; i++) count += (board[top + i / 8][left + i % 8] == 'B') == (i / 8 + i) % 2;
            best = min({best, count, 64 - count});
        }
    cout << best << endl;
}
