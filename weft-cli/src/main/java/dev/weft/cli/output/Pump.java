package dev.weft.cli.output;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Copies one stream of one rank to a sink, in whole lines wherever it can. */
final class Pump {
  /** The most of one line that is held back. A longer line is passed on in parts. */
  private static final int BUFFER_BYTES = 64 * 1024;

  /** How long an unfinished line is held back. After that it is taken for a prompt. */
  private static final long PROMPT_NANOS = MILLISECONDS.toNanos(100);

  private static final long FIRST_PAUSE_NANOS = MICROSECONDS.toNanos(50);

  private final Source source;
  private final Sink.Writer writer;
  private final Thread thread;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int held;
  private long heldSinceNanos;

  Pump(String name, Source source, Sink.Writer writer) {
    this.source = source;

    this.writer = writer;
    this.thread = Thread.ofPlatform().daemon().name(name).unstarted(this::run);
  }

  void start() {
    thread.start();
  }

  boolean hasEnded() {
    return !thread.isAlive();
  }

  /** Whether the stream has ended and all of it has been written. */
  boolean await(Duration limit) throws InterruptedException {
    return thread.join(limit);
  }

  boolean isAbandoned() {
    return source.isAbandoned();
  }

  private void run() {
    try (var _ = source.stream()) {
      while (fill()) {
        pass(endOfLastLine());
        if (held == buffer.length || (held > 0 && !moreComesSoon())) {
          pass(held);
        }
      }
      pass(held);
    } catch (IOException closedAnyway) {
      // All of it has been read.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      writer.close();
    }
  }

  private boolean fill() {
    try {
      int count = source.stream().read(buffer, held, buffer.length - held);
      if (held == 0) {
        heldSinceNanos = System.nanoTime();
      }
      held += Math.max(count, 0);
      return count >= 0;
    } catch (IOException closed) {
      return false;
    }
  }

  private int endOfLastLine() {
    int end = held;
    while (end > 0 && buffer[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  private void pass(int count) throws InterruptedException {
    if (count > 0) {
      writer.write(buffer, count);
      held -= count;
      System.arraycopy(buffer, count, buffer, 0, held);
      heldSinceNanos = System.nanoTime();
    }
  }

  /** Polls, because a pipe cannot be read with a timeout. */
  private boolean moreComesSoon() {
    try {
      for (long pauseNanos = FIRST_PAUSE_NANOS; ; pauseNanos *= 2) {
        boolean lives = source.isLive();
        if (source.stream().available() > 0) {
          return true;
        }
        long leftNanos = heldSinceNanos + PROMPT_NANOS - System.nanoTime();
        if (!lives || leftNanos <= 0) {
          return false;
        }
        LockSupport.parkNanos(Math.min(pauseNanos, leftNanos));
      }
    } catch (IOException closed) {
      return false;
    }
  }
}
