package dev.weft.mpi.core;

import dev.weft.fabric.memory.Span;
import java.lang.ref.WeakReference;
import java.util.OptionalLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a request, which the program may not touch until it has seen the request complete.
 * The memory is held weakly, since a program that never waits for its requests must not run out.
 */
final class Loan {
  private static final int CHUNK_BYTES = 8192;

  private final WeakReference<@Nullable Span> read;
  private final WeakReference<@Nullable Span> written;

  /** Of what is read, unless the request itself may change that. */
  private final OptionalLong checksum;

  /** Guarded by this. Null until the loan has ended. */
  private @Nullable Boolean wasChanged;

  Loan(@Nullable Span read, @Nullable Span written) {
    this.read = new WeakReference<>(read);
    this.written = new WeakReference<>(written);
    checksum = overlap(read, written) ? OptionalLong.empty() : checksum(read);
  }

  /** How another call would go wrong with this memory, or null. It completes "the call ...". */
  @Nullable String conflictWith(@Nullable Span theirRead, @Nullable Span theirWritten) {
    if (overlap(theirWritten, written.get())) {
      return "writes to memory that is still being written by ";
    }
    if (overlap(theirWritten, read.get())) {
      return "writes to memory that is still being sent by ";
    }
    return overlap(theirRead, written.get())
        ? "sends memory that is still being written by "
        : null;
  }

  /** Whether what is read has changed by the first call of this, which ends the loan. */
  synchronized boolean wasChanged() {
    if (wasChanged == null) {
      OptionalLong now = checksum.isEmpty() ? checksum : checksum(read.get());
      wasChanged = now.isPresent() && !now.equals(checksum);
    }
    return wasChanged;
  }

  private static boolean overlap(@Nullable Span a, @Nullable Span b) {
    // The address of an arena that has been closed may be in use again.
    return a != null && b != null && a.isAlive() && b.isAlive() && a.surelyOverlaps(b);
  }

  private static OptionalLong checksum(@Nullable Span span) {
    if (span == null || span.length() == 0) {
      return OptionalLong.empty();
    }
    byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, span.length())];
    Span room = Span.of(chunk);
    CRC32C sum = new CRC32C();
    try {
      for (long done = 0; done < span.length(); done += chunk.length) {
        int length = (int) Math.min(chunk.length, span.length() - done);
        span.copyTo(done, room, 0, length);
        sum.update(chunk, 0, length);
      }
    } catch (IllegalStateException arenaClosed) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(sum.getValue());
  }
}
