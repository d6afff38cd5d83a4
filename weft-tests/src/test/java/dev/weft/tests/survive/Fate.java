package dev.weft.tests.survive;

import dev.weft.mpi.ErrorClass;
import dev.weft.mpi.Group;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.List;
import dev.weft.mpi.MpiException;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** How a rank of these tests dies, and what the others then expect. */
final class Fate {
  private Fate() {}

  /** Has this process killed by signal 9, and does not return. */
  static void die() {
    try {
      new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor();
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
    throw new AssertionError("has outlived kill -9");
  }

  /** Returns the error's message. */
  static String assertFails(ErrorClass expected, ThrowingCallable call) {
    MpiException error = catchThrowableOfType(MpiException.class, call);
    assertThat(error).isNotNull();
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(expected);
    return error.getMessage();
  }

  static List<Integer> ranksIn(Group whole, Group part) {
    return IntStream.range(0, part.size())
        .mapToObj(rank -> part.translate(rank, whole).orElseThrow())
        .toList();
  }
}
