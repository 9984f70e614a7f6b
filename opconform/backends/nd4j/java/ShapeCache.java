package opconform;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.cpu.nativecpu.DirectShapeInfoProvider;
import org.nd4j.nativeblas.NativeOpsHolder;

/**
 * Remembers what ND4J's own provider answered for recent shapes. Native code keeps one constant record for each
 * shape, but Java wraps it anew for every array, in three objects that the collector must then release.
 */
final class ShapeCache extends DirectShapeInfoProvider {
    private static final int MOST_SHAPES = 2048;

    private final Map<Key, Pair<DataBuffer, long[]>> recent = new HashMap<>();

    // Not a record, whose generated methods take a new JVM long to link.
    private static final class Key {
        private final long[] facts;

        Key(long[] shape, long[] strides, long... others) {
            facts = Arrays.copyOf(others, others.length + shape.length + strides.length);
            System.arraycopy(shape, 0, facts, others.length, shape.length);
            System.arraycopy(strides, 0, facts, others.length + shape.length, strides.length);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(facts);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && Arrays.equals(facts, key.facts);
        }
    }

    @Override
    public synchronized Pair<DataBuffer, long[]> createShapeInformation(
            long[] shape, long[] strides, long step, char order, DataType type, boolean empty) {
        Key key = new Key(shape, strides, shape.length, step, order, type.ordinal(), empty ? 1 : 0);
        Pair<DataBuffer, long[]> known = recent.get(key);
        // ND4J's provider also throws any error that an earlier native call left unreported.
        if (known == null || NativeOpsHolder.getInstance().getDeviceNativeOps().lastErrorCode() != 0) {
            if (recent.size() == MOST_SHAPES) recent.clear();
            known = super.createShapeInformation(shape, strides, step, order, type, empty);
            recent.put(key, known);
        }
        return Pair.create(known.getFirst(), known.getSecond().clone());
    }
}
