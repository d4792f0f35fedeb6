package banrye;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Runs a program many times in one JVM, with fresh classes and streams each time.
 * Its arguments are a folder of classes and the main one, or a jar that names its own.
 * system/channel.rs describes the protocol.
 */
public final class WarmServer {
    /** What the program gets in place of FileDescriptor's own, so that it may close them. */
    public static volatile FileDescriptor in, out, err;

    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static volatile Closeable[] streams;
    private static volatile Integer exitCode;
    private static volatile boolean mainThrew;

    private WarmServer() {}

    /** Stands in for System.exit. With the streams closed, no finally block is heard from. */
    public static synchronized void exit(int code) {
        if (exitCode == null) {
            exitCode = code;
            closeStreams();
        }
        throw new Error(null, null, false, false) {};
    }

    public static void main(String[] arguments) throws Exception {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream("/proc/self/fd/3")));
        OutputStream replies = new FileOutputStream("/proc/self/fd/4");
        long pid = Long.parseLong(new File("/proc/self").getCanonicalFile().getName());
        String mainClass = arguments.length > 1 ? arguments[1] : readJar(arguments[0]);
        if (arguments.length > 1) readClasses(new File(arguments[0]), "");
        if (!Modifier.isStatic(mainMethod(mainClass).getModifiers())) return;
        reply(replies, 0, 0, 0);
        for (byte[] header = new byte[4]; ; ) {
            requests.readFully(header);
            byte[] body = new byte[ByteBuffer.wrap(header).order(ByteOrder.nativeOrder()).getInt()];
            requests.readFully(body);
            String[] fields = new String(body, "UTF-8").split("\0", -1);
            reply(replies, pid, 0, 0);
            long started = System.nanoTime();
            int code = run(mainMethod(mainClass), Arrays.copyOfRange(fields, 2, fields.length - 1));
            reply(replies, (code & 255) << 8, (System.nanoTime() - started) / 1000, THREADS.activeCount());
        }
    }

    private static void reply(OutputStream replies, long first, long micros, long strays) throws IOException {
        ByteBuffer numbers = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
        replies.write(numbers.putLong(first).putLong(micros).putLong(0).putLong(strays).array());
    }

    private static void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                readClasses(file, name + ".");
            } else if (name.endsWith(".class")) {
                CLASSES.put(name.replaceFirst("\\.class$", ""), ClassPatcher.patch(Files.readAllBytes(file.toPath())));
            }
        }
    }

    /** Gives the main class. Kotlin's own library is left to the class path, where it is loaded once. */
    private static String readJar(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (!name.endsWith(".class") || name.matches("(kotlin|org/jetbrains|org/intellij|META-INF)/.*")) continue;
                byte[] bytes = new byte[(int) entry.getSize()];
                new DataInputStream(jar.getInputStream(entry)).readFully(bytes);
                CLASSES.put(name.replaceFirst("\\.class$", "").replace('/', '.'), ClassPatcher.patch(bytes));
            }
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** The main method of a new copy of the program, whose statics are not yet set. */
    private static Method mainMethod(String className) throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader(WarmServer.class.getClassLoader()) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = CLASSES.get(name);
                if (bytes == null) return getParent().loadClass(name);
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
        Method main = loader.loadClass(className).getMethod("main", String[].class);
        main.setAccessible(true);
        return main;
    }

    private static int run(Method main, String[] arguments) throws IOException, InterruptedException {
        openStreams();
        exitCode = null;
        mainThrew = false;
        Thread.setDefaultUncaughtExceptionHandler(null);
        Thread first = new Thread(THREADS, () -> invoke(main, arguments), "main");
        first.start();
        // As the JVM does, wait for every thread that is not a daemon, unless one calls exit.
        for (Thread thread = first; thread != null; thread = anyUserThread()) {
            boolean hadExited = exitCode != null;
            thread.join(20);
            if (hadExited && thread.isAlive()) break;
        }
        closeStreams();
        return exitCode != null ? exitCode : mainThrew ? 1 : 0;
    }

    private static void invoke(Method main, String[] arguments) {
        try {
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            mainThrew = true;
            if (exitCode != null) return;
            Thread thread = Thread.currentThread();
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            thread.getUncaughtExceptionHandler().uncaughtException(thread, cause);
        }
    }

    private static Thread anyUserThread() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        for (int index = THREADS.enumerate(threads) - 1; index >= 0; index--) {
            if (!threads[index].isDaemon()) return threads[index];
        }
        return null;
    }

    private static void openStreams() throws IOException {
        FileInputStream input = new FileInputStream("/proc/self/fd/0");
        FileOutputStream output = new FileOutputStream("/proc/self/fd/1");
        FileOutputStream errors = new FileOutputStream("/proc/self/fd/2");
        streams = new Closeable[] {input, output, errors};
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(errors, 128), true));
    }

    private static void closeStreams() {
        for (Closeable stream : streams) {
            try {
                stream.close();
            } catch (IOException ignored) {
                // The program's own close could have failed likewise.
            }
        }
    }
}
