package opconform;

import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** The threads of libnd4j. From Python this would cost over a second, for JPype to wrap the native class. */
public final class Threads {
    /** The first call says into how many parts work is split, and the second how many run at once. */
    public static void use(int count) {
        Nd4j.getEnvironment().setMaxMasterThreads(count);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(count);
    }
}
