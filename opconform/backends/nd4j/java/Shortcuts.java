package opconform;

import java.lang.reflect.Field;
import java.util.Map;
import org.nd4j.linalg.factory.Nd4j;

/** Spares ND4J work that no op depends on. A user's own Java kernels run without these. */
public final class Shortcuts {
    public static void install() {
        Nd4j.getExecutioner();
        set("org.nd4j.linalg.factory.Nd4j", "shapeInfoProvider", new ShapeCache());
        // SameDiff parses the list of TensorFlow's ops on first use, though it only needs it to import graphs.
        set("org.nd4j.imports.descriptors.tensorflow.TensorflowDescriptorParser", "DESCRIPTORS", Map.of());
    }

    private static void set(String owner, String name, Object value) {
        try {
            Field field = Class.forName(owner).getDeclaredField(name);
            field.setAccessible(true);
            field.set(null, value);
        } catch (ReflectiveOperationException error) {
            // Another version of ND4J, which then only runs more slowly.
        }
    }
}
