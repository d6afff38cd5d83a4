package dev.weft.tests.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.MpiException;
import java.util.stream.Stream;
import mpi.MPIException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts an error's class and its whole message: rank, call, line and complaint. */
public final class Refusals {
  private Refusals() {}

  /**
   * For the new API.
   *
   * @param text the message without the rank and the line, such as "send was given tag -1"
   */
  public static void assertRefused(ErrorClass expected, String text, ThrowingCallable call) {
    assertThat(thrown(MpiException.class, text, call).errorClass()).as(text).isEqualTo(expected);
  }

  /** For the dialect. */
  public static void assertRefused(int expected, String text, ThrowingCallable call) {
    MPIException error = thrown(MPIException.class, text, call);
    assertThat(error.getErrorClass()).as(text).isEqualTo(expected).isEqualTo(error.getErrorCode());
  }

  private static <T extends Throwable> T thrown(Class<T> type, String text, ThrowingCallable call) {
    T error = catchThrowableOfType(type, call);
    assertThat(error).as(text).isNotNull();
    StackTraceElement caller =
        Stream.of(error.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.weft.tests."))
            .findFirst()
            .orElseThrow();
    String place = " at " + caller.getFileName() + ":" + caller.getLineNumber() + " ";
    // The lines of the other calls in a mismatch have tests of their own.
    assertThat(
            String.valueOf(error.getMessage())
                .replaceFirst("; (this rank|(remote )?rank \\d+) called .*", ""))
        .isEqualTo(
            "rank " + System.getenv("OMPI_COMM_WORLD_RANK") + ": " + text.replaceFirst(" ", place));
    return error;
  }
}
