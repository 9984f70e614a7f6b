import static org.nd4j.linalg.api.buffer.DataType.*;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.autodiff.samediff.internal.InferenceSession;
import org.nd4j.autodiff.samediff.internal.memory.AbstractMemoryMgr;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.pointers.PagedPointer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.INDArrayIndex;
import org.nd4j.linalg.indexing.NDArrayIndex;

class Tensors extends Frame {
    /** As Nd4j.exec does, but with guarded outputs. ND4J makes empty ones itself. */
    static List<INDArray> execute(DynamicCustomOp op) {
        List<LongShapeDescriptor> shapes = someShapes(op.calculateOutputShape());
        if (shapes.stream().noneMatch(s -> s.isEmpty() || Arrays.stream(s.getShape()).anyMatch(n -> n == 0))) {
            for (LongShapeDescriptor s : shapes) {
                op.addOutputArgument(output(s, s.getOrder()));
            }
        }
        return List.of(Nd4j.exec(op));
    }

    static List<INDArray> executeIntoPrefilled(DynamicCustomOp op) {
        for (LongShapeDescriptor s : someShapes(op.calculateOutputShape())) {
            op.addOutputArgument(isPlain(s) ? prefilled(s.dataType(), s.getShape()) : Nd4j.create(s, false));
        }
        return List.of(Nd4j.exec(op));
    }

    static List<LongShapeDescriptor> someShapes(List<LongShapeDescriptor> shapes) {
        if (shapes.isEmpty()) throw new IllegalStateException("calculateOutputShape returned no shape");
        return shapes;
    }

    static INDArray output(LongShapeDescriptor s, char order) {
        return isPlain(s) ? zeros(s.dataType(), s.getShape(), order) : Nd4j.create(s, false);
    }

    static boolean isPlain(LongShapeDescriptor s) {
        double size = Arrays.stream(s.getShape()).asDoubleStream().reduce(1, (a, b) -> a * Math.max(b, 0));
        return !s.isEmpty() && size > 0 && size <= 1 << 24;
    }

    /** Makes the graph put its ops' outputs between guards. */
    static void guardOutputs(SameDiff graph) {
        InferenceSession session = new InferenceSession(graph);
        session.setMmgr(new AbstractMemoryMgr() {
            public INDArray allocate(boolean detached, DataType type, long... shape) { return zeros(type, shape, 'c'); }
            public INDArray allocate(boolean detached, LongShapeDescriptor s) { return output(s, 'c'); }
            public INDArray ulike(INDArray array) { return array.ulike(); }
            public INDArray dup(INDArray array) { return array.dup(); }
            public void release(INDArray array) {}
            public void close() {}
        });
        graph.getSessions().put(Thread.currentThread().getId(), session);
    }

    /** Zeros between two guards, which show a write outside the array. */
    static INDArray zeros(DataType type, long[] shape, char order) {
        long size = Arrays.stream(shape).reduce(1, (a, b) -> a * b), bytes = size * type.width();
        if (size == 0) return Nd4j.create(type, shape, order);
        int guard = 32768;
        long start = Pointer.memset(Pointer.malloc(bytes + 2 * guard), 0x4b, bytes + 2 * guard).address() + guard;
        Pointer.memset(new PagedPointer(start), 0, bytes);
        watch(new long[] {start - guard, start + bytes}, guard, "ND4J wrote outside an array");
        DataBuffer buffer = Nd4j.createBuffer(new PagedPointer(start).capacity(bytes), size, type);
        return Nd4j.create(buffer, shape, shape.length == 0 ? shape : Nd4j.getStrides(shape, order), 0L, order, type);
    }

    /** A view of every second element of a wider array, whose other elements are 77. */
    static INDArray strided(DataType type, long[] shape) {
        long[] wide = shape.length == 0 ? shape(1) : shape.clone();
        int last = wide.length - 1;
        wide[last] = 2 * wide[last] + 2;
        INDArray base = marked(type, wide);
        long[] spare = Arrays.stream(addresses(base)).filter(a -> a / type.width() % 2 == 0).toArray();
        watch(spare, type.width(), "ND4J wrote between the elements of a view");
        INDArrayIndex[] indices = new INDArrayIndex[wide.length];
        Arrays.setAll(indices, axis -> NDArrayIndex.all());
        indices[last] = shape.length == 0 ? NDArrayIndex.point(1) : NDArrayIndex.interval(1L, 2L, wide[last] - 1);
        return base.get(indices);
    }

    /** A view, full of 77, that starts 16 elements into a longer array. */
    static INDArray prefilled(DataType type, long[] shape) {
        long end = 16 + Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        INDArray base = marked(type, shape(end));
        watch(Arrays.copyOf(addresses(base), 16), type.width(), "ND4J wrote before its output");
        if (shape.length == 0) return base.get(NDArrayIndex.point(16));
        return base.get(NDArrayIndex.interval(16L, 1L, end)).reshape(shape);
    }

    static INDArray marked(DataType type, long[] shape) {
        INDArray array = zeros(type, shape, 'c');
        return fill(array, (type == BOOL ? "1 " : "77 ").repeat((int) array.length()));
    }

    /** Fills an array that must not change afterwards. */
    static INDArray input(INDArray array, String values) {
        watch(addresses(fill(array, values)), array.dataType().width(), "ND4J changed an input");
        return array;
    }

    /** Values go straight to memory, so that none of ND4J's conversions can alter them. */
    static INDArray fill(INDArray array, String values) {
        long[] addresses = addresses(array);
        String[] words = split(values);
        for (int i = 0; i < words.length; i++) {
            long bits = bits(array.dataType(), words[i]);
            for (int k = 0; k < array.dataType().width(); k++) at(addresses[i]).put(k, (byte) (bits >> 8 * k));
        }
        return array;
    }

    static long bits(DataType type, String word) {
        if (word.startsWith("0x")) return Long.parseUnsignedLong(word.substring(2), 16);
        return switch (type) {
            case DOUBLE -> Double.doubleToRawLongBits(Double.parseDouble(word));
            case FLOAT -> Float.floatToRawIntBits(Float.parseFloat(word));
            case BFLOAT16 -> Float.floatToRawIntBits(Float.parseFloat(word)) >> 16;
            case HALF -> toHalf(Float.parseFloat(word));
            default -> new BigInteger(word).longValue();
        };
    }

    static int toHalf(float x) {
        int raw = Float.floatToRawIntBits(x), exponent = Math.max(Math.getExponent(x), -14);
        int finite = (exponent + 14 << 10) + (int) Math.scalb(Math.abs(x), 10 - exponent);
        return raw >> 16 & 0x8000 | (Float.isFinite(x) ? finite : raw >> 13 & 0x7fff);
    }

    static Result read(INDArray array) {
        if (array == null) return null;
        DataType type = array.dataType();
        var values = Arrays.stream(addresses(array)).mapToObj(address -> number(type, at(address)));
        return new Result(type.name(), trueShape(array.shape(), array.isEmpty()), values.toArray(Number[]::new));
    }

    static Result readShape(LongShapeDescriptor s) {
        return new Result(s.dataType().name(), trueShape(s.getShape(), s.isEmpty()), new Number[0]);
    }

    static Result readType(DataType type) {
        return new Result(type.name(), null, new Number[0]);
    }

    /** ND4J has an empty array of rank 0, which is no scalar. */
    static long[] trueShape(long[] shape, boolean isEmpty) {
        return isEmpty && Arrays.stream(shape).allMatch(n -> n != 0) ? shape(0) : shape;
    }

    static Number number(DataType type, BytePointer memory) {
        return switch (type) {
            case DOUBLE -> memory.getDouble();
            case FLOAT -> memory.getFloat();
            case BFLOAT16 -> Float.intBitsToFloat(memory.getShort() << 16);
            case HALF -> fromHalf(memory.getShort());
            case BOOL -> memory.get() == 0 ? 0 : 1;
            default -> {
                byte[] bigEndian = new byte[type.width()];
                for (int k = 0; k < bigEndian.length; k++) bigEndian[k] = memory.get(bigEndian.length - 1 - k);
                yield type.name().startsWith("U") ? new BigInteger(1, bigEndian) : new BigInteger(bigEndian);
            }
        };
    }

    /** Where each element is, in c order. */
    static long[] addresses(INDArray array) {
        if (array.isEmpty() || array.length() == 0) return new long[0];
        LongStream all = LongStream.of(array.data().addressPointer().address());
        for (int axis = 0; axis < array.rank(); axis++) {
            long size = array.shape()[axis], step = array.stride()[axis] * array.dataType().width();
            all = all.flatMap(start -> LongStream.range(0, size).map(i -> start + i * step));
        }
        return all.toArray();
    }

    static BytePointer at(long address) {
        return new BytePointer(new PagedPointer(address));
    }

    static void watch(long[] addresses, int length, String damage) {
        for (long address : addresses) {
            byte[] before = new byte[length], after = new byte[length];
            at(address).get(before);
            WATCHES.add(() -> {
                at(address).get(after);
                if (!Arrays.equals(before, after)) exit(false, damage);
            });
        }
    }
}
