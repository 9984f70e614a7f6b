package opconform;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.nd4j.linalg.api.buffer.DataType;

/** Reads the 64-bit words in which Python sends all the numbers of a call. A list starts with its length. */
final class Words {
    private static final DataType[] TYPES = DataType.values();

    private final ByteBuffer rest;

    Words(byte[] bytes) {
        rest = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    long next() {
        return rest.getLong();
    }

    int count() {
        return (int) next();
    }

    boolean flag() {
        return next() != 0;
    }

    DataType type() {
        return TYPES[count()];
    }

    long[] list() {
        long[] list = new long[count()];
        for (int k = 0; k < list.length; k++) list[k] = next();
        return list;
    }

    double[] remainingDoubles() {
        double[] doubles = new double[rest.remaining() / Double.BYTES];
        for (int k = 0; k < doubles.length; k++) doubles[k] = rest.getDouble();
        return doubles;
    }
}
