package dev.weft.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Collects one output stream of a process, on a thread of its own. */
final class Capture {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private boolean ended;

  Capture(InputStream stream) {
    Thread.ofPlatform().daemon().start(() -> collect(stream));
  }

  private void collect(InputStream stream) {
    byte[] chunk = new byte[64 * 1024];
    try (stream) {
      for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
        add(chunk, count);
      }
    } catch (IOException killed) {
      // Killing a process closes its streams, and what came before is all there is.
    } finally {
      end();
    }
  }

  private synchronized void add(byte[] chunk, int count) {
    bytes.write(chunk, 0, count);
    notifyAll();
  }

  private synchronized void end() {
    ended = true;
    notifyAll();
  }

  synchronized String text() {
    return bytes.toString(UTF_8);
  }

  synchronized boolean awaitText(Predicate<String> wanted, long deadlineNanos)
      throws InterruptedException {
    return await(() -> wanted.test(text()), deadlineNanos);
  }

  synchronized boolean awaitEnd(long deadlineNanos) throws InterruptedException {
    return await(() -> ended, deadlineNanos);
  }

  private synchronized boolean await(BooleanSupplier condition, long deadlineNanos)
      throws InterruptedException {
    while (!condition.getAsBoolean()) {
      long leftNanos = deadlineNanos - System.nanoTime();
      if (ended || leftNanos <= 0) {
        return false;
      }
      NANOSECONDS.timedWait(this, leftNanos);
    }
    return true;
  }
}
