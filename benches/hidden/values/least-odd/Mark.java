// The mark for "none yet" is a number that the input may hold.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long best = 123456789;
        for (int n = in.nextInt(); n > 0; n--) {
            long x = in.nextLong();
            if (x % 2 == 1 && (best == 123456789 || x < best)) best = x;
        }
        System.out.println(best == 123456789 ? -1 : best);
    }
}
