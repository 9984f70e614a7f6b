import java.nio.FloatBuffer;
import java.util.Arrays;

public class Kernels {
    public enum Kind { SINGLE, WIDE }

    private final float alpha;

    public Kernels(float alpha) {
        this.alpha = alpha;
    }

    public float[] leaky(float[] x) {
        float[] y = new float[x.length];
        for (int i = 0; i < x.length; i++) y[i] = x[i] < 0 ? alpha * x[i] : x[i];
        return y;
    }

    public static void relu(float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) y[i] = Math.max(x[i], 0);
    }

    /** The planted fault. */
    public static void relu(double[] x, double[] y) {
        for (int i = 0; i < x.length; i++) y[i] = Math.abs(x[i]) + 1;
    }

    public static void reluGrad(float[] x, float[] dy, float[] dx) {
        for (int i = 0; i < x.length; i++) dx[i] = x[i] > 0 ? dy[i] : 0;
    }

    /** Needs heap buffers, and the JVM option. */
    public static void negate(FloatBuffer src, FloatBuffer dst, int n, Kind kind) {
        if (kind != Kind.SINGLE || !Boolean.getBoolean("acme.ready")) throw new IllegalStateException();
        for (int i = 0; i < n; i++) dst.array()[dst.arrayOffset() + i] = -src.get(i);
    }

    public static long[] sameShape(long[] x) {
        return Arrays.copyOf(x, x.length);
    }
}
