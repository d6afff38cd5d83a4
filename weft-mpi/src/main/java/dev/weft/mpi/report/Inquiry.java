package dev.weft.mpi.report;

import dev.weft.mpi.report.Statement.Depth;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How a rank is asked from outside its job. The client connects to the rank's Unix socket and sends
 * one byte. The rank sends an {@link Answer}, as {@link Wire} encodes it, and hangs up.
 */
public final class Inquiry {
  private static final byte BRIEF = 'b';
  private static final byte FULL = 'f';

  /**
   * A statement, and when it was made.
   *
   * @param nanos the time on the rank's clock
   */
  public record Answer(Statement statement, long nanos) {}

  private Inquiry() {}

  /** Where a rank listens, given the private directory of its launcher and its job's number. */
  public static Path socket(Path directory, int job, int rank) {
    return directory.resolve("rank-" + job + "." + rank);
  }

  public static byte question(Depth depth) {
    return depth == Depth.BRIEF ? BRIEF : FULL;
  }

  /** What a byte asks for, if it is a question. */
  public static Optional<Depth> depthOf(byte question) {
    return switch (question) {
      case BRIEF -> Optional.of(Depth.BRIEF);
      case FULL -> Optional.of(Depth.FULL);
      default -> Optional.empty();
    };
  }
}
