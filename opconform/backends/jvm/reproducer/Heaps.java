import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

class Heaps {
    /** If the answer is right, the program runs again with each byte of junk in new native memory. */
    static synchronized void exit(boolean right, String message) {
        int[] junk = {$JUNK};
        boolean first = System.getenv("$HEAP_NUMBER") == null;
        for (int heap = 0; right && first && heap < junk.length; heap++) {
            System.out.println("Right on heap " + (heap + 1) + " of " + (junk.length + 1) + ".");
            right = passesWith(junk[heap]);
            if (!right) message = "on heap " + (heap + 2);
        }
        if (first || !right) System.out.println((right ? "OK: " : "FAIL: ") + message);
        if (first && right) System.out.println($CAVEAT);
        Runtime.getRuntime().halt(right ? 0 : 1);
    }

    static boolean passesWith(int junk) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.add(System.getProperty("jdk.launcher.sourcefile", "Reproducer"));
        ProcessBuilder again = new ProcessBuilder(command).inheritIO();
        again.environment().put("$HEAP_NUMBER", "other");
        again.environment().put("MALLOC_PERTURB_", Integer.toString(junk ^ 0xFF));
        again.environment().merge("$TUNABLES", "$NO_THREAD_CACHE", (own, ours) -> own + ":" + ours);
        try {
            return again.start().waitFor() == 0;
        } catch (Exception error) {
            error.printStackTrace();
            return false;
        }
    }
}
