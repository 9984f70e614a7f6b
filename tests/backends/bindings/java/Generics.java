package fixture;

/** A library's own generic classes. */
public class Generics {
    public static class Base<N extends Number> {
        protected float[] data;

        public float[] data() { return data; }
    }

    public static class Row extends Base<Float> {
        public static final Maker<Row> MAKER = data -> {
            Row row = new Row();
            row.data = data.clone();
            return row;
        };

        public float[] copy() { return data.clone(); }
    }

    public interface Maker<B extends Base<?>> {
        B of(float[] data);
    }

    public static <T extends Base<?>> T add(T a, T b) {
        if (a.data.length != b.data.length) throw new IllegalArgumentException("lengths differ");
        for (int i = 0; i < a.data.length; i++) a.data[i] += b.data[i];
        return a;
    }

    public static <N extends Number> N first(N x, N y) { return x; }

    public static float minus(float x, float y) { return x - y; }
}
