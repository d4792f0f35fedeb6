import java.io.*;
import java.util.*;

/** BOJ 1018, as a contestant would write it. */
public class Board {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sizes = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(sizes.nextToken()), m = Integer.parseInt(sizes.nextToken());
        String[] board = new String[n];
        for (int row = 0; row < n; row++) board[row] = in.readLine();
        int best = 64;
        for (int top = 0; top + 8 <= n; top++)
            for (int left = 0; left + 8 <= m; left++) {
                int count = 0;
                for (int i = 0; i < 64; i++)
                    if ((board[top + i / 8].charAt(left + i % 8) == 'B') == ((i / 8 + i) % 2 == 0)) count++;
                best = Math.min(best, Math.min(count, 64 - count));
            }
        System.out.println(best);
    }
}
