package opconform;

import java.util.ArrayList;
import java.util.List;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.pointers.PagedPointer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.INDArrayIndex;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** The native arrays of one call, in memory that is watched for damage. One arena is open at a time. */
public final class Arena {
    // How many elements into its base array a prefilled output starts.
    private static final int OFFSET = 16;
    // A shape function given invalid input may ask for any size. Beyond this, ND4J allocates or refuses.
    private static final long LARGEST_OUTPUT = 1 << 24;

    public static final int MARKER_COUNT = 1024;
    /** For each dtype, by ordinal, the address of MARKER_COUNT markers. */
    public static final long[] MARKERS = new long[DataType.values().length];

    final boolean prefills;
    private final boolean views;
    private final char order;
    private final Memory memory = new Memory();
    private final List<INDArray> allocated = new ArrayList<>();

    public Arena(boolean fOrder, boolean views, boolean prefills) {
        this.order = fOrder ? 'f' : 'c';
        this.views = views;
        this.prefills = prefills;
    }

    public INDArray input(byte[] words, boolean inPlace) {
        return input(new Words(words), inPlace);
    }

    /**
     * A copy of a tensor, given as its dtype, its shape, and the address of content that outlasts the arena.
     * Only an op that works in place may change the copy.
     */
    INDArray input(Words words, boolean inPlace) {
        DataType type = words.type();
        long[] shape = words.list();
        long content = words.next(), bytes = size(shape) * type.width();
        if (bytes == 0) return own(Nd4j.create(type, shape, order));
        if (views) return view(content, type, shape, inPlace);
        long address = memory.filled(bytes, content, bytes);
        if (!inPlace) memory.watch(address, content, bytes, bytes, bytes, "changed an input");
        return wrap(address, type, shape, order);
    }

    /** Every second element of each row of the content, but for the last pair. */
    private INDArray view(long content, DataType type, long[] shape, boolean inPlace) {
        long[] wide = shape.length == 0 ? new long[] {1} : shape.clone();
        int last = wide.length - 1;
        long length = wide[last];
        wide[last] = 2 * length + 2;
        long bytes = size(wide) * type.width(), address = memory.filled(bytes, content, bytes);
        long width = inPlace ? type.width() : bytes;
        memory.watch(address, content, bytes, width, 2 * width, "changed an input or the array that it views");
        INDArrayIndex[] indices = new INDArrayIndex[wide.length];
        for (int axis = 0; axis < last; axis++) indices[axis] = NDArrayIndex.all();
        indices[last] = shape.length == 0 ? NDArrayIndex.point(1) : NDArrayIndex.interval(1L, 2L, 2 * length + 1);
        return wrap(address, type, wide, 'c').get(indices);
    }

    /** An output of a dtype and shape. */
    public INDArray output(byte[] typeAndShape) {
        Words words = new Words(typeAndShape);
        return output(words.type(), words.list(), order);
    }

    /** An output for the library to fill: zeros, as ND4J's own are, or else a view full of the marker. */
    INDArray output(DataType type, long[] shape, char order) {
        long size = size(shape);
        if (size == 0) return own(Nd4j.create(type, shape, order));
        int width = type.width();
        if (!prefills) return wrap(memory.zeros(size * width), type, shape, order);
        long markers = MARKERS[type.ordinal()], lead = OFFSET * width;
        if (markers == 0) throw new IllegalArgumentException("no marker is of the type " + type);
        long address = memory.filled(lead + size * width, markers, MARKER_COUNT * width);
        memory.watch(address, markers, lead, lead, lead, "wrote before its output");
        INDArray base = wrap(address, type, new long[] {OFFSET + size}, 'c');
        if (shape.length == 0) return base.get(NDArrayIndex.point(OFFSET));
        return base.get(NDArrayIndex.interval((long) OFFSET, 1L, OFFSET + size)).reshape(shape);
    }

    /** The output that one of ND4J's shape descriptors asks for. */
    INDArray describedOutput(LongShapeDescriptor descriptor, char order) {
        double size = descriptor.isEmpty() ? 0 : 1;
        for (long length : descriptor.getShape()) size *= Math.max(length, 0);
        if (size > 0 && size <= LARGEST_OUTPUT) {
            return output(descriptor.dataType(), descriptor.getShape(), order);
        }
        return own(Refusal.guard(() -> Nd4j.create(descriptor, false)));
    }

    /** Frees the arrays. Returns what damage was done, or null. */
    public String close() {
        for (INDArray array : allocated) array.close();
        return memory.close();
    }

    /** For each array: its dtype's ordinal, its address or 0, its rank, shape and strides. Null is -1, 0, 0. */
    public static long[] locate(INDArray... arrays) {
        int length = 0, at = 0;
        for (INDArray array : arrays) length += 3 + (array == null ? 0 : 2 * array.rank());
        long[] places = new long[length];
        for (INDArray array : arrays) {
            places[at] = array == null ? -1 : array.dataType().ordinal();
            if (array != null) {
                boolean isEmpty = array.isEmpty() || size(array.shape()) == 0;
                places[at + 1] = isEmpty ? 0 : array.data().addressPointer().address();
                System.arraycopy(array.shapeInfoJava(), 0, places, at + 2, 1 + 2 * array.rank());
            }
            at += 3 + 2 * places[at + 2];
        }
        return places;
    }

    private static long size(long[] shape) {
        long size = 1;
        for (long length : shape) size *= length;
        return size;
    }

    private static INDArray wrap(long address, DataType type, long[] shape, char order) {
        long size = size(shape);
        DataBuffer buffer = Nd4j.createBuffer(new PagedPointer(address).capacity(size * type.width()), size, type);
        long[] strides = shape.length == 0 ? shape : Nd4j.getStrides(shape, order);
        return Nd4j.create(buffer, shape, strides, 0L, order, type);
    }

    private INDArray own(INDArray array) {
        allocated.add(array);
        return array;
    }
}
