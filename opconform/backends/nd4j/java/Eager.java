package opconform;

import java.util.List;
import java.util.function.Supplier;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.BaseOp;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.api.ops.Op;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;
import org.nd4j.linalg.factory.Nd4j;

/** Runs one op, or its shape function. Outputs are returned as by `Arena.locate`, and shapes by `describe`. */
public final class Eager {
    public static long[] custom(Arena arena, String name, byte[] arguments) {
        return Arena.locate(execute(arena, customOp(arena, name, new Words(arguments))));
    }

    public static long[] customShapes(Arena arena, String name, byte[] arguments) {
        return constructedShapes(customOp(arena, name, new Words(arguments)));
    }

    /** The updater's outputs, but with the parameter, less the update, in the update's place. */
    public static long[] step(Arena arena, String name, byte[] arguments, byte[] parameter) {
        INDArray[] outputs = execute(arena, customOp(arena, name, new Words(arguments)));
        outputs[0] = Refusal.guard(() -> arena.input(parameter, true).subi(outputs[0]));
        return Arena.locate(outputs);
    }

    public static long[] constructed(Arena arena, DynamicCustomOp op) {
        // Its constructor may have made the outputs.
        return Arena.locate(op.numOutputArguments() == 0 ? execute(arena, op) : Refusal.guard(() -> Nd4j.exec(op)));
    }

    public static long[] constructedShapes(DynamicCustomOp op) {
        return describe(shapes(op::calculateOutputShape));
    }

    public static long[] legacy(Op op) {
        INDArray output = Refusal.guard(() -> Nd4j.exec(op));
        return Arena.locate(output);
    }

    public static long[] legacyShapes(BaseOp op) {
        return describe(shapes(op::calculateOutputShape));
    }

    /** Loading the class of an op's context discards compiled code, which a forked worker has no thread for. */
    public static void loadContext() throws Exception {
        Nd4j.getExecutioner().buildContext().close();
    }

    /** From lists of inputs, integers, booleans and dtypes, and then the doubles. */
    private static DynamicCustomOp customOp(Arena arena, String name, Words words) {
        INDArray[] inputs = new INDArray[words.count()];
        for (int k = 0; k < inputs.length; k++) inputs[k] = arena.input(words, false);
        DynamicCustomOp op = new DynamicCustomOp(name, inputs, new INDArray[0]);
        // Otherwise its error messages name it by a random UUID.
        op.setOwnName(name);
        op.addIArgument(words.list());
        for (int left = words.count(); left > 0; left--) op.addBArgument(words.flag());
        for (int left = words.count(); left > 0; left--) op.addDArgument(words.type());
        op.addTArgument(words.remainingDoubles());
        return op;
    }

    /** As `Nd4j.exec` does for an op without outputs, but with those outputs in the arena. */
    private static INDArray[] execute(Arena arena, DynamicCustomOp op) {
        List<LongShapeDescriptor> shapes = shapes(op::calculateOutputShape);
        boolean anyEmpty = false;
        for (LongShapeDescriptor shape : shapes) {
            anyEmpty |= shape.isEmpty();
            for (long length : shape.getShape()) anyEmpty |= length == 0;
        }
        // ND4J checks outputs that it is given, and has more than one kind of empty array.
        if (arena.prefills || !anyEmpty) {
            for (LongShapeDescriptor shape : shapes) {
                op.addOutputArgument(arena.describedOutput(shape, shape.getOrder()));
            }
        }
        return Refusal.guard(() -> Nd4j.exec(op));
    }

    private static List<LongShapeDescriptor> shapes(Supplier<List<LongShapeDescriptor>> function) {
        List<LongShapeDescriptor> shapes = Refusal.guard(function);
        if (shapes.isEmpty()) throw new Refusal("calculateOutputShape returned no shape", null);
        return shapes;
    }

    /** For each output: its dtype's ordinal, 1 if it is marked as empty, its rank, and its shape. */
    private static long[] describe(List<LongShapeDescriptor> shapes) {
        int length = 0, at = 0;
        for (LongShapeDescriptor descriptor : shapes) length += 3 + descriptor.getShape().length;
        long[] rows = new long[length];
        for (LongShapeDescriptor descriptor : shapes) {
            rows[at++] = descriptor.dataType().ordinal();
            rows[at++] = descriptor.isEmpty() ? 1 : 0;
            rows[at++] = descriptor.getShape().length;
            for (long size : descriptor.getShape()) rows[at++] = size;
        }
        return rows;
    }
}
