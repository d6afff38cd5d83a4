package dev.weft.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.Communicator;
import dev.weft.mpi.Data;
import dev.weft.mpi.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Data and assertions that the scenarios share. */
final class Samples {
  /** More ints than are ever sent without a receive. */
  static final int LARGE = 50_000;

  /** Long enough for a message to have gone there and back. */
  static final Duration A_WHILE = Duration.ofMillis(50);

  private Samples() {}

  static Data ints(int... values) {
    return Data.of(values);
  }

  static int[] counting(int count) {
    return IntStream.rangeClosed(1, count).toArray();
  }

  /** The other of two ranks. */
  static int peer(Communicator world) {
    return 1 - world.rank();
  }

  static <T> T poll(Supplier<Optional<T>> attempt) {
    return Stream.generate(attempt).flatMap(Optional::stream).findFirst().orElseThrow();
  }

  static void assertStatus(Status status, int source, int tag, long count) {
    assertThat(List.of(status.source(), status.tag())).containsExactly(source, tag);
    assertThat(status.count()).isEqualTo(count);
    assertThat(status.isCancelled()).isFalse();
  }
}
