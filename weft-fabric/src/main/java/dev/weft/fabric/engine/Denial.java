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

  private Denial() {}

  /** The cause in words, or null for a status that is no denial. */
  static @Nullable String describe(long status) {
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
