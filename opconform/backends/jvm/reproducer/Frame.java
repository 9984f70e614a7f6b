import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

class Frame {
    record Result(String dtype, long[] shape, Number[] values) {}

    /** An element is right between low and high. A bound of "?" means that there is no right answer. */
    record Expected(String name, String dtype, long[] shape, String[] values, String[] low, String[] high,
        int[] at) {}

    static Expected expect(String name, String dtype, long[] shape, String values, String low, String high) {
        System.out.println("expected " + name + ": " + show(dtype, shape, split(values)));
        return new Expected(name, dtype, shape, split(values), split(low), split(high), null);
    }

    /** Of a large result, only the elements at these flat positions are listed and checked. */
    static Expected only(String positions, Expected listed) {
        System.out.println("at " + positions);
        int[] at = Arrays.stream(split(positions)).mapToInt(Integer::parseInt).toArray();
        return new Expected(listed.name, listed.dtype, listed.shape, listed.values, listed.low, listed.high, at);
    }

    /**
     * Values from low up to high, rounded to so many bits, or down to whole numbers with none. The last slice
     * along the axis of this length and stride is multiplied by tail. Before it, all but one in oneIn are zero.
     */
    static String seeded(long seed, double low, double high, int tail, int oneIn, int count, int length, int stride, int bits) {
        StringBuilder words = new StringBuilder();
        for (int i = 0; i < count; i++) {
            int h = i + (int) (seed * 0x9E3779B9L);
            h = (h ^ h >>> 16) * 0x85EBCA6B;
            h = (h ^ h >>> 13) * 0xC2B2AE35;
            long hash = Integer.toUnsignedLong(h ^ h >>> 16);
            boolean last = i / stride % length == length - 1;
            double x = last || hash % oneIn == 0 ? low + (high - low) * (hash / 0x1p32) : 0;
            if (bits > 0 && bits < 53) {
                int step = Math.max(Math.getExponent((float) x), bits == 11 ? -14 : -126) - bits + 1;
                x = Math.scalb(Math.rint(Math.scalb((double) (float) x, -step)), step);
            }
            int factor = last ? tail : 1;
            words.append(bits == 0 ? Long.toString((long) Math.floor(x) * factor) : Double.toString(x * factor));
            words.append(' ');
        }
        return words.toString();
    }

    /** A first call with other values. Only the second one is checked. */
    static void earlier(Callable<?> calls) {
        try {
            calls.call();
        } catch (Throwable refusal) {
            System.out.println("the first call was refused: " + refusal);
        }
    }

    static Expected expectExactly(String name, String dtype, long[] shape, String values) {
        return expect(name, dtype, shape, values, values, values);
    }

    /** A wanted size of -1 is that of a dim which depends on the data, and which inference cannot know. */
    static boolean fits(long[] shape, long[] wanted) {
        if (shape.length != wanted.length) return false;
        for (int i = 0; i < shape.length; i++) if (wanted[i] != -1 && shape[i] != wanted[i]) return false;
        return true;
    }

    static long[] shape(long... sizes) {
        return sizes;
    }

    static String[] split(String words) {
        return words.isBlank() ? new String[0] : words.strip().split("\\s+");
    }

    static String show(String dtype, long[] shape, Object[] values) {
        String start = Arrays.toString(Arrays.copyOf(values, Math.min(values.length, 64)));
        return dtype + (shape == null ? "" : " of shape " + Arrays.toString(shape))
            + (values.length == 0 ? "" : " " + start) + (values.length > 64 ? " ..." : "");
    }

    /** Makes the calls. An exception is a refusal. */
    static <T> T attempt(boolean mayRefuse, Callable<T> calls) {
        CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS).execute(() -> exit(false, "no answer in 30 s"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> exit(false, "the JVM ended before a verdict")));
        T answer = null;
        Throwable refusal = null;
        try {
            answer = calls.call();
        } catch (Throwable error) {
            refusal = error;
        }
        WATCHES.forEach(Runnable::run);
        while (refusal != null && refusal.getCause() != null) refusal = refusal.getCause();
        if (refusal != null && !mayRefuse) refusal.printStackTrace();
        if (refusal != null) exit(mayRefuse, "got a refusal: " + refusal);
        return answer;
    }

    static void check(List<Result> results, Expected... expected) {
        if (results.size() != expected.length) {
            exit(false, "got " + results.size() + " results, expected " + expected.length);
        }
        for (int k = 0; k < expected.length; k++) {
            Result got = results.get(k);
            Expected wanted = expected[k];
            if (got == null || wanted == null) continue;
            System.out.println("got      " + wanted.name + ": " + show(got.dtype, got.shape, got.values));
            if (!List.of(wanted.dtype.split(" or ")).contains(got.dtype)) exit(false, "wrong dtype");
            if (got.shape != null && !fits(got.shape, wanted.shape)) exit(false, "wrong shape");
            for (int i = 0; i < wanted.values.length; i++) {
                int at = wanted.at == null ? i : wanted.at[i];
                if (!isRight(got.values[at], wanted.values[i], wanted.low[i], wanted.high[i])) {
                    exit(false, "element " + at + " is " + got.values[at] + ", expected " + wanted.values[i]);
                }
            }
        }
        exit(true, "the answer is right");
    }

    static boolean isRight(Number got, String value, String low, String high) {
        if (low.equals("?")) return true;
        if (got instanceof Float x) {
            return x.isNaN() ? value.equals("NaN") : Float.parseFloat(low) <= x && x <= Float.parseFloat(high);
        }
        if (got instanceof Double x) {
            return x.isNaN() ? value.equals("NaN") : Double.parseDouble(low) <= x && x <= Double.parseDouble(high);
        }
        BigInteger n = new BigInteger(got.toString());
        return new BigInteger(low).compareTo(n) <= 0 && n.compareTo(new BigInteger(high)) <= 0;
    }

    static void notRefused(List<Result> results) {
        for (Result got : results) System.out.println("got " + show(got.dtype, got.shape, got.values));
        exit(false, "invalid input was not refused");
    }

    static void exit(boolean right, String message) {
        System.out.println((right ? "OK: " : "FAIL: ") + message);
        Runtime.getRuntime().halt(right ? 0 : 1);
    }

    static float fromHalf(int bits) {
        int exponent = bits >> 10 & 31, fraction = bits & 1023;
        float finite = Math.scalb(exponent == 0 ? 2f * fraction : 1024f + fraction, exponent - 25);
        return Math.copySign(exponent < 31 ? finite : fraction == 0 ? 1 / 0f : Float.NaN, bits);
    }

    /** Checks for damage, which run after the calls. */
    static final List<Runnable> WATCHES = new ArrayList<>();
}
