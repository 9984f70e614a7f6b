package opconform;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import org.bytedeco.javacpp.Pointer;

/** Collects garbage at the two moments when the JVM cannot know that it should. */
public final class Heap {
    private static final long CHECK_EVERY = 32 << 20;
    private static final long MOST_GROWTH = 128 << 20;

    private static long unchecked;
    private static long leastResident = Long.MAX_VALUE;

    /** ND4J's own copies of tensors are freed only after a collection, and add little to the Java heap. */
    static void noteTensors(long bytes) {
        if ((unchecked += bytes) < CHECK_EVERY) return;
        unchecked = 0;
        long resident = Pointer.physicalBytes();
        leastResident = Math.min(leastResident, resident);
        if (resident - leastResident > MOST_GROWTH) {
            leastResident = resident;
            System.gc();
        }
    }

    /** A forked copy cannot collect, so it needs room. Returns whether a collection was needed to make some. */
    public static boolean makeRoom() {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage usage = pool.getUsage();
            if (pool.getName().equals("Eden Space") && usage.getUsed() > usage.getCommitted() / 2) {
                System.gc();
                return true;
            }
        }
        return false;
    }
}
