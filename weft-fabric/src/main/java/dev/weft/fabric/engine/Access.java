package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/**
 * One use of a peer's registered memory.
 *
 * @param operand what an atomic applies
 * @param expected what a compare-and-swap looks for
 */
public record Access(Kind kind, long key, long offset, long operand, long expected) {
  public boolean isAtomic() {
    return kind.code >= Kind.ADD.code;
  }

  /** What is done. Those from ADD on are atomic, work on 64 bits, and give the old value. */
  public enum Kind {
    PUT(0),
    /** Waits for all earlier accesses, and reports the first put that was denied. */
    FLUSH(1),
    GET(2),
    ADD(3),
    AND(4),
    OR(5),
    XOR(6),
    SWAP(7),
    COMPARE_AND_SWAP(8);

    /** Stands for it in a frame. */
    final int code;

    Kind(int code) {
      this.code = code;
    }

    /** The kind of a request, which a put is not. */
    static @Nullable Kind ofRequest(long code) {
      return switch (Math.clamp(code, 0, Integer.MAX_VALUE)) {
        case 1 -> FLUSH;
        case 2 -> GET;
        case 3 -> ADD;
        case 4 -> AND;
        case 5 -> OR;
        case 6 -> XOR;
        case 7 -> SWAP;
        case 8 -> COMPARE_AND_SWAP;
        default -> null;
      };
    }
  }
}
