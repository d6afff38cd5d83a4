package dev.weft.fabric.transport.tcp;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@link Vitals} of a NIO connection from the {@link SocketTable}. An acknowledgement
 * resets the kernel's count of retries, so the host has been silent while that count has only
 * grown. The table is not read for a connection that is receiving, or has nothing on its way.
 */
final class Retries {
  /** Whether bytes have been read since the last look. */
  boolean hasRead;

  /** Whether bytes have been written since the table was last asked. */
  boolean hasWritten;

  private final SocketTable table;
  private final Supplier<SocketTable.Key> key;
  private @Nullable CompletableFuture<Optional<SocketTable.Row>> asked;
  private long signs;

  /** The count when the host was last heard from, and the latest. */
  private int first;

  private int latest;

  Retries(SocketTable table, Supplier<SocketTable.Key> key) {
    this.table = table;
    this.key = key;
  }

  Vitals look() {
    if (hasRead) {
      hasRead = false;
      hasWritten |= asked != null;
      asked = null;
      heard(0);
    } else if (asked == null) {
      heard(0);
      askIf(hasWritten);
    } else if (asked.isDone()) {
      SocketTable.Row row = asked.join().orElse(new SocketTable.Row(0, 0));
      if (latest == 0 || row.retries() < latest) {
        heard(row.retries());
      }
      latest = row.retries();
      askIf(hasWritten || row.unacknowledged() > 0);
    }
    return new Vitals(signs, /* isAnswerOwed= */ latest > first);
  }

  private void heard(int retries) {
    signs++;
    first = latest = retries;
  }

  private void askIf(boolean mayBeOnItsWay) {
    hasWritten = false;
    asked = mayBeOnItsWay ? table.ask(key.get()) : null;
  }
}
