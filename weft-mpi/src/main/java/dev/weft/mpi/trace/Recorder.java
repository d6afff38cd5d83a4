package dev.weft.mpi.trace;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A rank's events, on their way to whatever records them just now. Any thread may call it. */
public final class Recorder {
  /**
   * Whose events they are.
   *
   * @param family the same for all jobs that share a trace, and for no others
   * @param job its number within the family
   * @param name such as "rank 1 of job 2"
   */
  public record Author(long family, int job, int rank, String name) {}

  private final Flight flight;
  private final @Nullable Timeline timeline;

  /**
   * Opens the trace, if there is to be one.
   *
   * @param notes takes remarks for the user
   */
  public Recorder(Author author, @Nullable Path trace, Platform platform, Consumer<String> notes)
      throws IOException {
    timeline = trace == null ? null : Timeline.open(author, trace, platform, notes);
    flight = new Flight(author, platform, notes);
  }

  /** Whether an event is worth making. It costs a few loads. */
  public boolean isRecording() {
    return timeline != null || flight.mayBeRecording();
  }

  /** As {@link Sink#begin(Wait)}. */
  public @Nullable Runnable begin(Wait wait) {
    return both(timeline == null ? null : timeline.begin(wait), flight.begin(wait));
  }

  /** As {@link Sink#begin(Collective)}. */
  public @Nullable Runnable begin(Collective collective) {
    return both(timeline == null ? null : timeline.begin(collective), flight.begin(collective));
  }

  private static @Nullable Runnable both(@Nullable Runnable first, @Nullable Runnable second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return () -> {
      first.run();
      second.run();
    };
  }

  public void mark(Connection connection) {
    if (timeline != null) {
      timeline.mark(connection);
    }
    flight.mark(connection);
  }

  /** Writes what is left, and records no more. It may come twice. */
  public void close() {
    if (timeline != null) {
      timeline.close();
    }
    flight.close();
  }
}
