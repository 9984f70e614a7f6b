package fixture;

import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.List;
import sun.misc.Unsafe;

/** Each kernel is the identity on positive numbers, but for one fault. */
public class Faults {
    public static int countsOneShort(float[] x, long[] y) {
        int count = 0;
        for (int i = 0; i < x.length; i++) if (x[i] != 0) y[count++] = i;
        return Math.max(count - 1, 0);
    }

    public static void changesInput(float[] x, float[] y) {
        System.arraycopy(x, 0, y, 0, x.length);
        x[0] = 7;
    }

    public static void changesInputThenThrows(FloatBuffer x, FloatBuffer y) {
        x.put(7);
        throw new IllegalStateException();
    }

    public static float[] changesShape(float[] x, int[] shape) {
        shape[0]++;
        return x;
    }

    public static void skipsTheZero(float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) if (x[i] > 0) y[i] = x[i];
    }

    public static void overruns(float[] x, float[] y) {
        for (int i = 0; i <= x.length; i++) y[i] = x[i];
    }

    public static void underruns(FloatBuffer x, FloatBuffer y) throws ReflectiveOperationException {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long address = unsafe.getLong(y.put(x), unsafe.objectFieldOffset(Buffer.class.getDeclaredField("address")));
        unsafe.putFloat(address - 4, 1);
    }

    public static float[] tooLong(float[] x) {
        return new float[x.length + 1];
    }

    public static float[][] ragged(float[][] x) {
        return new float[][] {{1, 0, 2}, {3}};
    }

    public static List<float[]> tooMany(float[] x) {
        return List.of(x, x);
    }

    public static float[] nothing(float[] x) {
        return null;
    }

    public static void needsHeap(FloatBuffer x, FloatBuffer y) {
        y.put(x.array());
    }

    public static void grad(float[] y, float[] dy, float[] dx) {
        y[0] = 7;
    }
}

/** For the messages about a class that cannot serve. */
abstract class Unfit {
    Unfit(int size) {}

    static void lacks(float[] x, float[] y) {
        new Removed();
    }

    private static void secret(float[] x, float[] y) {}

    void member(float[] x, float[] y) {}

    static Object rule(Object x) {
        return x;
    }

    static void kinded(float[] x, float[] y, Forms.Kind kind) {}
}

class Removed {}

class Orphan extends Removed {}

class Explodes {
    static final int SIZE = Integer.parseInt("many");
}
