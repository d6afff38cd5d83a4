package dev.weft.fabric.provider;

import java.io.IOException;

/**
 * One endpoint of a network library. It moves messages reliably, in any order, and reads and writes
 * peers' memory. A method that starts {@link Work} returns false if the library is busy, and has
 * then kept nothing. Otherwise the outcome comes in a later {@link #poll}, even if it is a failure
 * that was plain at once.
 */
public interface Nic extends AutoCloseable {
  /** What {@link #descriptor} returns if the library must be polled. */
  int NO_DESCRIPTOR = -1;

  /** As {@code --transport} takes it. */
  String name();

  /** Two endpoints can talk only if theirs are equal. */
  String protocol();

  /** The library's version and the device, for people. */
  String describe();

  byte[] address();

  /** Returns the route to the endpoint with an {@link #address}. */
  long connect(byte[] address) throws IOException;

  /** Gives up a route. Work that is under way on it may end soon, or never. */
  void disconnect(long route);

  /** Registers memory. No cache lies beneath, so a registration ends when it is closed. */
  Registration register(long address, long length, Registration.Use use) throws IOException;

  /** Offers room for one message from anybody. */
  boolean receive(Work room);

  boolean send(long route, Work message);

  /** Reads from an offset in the memory that has this {@link Registration#key}. */
  boolean read(long route, Work room, byte[] key, long offset);

  /** Like {@link #read}. It is finished only when the data is in the peer's memory. */
  boolean write(long route, Work data, byte[] key, long offset);

  /**
   * Whether an RDMA device carries out reads and writes. On sockets a library only imitates them:
   * closing a registration does not stop one that has begun, and giving one up can crash the
   * library.
   */
  boolean isRdma();

  /** Whether {@link #write} can keep its promise. */
  default boolean canWrite() {
    return true;
  }

  /** The most that one read or write can move. */
  long maxTransferBytes();

  /** Makes progress and reports outcomes. Returns 0 only if it found nothing to do. */
  int poll();

  /** Becomes readable when an armed endpoint has something to poll for. */
  int descriptor();

  /** Prepares to sleep on the descriptor, or returns false if a poll must come first. */
  boolean arm();

  /**
   * Drops all work without a report. Afterwards the library touches no memory, and all that is left
   * to do is to close the registrations, and then this. It may be called again.
   */
  void stop();

  @Override
  void close();
}
