package opconform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.linalg.api.memory.pointers.PagedPointer;

/**
 * The native memory of one call, between guards: an overrun then shows at once, and spares the heap and later
 * cases. One is open at a time.
 */
final class Memory {
    // Longer than most cases' largest tensor, which is how far an overrun usually reaches.
    private static final int GUARD = 32768;
    private static final int GUARD_BYTE = 0x4b;
    private static final int ALIGNMENT = 64;
    private static final int SLAB_SIZE = 1 << 22;
    private static final Pointer WHOLE_GUARD =
            Pointer.memset(Pointer.malloc(GUARD + ALIGNMENT), GUARD_BYTE, GUARD + ALIGNMENT);
    // Every call uses this memory again, until it is full.
    private static final long SLAB = Pointer.malloc(SLAB_SIZE).address();

    // How much of the slab the last call left full of guard bytes, having checked them.
    private static long clean;
    // The last call's blocks beyond the slab. A sweep asks for the same sizes again, and new pages are slow.
    private static List<Block> spare = List.of();

    /** A guard, room for `bytes`, and a guard that takes up the rest of `whole`. */
    private record Block(long start, long bytes, long whole) {
        boolean guardsHold() {
            long end = GUARD + bytes;
            return Pointer.memcmp(at(start), WHOLE_GUARD, GUARD) == 0
                    && Pointer.memcmp(at(start + end), WHOLE_GUARD, whole - end) == 0;
        }
    }

    /** In `bytes` of memory, runs of `width`, one every `step`, that must stay as they are at `original`. */
    private record Watch(long address, long original, long bytes, long width, long step, String damage) {
        boolean holds() {
            if (width == bytes) return Pointer.memcmp(at(address), at(original), bytes) == 0;
            byte[] now = new byte[(int) bytes], before = new byte[(int) bytes];
            new BytePointer(at(address)).get(now);
            new BytePointer(at(original)).get(before);
            for (int start = 0; start < bytes; start += step) {
                int end = start + (int) width;
                if (!Arrays.equals(now, start, end, before, start, end)) return false;
            }
            return true;
        }
    }

    private final List<Block> blocks = new ArrayList<>();
    private final List<Block> large = new ArrayList<>();
    private final List<Watch> watches = new ArrayList<>();
    private final long guarded = clean;
    private long used;

    Memory() {
        clean = 0;
    }

    long zeros(long bytes) {
        long address = reserve(bytes);
        Pointer.memset(at(address), 0, bytes);
        return address;
    }

    /** Room for `bytes`, filled by repeating the `period` bytes at `source`. */
    long filled(long bytes, long source, long period) {
        long address = reserve(bytes);
        for (long done = 0; done < bytes; done += period) {
            Pointer.memcpy(at(address + done), at(source), Math.min(period, bytes - done));
        }
        return address;
    }

    void watch(long address, long original, long bytes, long width, long step, String damage) {
        watches.add(new Watch(address, original, bytes, width, step, damage));
    }

    /** Returns what damage was done, or null. */
    String close() {
        for (Block block : spare) Pointer.free(at(block.start));
        spare = large;
        for (Block block : blocks) {
            if (!block.guardsHold()) return "wrote outside an array";
        }
        for (Watch watch : watches) {
            if (!watch.holds()) return watch.damage;
        }
        for (Block block : blocks) {
            if (isInSlab(block.start)) Pointer.memset(at(block.start + GUARD), GUARD_BYTE, block.bytes);
        }
        clean = used;
        return null;
    }

    private long reserve(long bytes) {
        long whole = (bytes + 2 * GUARD + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        boolean fits = used + whole <= SLAB_SIZE;
        Block block = new Block(fits ? SLAB + used : beyondSlab(whole), bytes, whole);
        blocks.add(block);
        if (fits) used += whole;
        else large.add(block);
        guard(block.start, GUARD);
        guard(block.start + GUARD + bytes, whole - GUARD - bytes);
        return block.start + GUARD;
    }

    private static long beyondSlab(long whole) {
        for (int k = 0; k < spare.size(); k++) {
            if (spare.get(k).whole == whole) return spare.remove(k).start;
        }
        return Pointer.malloc(whole).address();
    }

    private void guard(long address, long bytes) {
        long known = isInSlab(address) ? Math.max(SLAB + guarded - address, 0) : 0;
        if (known < bytes) Pointer.memset(at(address + known), GUARD_BYTE, bytes - known);
    }

    private static boolean isInSlab(long address) {
        return SLAB <= address && address < SLAB + SLAB_SIZE;
    }

    private static Pointer at(long address) {
        return new PagedPointer(address);
    }
}
