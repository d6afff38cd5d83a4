package dev.weft.mpi.file;

import dev.weft.mpi.core.Operand;
import java.util.function.Consumer;

/**
 * A read or a write, as a face asks for it.
 *
 * @param index where it starts, in etypes, if the place is {@link Place#EXPLICIT}
 * @param binder binds the memory. It runs within the call, so that every rank of a collective
 *     learns of its error.
 */
public record FileAccess(boolean writes, Place place, long index, Consumer<Operand> binder) {
  /** Where an access starts. */
  public enum Place {
    EXPLICIT,
    /** At this rank's pointer. */
    OWN,
    /** At the shared pointer. Independent accesses only. */
    SHARED,
    /** At the shared pointer, in rank order. Collective accesses only. */
    ORDERED
  }

  public static FileAccess read(Place place, long index, Consumer<Operand> binder) {
    return new FileAccess(/* writes= */ false, place, index, binder);
  }

  public static FileAccess write(Place place, long index, Consumer<Operand> binder) {
    return new FileAccess(/* writes= */ true, place, index, binder);
  }
}
