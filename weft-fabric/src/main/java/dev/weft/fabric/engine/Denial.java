package dev.weft.fabric.engine;

import org.jspecify.annotations.Nullable;

/** Why a target refused an access, as the status word of an ANSWER says it. */
final class Denial {
  static final int NONE = 0;
  static final int NO_REGION = 1;
  static final int OUT_OF_BOUNDS = 2;
  static final int READ_ONLY = 3;
  static final int MISALIGNED = 4;
  static final int ARENA_CLOSED = 5;
  static final int CLOSING = 6;

  private Denial() {}

  /** What a status means to the origin, or null if it is no denial. */
  static @Nullable Failure failure(long status, long target) {
    if (status == CLOSING) {
      return Failure.of(Failure.Kind.PEER_CLOSED, target);
    }
    String cause = describe(status);
    return cause == null ? null : new Failure(Failure.Kind.DENIED, target, cause);
  }

  private static @Nullable String describe(long status) {
    return switch (Math.clamp(status, 0, Integer.MAX_VALUE)) {
      case NO_REGION -> "the region has been closed, or never was one";
      case OUT_OF_BOUNDS -> "it lies outside the region";
      case READ_ONLY -> "the region is read-only";
      case MISALIGNED -> "an atomic needs memory that is aligned to 8 bytes";
      case ARENA_CLOSED -> "the arena of the region has been closed";
      default -> null;
    };
  }
}
