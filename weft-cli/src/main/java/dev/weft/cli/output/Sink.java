package dev.weft.cli.output;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of the launcher's output streams, shared by many writers.
 *
 * <p>A writer that leaves a line unfinished (a prompt, or a line too long to buffer) holds the
 * floor: the others wait until it finishes the line, but for no more than {@link #FLOOR_NANOS}.
 */
final class Sink {
  private static final long FLOOR_NANOS = SECONDS.toNanos(1);

  private final OutputStream stream;
  private final Consumer<IOException> onFailure;

  /** Whose line is unfinished. */
  private @Nullable Writer unfinished;

  private long floorEndNanos;
  private boolean failed;

  /** After the stream's first failure, which is reported, output is dropped. */
  Sink(OutputStream stream, Consumer<IOException> onFailure) {
    this.stream = stream;
    this.onFailure = onFailure;
  }

  /** A source of lines. */
  final class Writer {
    private final byte[] tag;
    private final boolean sharesLines;

    /** One with a tag starts each line with it, and never shares a line. */
    Writer(byte[] tag) {
      this.tag = tag;
      sharesLines = tag.length == 0;
    }

    /** One without a tag that never shares a line. */
    Writer() {
      tag = new byte[0];
      sharesLines = false;
    }

    void write(byte[] bytes, int length) throws InterruptedException {
      Sink.this.write(this, bytes, length);
    }

    /** Gives up the floor: the line will never be finished. */
    void close() {
      release(this);
    }
  }

  private synchronized void write(Writer writer, byte[] bytes, int length)
      throws InterruptedException {
    awaitFloor(writer);
    if (failed) {
      return;
    }
    boolean continues = writer.equals(unfinished);
    try {
      if (writer.sharesLines) {
        stream.write(bytes, 0, length);
      } else {
        tagged(writer.tag, continues, bytes, length).writeTo(stream);
      }
    } catch (IOException e) {
      failed = true;
      onFailure.accept(e);
    }
    if (failed || bytes[length - 1] == '\n') {
      unfinished = null;
      notifyAll();
    } else if (!continues) {
      unfinished = writer;
      floorEndNanos = System.nanoTime() + FLOOR_NANOS;
    }
  }

  private synchronized void awaitFloor(Writer writer) throws InterruptedException {
    long patienceEndNanos = System.nanoTime() + FLOOR_NANOS;
    while (unfinished != null && !writer.equals(unfinished)) {
      long now = System.nanoTime();
      long leftNanos = Math.min(floorEndNanos - now, patienceEndNanos - now);
      if (leftNanos <= 0) {
        return;
      }
      NANOSECONDS.timedWait(this, leftNanos);
    }
  }

  private ByteArrayOutputStream tagged(byte[] tag, boolean continues, byte[] bytes, int length) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream(length + tag.length);
    if (unfinished != null && !continues) {
      lines.write('\n');
    }
    int start = 0;
    for (int i = 0; i < length; i++) {
      if (bytes[i] == '\n' || i == length - 1) {
        if (start > 0 || !continues) {
          lines.writeBytes(tag);
        }
        lines.write(bytes, start, i + 1 - start);
        start = i + 1;
      }
    }
    return lines;
  }

  private synchronized void release(Writer writer) {
    if (writer.equals(unfinished)) {
      floorEndNanos = System.nanoTime();
      notifyAll();
    }
  }
}
