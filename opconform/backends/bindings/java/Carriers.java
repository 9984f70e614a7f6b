import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

class Carriers extends Frame {
    static float[] floats(String values) {
        return (float[]) parse(float.class, values, word -> word.startsWith("0x")
            ? Float.intBitsToFloat(Integer.parseUnsignedInt(word.substring(2), 16)) : Float.parseFloat(word));
    }

    static double[] doubles(String values) {
        return (double[]) parse(double.class, values, word -> word.startsWith("0x")
            ? Double.longBitsToDouble(Long.parseUnsignedLong(word.substring(2), 16)) : Double.parseDouble(word));
    }

    static long[] longs(String values) {
        return (long[]) parse(long.class, values, Long::parseLong);
    }

    static int[] ints(String values) {
        return (int[]) parse(int.class, values, Integer::parseInt);
    }

    static short[] shorts(String values) {
        return (short[]) parse(short.class, values, Short::parseShort);
    }

    static char[] chars(String values) {
        return (char[]) parse(char.class, values, word -> (char) Integer.parseInt(word));
    }

    static byte[] bytes(String values) {
        return (byte[]) parse(byte.class, values, Byte::parseByte);
    }

    static boolean[] booleans(String values) {
        return (boolean[]) parse(boolean.class, values, word -> !word.equals("0"));
    }

    static Object parse(Class<?> type, String values, Function<String, Object> parser) {
        return array(type, Arrays.stream(split(values)).map(parser).toList());
    }

    /** With a shape, an array of arrays. */
    static Object array(Class<?> type, List<Object> elements, int... shape) {
        Object array = Array.newInstance(type, shape.length < 2 ? new int[] {elements.size()} : shape);
        for (int i = 0, count = Array.getLength(array); i < count; i++) {
            int step = elements.size() / count;
            Array.set(array, i, shape.length < 2 ? elements.get(i)
                : array(type, elements.subList(i * step, (i + 1) * step), Arrays.copyOfRange(shape, 1, shape.length)));
        }
        return array;
    }

    /** Those of an array, an array of arrays or a buffer, in order. */
    static List<Object> elements(Object tensor) {
        if (tensor instanceof Object[] rows) {
            return Arrays.stream(rows).filter(row -> row != null).flatMap(row -> elements(row).stream()).toList();
        }
        int count = tensor instanceof Buffer buffer ? buffer.limit() : Array.getLength(tensor);
        return IntStream.range(0, count).mapToObj(i -> element(tensor, i)).toList();
    }

    static Object element(Object tensor, int i) {
        if (tensor instanceof FloatBuffer buffer) return buffer.get(i);
        if (tensor instanceof DoubleBuffer buffer) return buffer.get(i);
        if (tensor instanceof LongBuffer buffer) return buffer.get(i);
        if (tensor instanceof IntBuffer buffer) return buffer.get(i);
        if (tensor instanceof ShortBuffer buffer) return buffer.get(i);
        if (tensor instanceof CharBuffer buffer) return buffer.get(i);
        return tensor instanceof ByteBuffer buffer ? buffer.get(i) : Array.get(tensor, i);
    }

    /** The bytes of an array, in native order. */
    static ByteBuffer heap(Object array) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * Array.getLength(array)).order(ByteOrder.nativeOrder());
        for (Object each : elements(array)) {
            if (each instanceof Float x) bytes.putFloat(x);
            else if (each instanceof Double x) bytes.putDouble(x);
            else if (each instanceof Long x) bytes.putLong(x);
            else if (each instanceof Integer x) bytes.putInt(x);
            else if (each instanceof Short x) bytes.putShort(x);
            else if (each instanceof Character x) bytes.putChar(x);
            else bytes.put(each instanceof Boolean x ? (byte) (x ? 1 : 0) : (Byte) each);
        }
        return ByteBuffer.wrap(Arrays.copyOf(bytes.array(), bytes.position())).order(bytes.order());
    }

    /** A direct buffer between two guards, which show a write outside it. */
    static ByteBuffer direct(Object array) {
        byte[] bytes = heap(array).array(), guard = new byte[4096];
        Arrays.fill(guard, (byte) 0xa5);
        ByteBuffer whole = ByteBuffer.allocateDirect(bytes.length + 2 * guard.length).put(guard).put(bytes).put(guard);
        unchanged("the memory before a buffer", whole.slice(0, guard.length));
        unchanged("the memory after a buffer", whole.slice(guard.length + bytes.length, guard.length));
        return whole.slice(guard.length, bytes.length).order(ByteOrder.nativeOrder());
    }

    /** The same memory, with a position of its own. */
    @SuppressWarnings("unchecked")
    static <B extends Buffer> B view(B buffer, int start) {
        Buffer view = buffer.slice(start, buffer.limit() - start);
        return (B) (buffer instanceof ByteBuffer bytes ? ((ByteBuffer) view).order(bytes.order()) : view);
    }

    /** What a returned buffer holds, whether or not it was flipped. */
    static <B extends Buffer> B remainder(B buffer) {
        return view(buffer, buffer.hasRemaining() ? buffer.position() : 0);
    }

    static List<Object> listed(Object several) {
        if (several instanceof Object[] array) return Arrays.asList(array);
        List<Object> list = new ArrayList<>();
        ((Iterable<?>) several).forEach(list::add);
        return list;
    }

    static List<Object> tensors(int count, Object several) {
        List<Object> list = listed(several);
        if (list.size() != count) exit(false, "got " + list.size() + " results, expected " + count);
        return list;
    }

    static Result result(String dtype, long[] shape, Object tensor) {
        Number[] values = elements(tensor).stream().map(each -> number(dtype, each)).toArray(Number[]::new);
        return new Result(dtype, hasShape(tensor, shape) ? shape : shape(values.length), values);
    }

    /** The start of a buffer, in a shape where -1 stands for the count that the kernel gave. */
    static Result counted(Result whole, Number reported, long most, long[] open) {
        long count = reported.longValue();
        if (count < 0 || count > most) throw new IllegalStateException("the kernel gave the count " + count);
        long[] shape = Arrays.stream(open).map(size -> size == -1 ? count : size).toArray();
        int length = (int) Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        return new Result(whole.dtype, shape, Arrays.copyOf(whole.values, length));
    }

    static boolean hasShape(Object tensor, long[] shape) {
        if (tensor instanceof Object[] rows) {
            long[] rest = Arrays.copyOfRange(shape, 1, shape.length);
            return rows.length == shape[0] && Arrays.stream(rows).allMatch(row -> row != null && hasShape(row, rest));
        }
        return elements(tensor).size() == Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    }

    /** Java holds the dtypes that it lacks as their bits. */
    static Number number(String dtype, Object element) {
        Number n = element instanceof Character c ? (Number) (int) c
            : element instanceof Boolean b ? (Number) (b ? 1 : 0) : (Number) element;
        if (dtype.equals("bool")) return n.intValue() == 0 ? 0 : 1;
        if (dtype.equals("bfloat16")) return Float.intBitsToFloat(n.intValue() << 16);
        if (dtype.equals("float16")) return fromHalf(n.intValue());
        if (!dtype.startsWith("u")) return n;
        return BigInteger.valueOf(n.longValue()).mod(BigInteger.TWO.pow(Integer.parseInt(dtype.substring(4))));
    }

    /** A result that the kernel holds in another dtype. */
    static Result converted(String dtype, Result held) {
        Number[] values = Arrays.stream(held.values).map(n -> switch (dtype) {
            case "float64" -> (Number) n.doubleValue();
            case "float32" -> (Number) n.floatValue();
            case "bfloat16" -> (Number) rounded(n.doubleValue(), 7, -126, Float.MAX_VALUE);
            case "float16" -> (Number) rounded(n.doubleValue(), 10, -14, 65504);
            case "bool" -> (Number) (n.doubleValue() == 0 ? 0 : 1);
            default -> n instanceof BigInteger ? n : (Number) n.longValue();
        }).toArray(Number[]::new);
        return new Result(dtype, held.shape, values);
    }

    static float rounded(double x, int fractionBits, int leastExponent, double largest) {
        double step = Math.scalb(1.0, Math.max(Math.getExponent(x), leastExponent) - fractionBits);
        double nearest = Double.isFinite(x) ? Math.rint(x / step) * step : x;
        return (float) (Math.abs(nearest) > largest ? nearest * Double.POSITIVE_INFINITY : nearest);
    }

    static Result dtypeResult(Object dtype) {
        return new Result(dtype instanceof Enum<?> constant ? constant.name() : dtype.toString(), null, new Number[0]);
    }

    static Result shapeResult(Object sizes) {
        long[] shape = elements(sizes).stream().mapToLong(size -> ((Number) size).longValue()).toArray();
        return new Result("tensor", shape, new Number[0]);
    }

    /** Fails the check if the kernel changes it. */
    static <T> T unchanged(String name, T tensor) {
        List<Object> before = elements(tensor);
        WATCHES.add(() -> {
            if (!before.equals(elements(tensor))) exit(false, name + " was changed");
        });
        return tensor;
    }
}
