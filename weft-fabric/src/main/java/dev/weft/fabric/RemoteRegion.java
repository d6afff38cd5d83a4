package dev.weft.fabric;

import dev.weft.fabric.engine.Access;
import dev.weft.fabric.engine.Operation;
import java.lang.foreign.MemorySegment;
import java.util.Locale;

/**
 * A peer's {@link Region}. Offsets are in bytes. An access that the key shows to be out of bounds
 * throws at once, and the peer checks each one again.
 *
 * <p>Atomics work on 64 bits whose address is a multiple of 8, as in native memory or a {@code
 * long[]}. They are atomic with each other and with the owner's own {@code VarHandle} operations,
 * and give the old value as {@link Request#value}.
 */
public final class RemoteRegion {
  private final Peer peer;
  private final RegionKey key;

  RemoteRegion(Peer peer, RegionKey key) {
    this.peer = peer;
    this.key = key;
  }

  /** The size of the region. */
  public long byteSize() {
    return key.size();
  }

  /**
   * Starts to write. The request is complete when the data may be used again; {@link Peer#flush}
   * tells when it is in place, or that it was refused.
   */
  public Request put(long offset, MemorySegment data) {
    return access(Access.Kind.PUT, offset, Arguments.readable(data), 0, 0);
  }

  /** Starts to read as much as the buffer holds. */
  public Request get(long offset, MemorySegment buffer) {
    return access(Access.Kind.GET, offset, Arguments.writable(buffer), 0, 0);
  }

  /** Starts an atomic addition. */
  public Request getAndAdd(long offset, long delta) {
    return access(Access.Kind.ADD, offset, new Operation(), delta, 0);
  }

  /** Starts an atomic swap. */
  public Request getAndSet(long offset, long value) {
    return access(Access.Kind.SWAP, offset, new Operation(), value, 0);
  }

  /** Starts an atomic and. */
  public Request getAndBitwiseAnd(long offset, long mask) {
    return access(Access.Kind.AND, offset, new Operation(), mask, 0);
  }

  /** Starts an atomic or. */
  public Request getAndBitwiseOr(long offset, long mask) {
    return access(Access.Kind.OR, offset, new Operation(), mask, 0);
  }

  /** Starts an atomic exclusive or. */
  public Request getAndBitwiseXor(long offset, long mask) {
    return access(Access.Kind.XOR, offset, new Operation(), mask, 0);
  }

  /** Starts an atomic swap that takes place only if the old value is the expected one. */
  public Request compareAndExchange(long offset, long expected, long value) {
    return access(Access.Kind.COMPARE_AND_SWAP, offset, new Operation(), value, expected);
  }

  private Request access(
      Access.Kind kind, long offset, Operation operation, long operand, long expected) {
    Access access = new Access(kind, key.key(), offset, operand, expected);
    long length = access.isAtomic() ? Long.BYTES : operation.buffer().length();
    if (offset < 0 || offset > key.size() - length) {
      throw new IndexOutOfBoundsException(
          String.format(
              Locale.ROOT,
              "%,d bytes at offset %,d do not fit the region of %s, which has %,d",
              length,
              offset,
              peer,
              key.size()));
    }
    if (key.readOnly() && kind != Access.Kind.GET) {
      throw new IllegalArgumentException("the region of " + peer + " is read-only");
    }
    return peer.access(operation, access);
  }
}
