package opconform;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Exp;

/** Loads the classes that a worker needs, for the JVM to keep in an archive that loads faster than jars. */
public final class Rehearsal {
    public static void main(String[] arguments) {
        long type = DataType.FLOAT.ordinal(), zeros = Pointer.calloc(6, 4).address();
        Arena arena = new Arena(false, true, false);
        Eager.custom(arena, "add", words(2, type, 1, 2, zeros, type, 1, 2, zeros, 0, 0, 0));
        INDArray x = arena.input(words(type, 1, 2, zeros), false);
        Eager.legacy(new Exp(x, arena.output(words(type, 1, 2))));
        Graph graph = new Graph();
        SDVariable variable = graph.variable(x);
        graph.gradients(arena, new Exp(graph.graph, variable), new INDArray[] {x});
        arena.close();
        Heap.makeRoom();
    }

    private static byte[] words(long... values) {
        ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES * values.length).order(ByteOrder.nativeOrder());
        buffer.asLongBuffer().put(values);
        return buffer.array();
    }
}
