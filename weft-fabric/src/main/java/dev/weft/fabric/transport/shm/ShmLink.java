package dev.weft.fabric.transport.shm;

import static dev.weft.fabric.memory.RawMemory.ALL;

import dev.weft.fabric.linux.Libc;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A peer's inbox, mapped into this process, and its doorbell. */
final class ShmLink implements Link, Runnable {
  /** Small enough that the receiver copies one chunk out while the sender copies the next in. */
  private static final int CHUNK_BYTES = 32 * 1024;

  private static final int NOT_FULL = -1;

  private final Libc libc;
  private final ShmAddress address;
  private final long base;
  private final int doorbell;
  private final InboxWriter writer;
  private final SingleCopy singleCopy;
  private boolean probed;
  private @Nullable BulkLane bulk;

  /** The length of the frame that was last refused, if none has been accepted since. */
  private int refusedLength = NOT_FULL;

  ShmLink(Libc libc, ShmAddress address, int source, SingleCopy singleCopy) throws IOException {
    this.libc = libc;
    this.address = address;
    this.singleCopy = singleCopy;
    // The owner closes its inbox first, so finding the inbox second vouches for the doorbell too.
    doorbell = libc.reopen(address.pid(), address.doorbell());
    try {
      base = map();
    } catch (IOException failure) {
      libc.close(doorbell);
      throw failure;
    }
    writer = new InboxWriter(base, address.layout(), source, this);
  }

  private long map() throws IOException {
    int memory = libc.reopen(address.pid(), address.memory());
    try {
      // The descriptor may have been closed and its number used again. Touching a mapping past the
      // end of some shorter file would be a bus error.
      long bytes = address.layout().totalBytes();
      if (libc.size(memory) != bytes) {
        throw gone();
      }
      long mapped = libc.map(memory, bytes);
      if (ALL.get(ValueLayout.JAVA_LONG, mapped + InboxLayout.NONCE) != address.nonce()) {
        libc.unmap(mapped, bytes);
        throw gone();
      }
      return mapped;
    } finally {
      libc.close(memory);
    }
  }

  private IOException gone() {
    return new NoSuchFileException("process " + address.pid() + " no longer holds its inbox");
  }

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    refusedLength = NOT_FULL;
    Offer outcome = writer.offer(control, word0, word1, payload, from, length);
    if (outcome == Offer.FULL) {
      refusedLength = length;
    }
    return outcome;
  }

  @Override
  public int maxPayloadBytes() {
    return writer.maxPayloadBytes();
  }

  @Override
  public int chunkBytes() {
    return Math.min(CHUNK_BYTES, maxPayloadBytes());
  }

  @Override
  public @Nullable BulkLane bulk() {
    if (!probed) {
      probed = true;
      bulk = singleCopy.probe(address);
    }
    return bulk;
  }

  /** Rings the doorbell. */
  @Override
  public void run() {
    libc.signal(doorbell);
  }

  /** Returns false if a frame that was refused is worth offering again. */
  boolean arm() {
    if (refusedLength == NOT_FULL || writer.awaitRoom(refusedLength)) {
      return true;
    }
    // The frame may have been cancelled since, so this keeps the endpoint awake only once.
    refusedLength = NOT_FULL;
    return false;
  }

  void wakePeer() {
    writer.wakeReader();
  }

  void close() {
    libc.close(doorbell);
    libc.unmap(base, address.layout().totalBytes());
  }
}
