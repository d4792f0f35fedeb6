import java.io.*;

/** A correct solution with L = 6: message m paints m + 1 cells. */
public class Counting {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        boolean paints = in.readLine().equals("registrar");
        if (paints) {
            out.print("6\n" + "0110100110\n".repeat(10));
            out.flush();
        }
        for (int count = Integer.parseInt(in.readLine()); count > 0; count--) {
            String line = in.readLine();
            if (paints) {
                int last = Integer.parseInt(line, 2);
                for (int cell = 0; cell < 100; cell++) {
                    out.print(cell <= last ? 'X' : '.');
                    if (cell % 10 == 9) out.println();
                }
            } else {
                out.println(Integer.toBinaryString(64 + line.length() - 1).substring(1));
            }
            out.flush();
        }
    }
}
