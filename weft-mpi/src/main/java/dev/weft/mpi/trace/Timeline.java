package dev.weft.mpi.trace;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A rank's part of the trace. Events are queued as they <em>begin</em>, and a thread writes them a
 * moment later, ended or not, so that the file shows what was under way when a job was killed.
 */
final class Timeline implements Sink {
  private static final long PAUSE_NANOS = 20_000_000;
  private static final long NAP_NANOS = 200_000;

  /** How long a writer may be stuck before the program stops waiting for it, and loses events. */
  private static final long PATIENCE_NANOS = 1_000_000_000;

  /** With this many events queued, a call waits for the writer. */
  private static final int FULL = 16_384;

  /** Past this many even waits are lost, which are what the trace of a stuck job is read for. */
  private static final int BRIMFUL = 4 * FULL;

  private final Platform platform;
  private final Consumer<String> notes;
  private final TraceFile file;
  private final Queue<Entry> queue = new ConcurrentLinkedQueue<>();
  private final AtomicInteger queued = new AtomicInteger();
  private final AtomicLong lost = new AtomicLong();
  private final Scribe scribe;
  private volatile @Nullable Thread writer;
  private volatile long lastWriteNanos;
  private volatile boolean closed;

  private Timeline(
      Recorder.Author author, TraceFile file, Platform platform, Consumer<String> notes) {
    this.platform = platform;
    this.notes = notes;
    this.file = file;
    scribe = new Scribe(new ChromeEvents(author, originOf(file, platform)));
    lastWriteNanos = platform.nanoTime();
  }

  static Timeline open(Recorder.Author author, Path path, Platform platform, Consumer<String> notes)
      throws IOException {
    Timeline timeline =
        new Timeline(author, TraceFile.open(path, author.family(), platform), platform, notes);
    timeline.writer = platform.startThread("weft-trace", timeline::serve);
    platform.atExit("weft-trace", timeline::write);
    return timeline;
  }

  /**
   * The start of the trace on this process's steady clock. The time of day is all that hosts share.
   * Of several readings, the one that was least interrupted counts.
   */
  private static long originOf(TraceFile file, Platform platform) {
    long origin = 0;
    long narrowest = Long.MAX_VALUE;
    for (int i = 0; i < 16; i++) {
      long before = platform.nanoTime();
      long epoch = platform.epochNanos();
      long width = platform.nanoTime() - before;
      if (width < narrowest) {
        narrowest = width;
        origin = before + width / 2 - (epoch - file.originEpochNanos());
      }
    }
    return origin;
  }

  @Override
  public @Nullable Runnable begin(Wait wait) {
    return add(wait, platform.nanoTime() - wait.spunNanos(), BRIMFUL);
  }

  @Override
  public @Nullable Runnable begin(Collective collective) {
    if (collective.isBlocking()) {
      awaitRoom();
    }
    return add(collective, platform.nanoTime(), 2 * FULL);
  }

  @Override
  public void mark(Connection connection) {
    add(connection, platform.nanoTime(), BRIMFUL);
  }

  private void awaitRoom() {
    while (queued.get() >= FULL
        && !closed
        && platform.nanoTime() - lastWriteNanos < PATIENCE_NANOS) {
      platform.park(NAP_NANOS);
    }
  }

  private @Nullable Entry add(Record what, long startNanos, int limit) {
    if (closed) {
      return null;
    }
    if (queued.get() >= limit) {
      lost.incrementAndGet();
      return null;
    }
    Entry entry = new Entry(what, startNanos, platform);
    queue.add(entry);
    if (queued.incrementAndGet() == FULL / 2) {
      wakeWriter();
    }
    return entry;
  }

  private void wakeWriter() {
    Thread thread = writer;
    if (thread != null) {
      platform.unpark(thread);
    }
  }

  private void serve() {
    while (!closed) {
      write();
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      if (queued.get() < FULL / 2) {
        platform.park(PAUSE_NANOS);
      }
    }
  }

  /** Writes all that has happened. A failure ends the trace, and not the job. */
  private synchronized void write() {
    if (closed) {
      return;
    }
    List<Entry> batch = new ArrayList<>();
    for (int left = queued.get(); left > 0; left--) {
      batch.add(queue.remove());
    }
    long lostNow = lost.getAndSet(0);
    try {
      file.append(scribe.describe(batch, lostNow, platform.nanoTime()));
      if (lostNow > 0) {
        notes.accept(
            "the trace lacks some events, because " + file + " could not be written fast enough");
      }
    } catch (IOException failure) {
      notes.accept(
          "the trace is cut short, because "
              + file
              + " cannot be written: "
              + failure.getMessage());
      end();
    }
    queued.addAndGet(-batch.size());
    lastWriteNanos = platform.nanoTime();
  }

  @Override
  public synchronized void close() {
    write();
    end();
  }

  private void end() {
    closed = true;
    queue.clear();
    file.close();
    wakeWriter();
  }
}
