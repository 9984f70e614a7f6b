package opconform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nd4j.autodiff.functions.DifferentialFunction;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.autodiff.samediff.internal.InferenceSession;
import org.nd4j.autodiff.samediff.internal.memory.AbstractMemoryMgr;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;

/** A SameDiff graph of one node. Its inputs are named by their positions. */
public final class Graph {
    public final SameDiff graph = SameDiff.create();
    private final Map<String, INDArray> feed = new HashMap<>();
    private final List<String> trainable = new ArrayList<>();
    private final List<String> inputs = new ArrayList<>();

    /** The value is null where the graph will not be run. */
    public SDVariable placeholder(DataType type, long[] shape, INDArray value) {
        String name = nextInput();
        feed.put(name, value);
        return graph.placeHolder(name, type, shape);
    }

    public SDVariable variable(INDArray value) {
        String name = nextInput();
        trainable.add(name);
        return graph.var(name, Heap.toBeCopied(value));
    }

    public SDVariable constant(INDArray value) {
        return graph.constant(Heap.toBeCopied(value));
    }

    public long[] outputs(Arena arena, DifferentialFunction op) {
        return Arena.locate(Refusal.guard(() -> evaluate(arena, op)));
    }

    private INDArray[] evaluate(Arena arena, DifferentialFunction op) {
        SDVariable[] variables = op.outputVariables();
        String[] names = new String[variables.length];
        for (int k = 0; k < names.length; k++) names[k] = variables[k].name();
        allocateIn(arena, graph);
        return pick(graph.output(feed, names), List.of(names));
    }

    /** One for each input, and null where it is not trainable. */
    public long[] gradients(Arena arena, DifferentialFunction op, INDArray[] cotangents) {
        return Arena.locate(Refusal.guard(() -> differentiate(arena, op, cotangents)));
    }

    private INDArray[] differentiate(Arena arena, DifferentialFunction op, INDArray[] cotangents) {
        SDVariable[] outputs = op.outputVariables();
        // SameDiff differentiates the sum of its losses, so this gives each output dy as its gradient.
        for (int k = 0; k < Math.min(outputs.length, cotangents.length); k++) {
            outputs[k].mul(constant(cotangents[k])).sum().markAsLoss();
        }
        graph.createGradFunction();
        allocateIn(arena, graph.getFunction("grad"));
        return pick(graph.calculateGradients(feed, trainable.toArray(new String[0])), inputs);
    }

    /** The ordinals that the op's dtype rule answers, when told of the first `count` inputs and of `surplus`. */
    public long[] dataTypes(DifferentialFunction op, int count, DataType[] surplus) {
        List<String> missing = inputs.subList(Math.min(count, inputs.size()), inputs.size());
        List<DataType> given = new ArrayList<>();
        for (SDVariable argument : op.args()) {
            if (!missing.contains(argument.name())) given.add(argument.dataType());
        }
        given.addAll(List.of(surplus));
        List<DataType> answer = op.calculateOutputDataTypes(given);
        long[] ordinals = new long[answer.size()];
        for (int k = 0; k < ordinals.length; k++) ordinals[k] = answer.get(k).ordinal();
        return ordinals;
    }

    private String nextInput() {
        String name = "input" + inputs.size();
        inputs.add(name);
        return name;
    }

    private static INDArray[] pick(Map<String, INDArray> results, List<String> names) {
        INDArray[] picked = new INDArray[names.size()];
        for (int k = 0; k < picked.length; k++) picked[k] = results.get(names.get(k));
        return picked;
    }

    /** Makes the graph take its ops' outputs from the arena, in c order as SameDiff's own manager does. */
    private static void allocateIn(Arena arena, SameDiff graph) {
        InferenceSession session = new InferenceSession(graph);
        session.setMmgr(new AbstractMemoryMgr() {
            public INDArray allocate(boolean detached, DataType type, long... shape) {
                return arena.output(type, shape, 'c');
            }

            public INDArray allocate(boolean detached, LongShapeDescriptor descriptor) {
                return arena.describedOutput(descriptor, 'c');
            }

            public INDArray ulike(INDArray array) {
                return Heap.toBeCopied(array).ulike();
            }

            public INDArray dup(INDArray array) {
                return Heap.toBeCopied(array).dup();
            }

            public void release(INDArray array) {}

            public void close() {}
        });
        graph.getSessions().put(Thread.currentThread().getId(), session);
    }
}
