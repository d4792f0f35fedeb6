// The mark for "no name yet" is a name.
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String best = "null";
        for (int n = in.nextInt(); n > 0; n--) {
            String name = in.next();
            if (best.equals("null") || name.length() > best.length()) best = name;
        }
        System.out.println(best.equals("null") ? 0 : best.length());
    }
}
