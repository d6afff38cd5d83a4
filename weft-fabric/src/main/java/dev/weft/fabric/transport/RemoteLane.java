package dev.weft.fabric.transport;

import dev.weft.fabric.memory.Span;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a peer's memory over a network. Unlike a {@link BulkLane} it works between polls
 * too, so it must get no memory that the application could free meanwhile.
 */
public interface RemoteLane {
  /** The longest key. With a frame's other words it fits every link that has such a lane. */
  int MAX_KEY_BYTES = 4096;

  /**
   * Opens memory, which has a fixed address, to the peer. Returns null if that cannot be done now.
   */
  @Nullable Exposure expose(Span memory, boolean writable);

  /**
   * Starts a transfer with the memory that has this key. The lane owns it until a later poll hands
   * it back.
   */
  void start(BulkLane.Transfer transfer, byte[] key);

  /** Memory that is open to a peer. */
  interface Exposure {
    byte[] key();

    /** Must be called once, before the memory goes back to its owner. */
    void close();
  }
}
