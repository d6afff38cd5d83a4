package dev.weft.fabric.provider;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work that a library holds. Each piece has a block of native memory, whose address the library
 * gives back with the outcome. An address is looked up and never followed, so a wrong one does no
 * harm.
 */
public final class Contexts {
  /** The size of a block. */
  public static final int BYTES = 64;

  private static final int FIRST_CAPACITY = 256;

  private record Chunk(MemorySegment memory, List<@Nullable Work> works) {}

  private final List<Chunk> chunks = new ArrayList<>();
  private long[] free = new long[0];
  private int freeCount;

  /** Takes work in, and returns the address of its block. */
  public long enter(Work work) {
    if (freeCount == 0) {
      grow();
    }
    long context = free[--freeCount];
    replace(context, work);
    return context;
  }

  /** Takes out the work that has this block, if any has. */
  public @Nullable Work leave(long context) {
    Work work = replace(context, null);
    if (work != null) {
      free[freeCount++] = context;
    }
    return work;
  }

  /** The blocks that are in use. */
  public List<Long> all() {
    List<Long> all = new ArrayList<>();
    for (Chunk chunk : chunks) {
      for (int i = 0; i < chunk.works.size(); i++) {
        if (chunk.works.get(i) != null) {
          all.add(chunk.memory.address() + (long) i * BYTES);
        }
      }
    }
    return all;
  }

  private @Nullable Work replace(long context, @Nullable Work work) {
    for (int i = 0; i < chunks.size(); i++) {
      Chunk chunk = chunks.get(i);
      long offset = context - chunk.memory.address();
      if (offset >= 0 && offset < chunk.memory.byteSize()) {
        return chunk.works.set((int) (offset / BYTES), work);
      }
    }
    return null;
  }

  private void grow() {
    int count = Math.max(FIRST_CAPACITY, free.length);
    MemorySegment memory = Arena.ofAuto().allocate((long) count * BYTES, BYTES);
    chunks.add(
        new Chunk(
            memory,
            new ArrayList<@Nullable Work>(Collections.<@Nullable Work>nCopies(count, null))));
    free = new long[free.length + count];
    for (int i = count - 1; i >= 0; i--) {
      free[freeCount++] = memory.address() + (long) i * BYTES;
    }
  }
}
