package opconform;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Collects garbage at the two moments when the JVM cannot know that it should. */
public final class Heap {
    private static final long MOST_COPIED = 64 << 20;

    private static long copied;

    /** Counts an array that SameDiff copies. Copies are freed by a collection, but do little to bring one on. */
    static INDArray toBeCopied(INDArray array) {
        copied += array.length() * array.dataType().width();
        if (copied > MOST_COPIED) collect();
        return array;
    }

    /** A forked copy of the worker cannot collect. Returns whether it took a collection to make room for one. */
    public static boolean makeRoom() {
        boolean isTight = copied > MOST_COPIED / 2;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage usage = pool.getUsage();
            isTight |= pool.getName().equals("Eden Space") && usage.getUsed() > usage.getCommitted() / 2;
        }
        if (isTight) collect();
        return isTight;
    }

    private static void collect() {
        copied = 0;
        System.gc();
    }
}
