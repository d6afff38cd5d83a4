package dev.weft.mpi.trace;

import dev.weft.fabric.platform.Platform;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * The way to Flight Recorder. Touching an event's class starts much of that, so {@link
 * FlightEvents} is loaded only once something else has started it, and never under the engine's
 * lock. What is told under that lock is committed by a thread of its own.
 */
final class Flight implements Sink {
  private static final boolean IS_IN_RUNTIME = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private final Recorder.Author author;
  private final Consumer<String> notes;
  private final Chores chores;
  private volatile @Nullable FlightEvents events;
  private volatile boolean isOff;

  Flight(Recorder.Author author, Platform platform, Consumer<String> notes) {
    this.author = author;
    this.notes = notes;
    chores = new Chores(platform);
    if (mayBeRecording()) {
      load();
    }
  }

  boolean mayBeRecording() {
    if (!IS_IN_RUNTIME || !FlightRecorder.isInitialized() || isOff) {
      return false;
    }
    FlightEvents loaded = events;
    return loaded == null || loaded.isAnyEnabled();
  }

  private @Nullable FlightEvents loadIfWanted() {
    if (!mayBeRecording()) {
      return null;
    }
    return events != null ? events : load();
  }

  private synchronized @Nullable FlightEvents load() {
    if (events == null && !isOff) {
      try {
        events = new FlightEvents(author, chores);
      } catch (RuntimeException | LinkageError | InternalError failure) {
        isOff = true;
        notes.accept("Flight Recorder gets no events from Weft, because of " + failure);
      }
    }
    return events;
  }

  @Override
  public @Nullable Runnable begin(Wait wait) {
    FlightEvents loaded = loadIfWanted();
    return loaded == null ? null : loaded.begin(wait);
  }

  @Override
  public @Nullable Runnable begin(Collective collective) {
    FlightEvents loaded = collective.isBlocking() ? loadIfWanted() : events;
    if (loaded == null && mayBeRecording()) {
      chores.add(this::load);
    }
    return loaded == null ? null : loaded.begin(collective);
  }

  @Override
  public void mark(Connection connection) {
    FlightEvents loaded = events;
    if (loaded != null) {
      loaded.mark(connection);
    } else if (mayBeRecording()) {
      chores.add(() -> markLate(connection));
    }
  }

  private void markLate(Connection connection) {
    FlightEvents loaded = loadIfWanted();
    if (loaded != null) {
      loaded.mark(connection);
    }
  }

  @Override
  public void close() {
    chores.finish();
    isOff = true;
  }
}
