package dev.weft.fabric.transport.library;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.provider.Registration;
import dev.weft.fabric.provider.Work;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.RemoteLane;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The remote reads and writes of one link. Memory is registered for one transfer and no longer, so
 * a registration cannot outlive its buffer. A key is the length of the memory in 8 bytes, and then
 * the library's own.
 */
final class Moves implements RemoteLane {
  /**
   * Only a whole slice shows progress. So a transfer starts with short ones, and they grow only
   * while they take a small part of the time after which a link is given up.
   */
  private static final long SHORTEST_SLICE_BYTES = 256 << 10;

  /** Short enough to let frames pass. */
  private static final long LONGEST_SLICE_BYTES = 8 << 20;

  private static final int QUICK_SLICES_A_TIMEOUT = 100;

  /** Others wait their turn unregistered, since locked memory is limited. */
  private static final int MOST_STARTED = 16;

  private final Hub hub;
  private final LibraryLink link;
  private final Sequence messages;

  /** Those that have a slice to post, the started ones first. */
  private final ArrayDeque<Move> waiting = new ArrayDeque<>();

  private final Set<Move> posted = new LinkedHashSet<>();
  private final ArrayDeque<Move> ended = new ArrayDeque<>();
  private long slicesMoved;

  /** Why the last transfer failed, until it is clear whether the peer's end was the cause. */
  private @Nullable String failure;

  private long sentAtFailure;

  Moves(Hub hub, LibraryLink link, Sequence messages) {
    this.hub = hub;
    this.link = link;
    this.messages = messages;
  }

  @Override
  public @Nullable Exposure expose(Span memory, boolean writable) {
    // The key would find the link full, and the memory would be registered again at every try.
    if (!link.takesFrames()
        || (writable && !hub.nic.canWrite())
        || !hub.mayExpose(memory.length())) {
      return null;
    }
    Registration registration =
        hub.tryToRegister(
            memory.address(),
            memory.length(),
            writable ? Registration.Use.PEER_WRITES : Registration.Use.PEER_READS);
    if (registration == null) {
      return null;
    }
    byte[] own = registration.key();
    if (Long.BYTES + own.length > MAX_KEY_BYTES) {
      hub.registry.remove(registration);
      return null;
    }
    hub.outstanding++;
    hub.exposedBytes += memory.length();
    return new Opened(
        registration,
        memory.length(),
        ByteBuffer.allocate(Long.BYTES + own.length).putLong(memory.length()).put(own).array());
  }

  @Override
  public void start(BulkLane.Transfer transfer, byte[] key) {
    boolean isSound = key.length > Long.BYTES && transfer.to() <= ByteBuffer.wrap(key).getLong();
    Move move = new Move(transfer, isSound ? Arrays.copyOfRange(key, Long.BYTES, key.length) : key);
    hub.outstanding++;
    (isSound && messages.isConnected() ? waiting : ended).addLast(move);
    flush();
    link.addChore();
    link.watch();
  }

  /** Tells the user of a failed transfer once the peer has acknowledged something later. */
  void onMessage() {
    if (failure != null && messages.acknowledged() > sentAtFailure) {
      hub.noteCopying(failure);
      failure = null;
    }
  }

  boolean isIdle() {
    return posted.isEmpty() && !hasChores();
  }

  boolean hasChores() {
    return !waiting.isEmpty() || !ended.isEmpty();
  }

  long slicesMoved() {
    return slicesMoved;
  }

  void flush() {
    while (!waiting.isEmpty() && posted.size() < MOST_STARTED) {
      Move move = waiting.getFirst();
      if (!move.register()) {
        ended.addLast(move);
      } else if (move.post()) {
        posted.add(move);
      } else {
        return;
      }
      waiting.removeFirst();
    }
  }

  /** Hands back one transfer, if any has ended. */
  boolean report() {
    Move move = ended.pollFirst();
    if (move == null) {
      return false;
    }
    move.deregister();
    hub.outstanding--;
    move.transfer.finished(move.at == move.transfer.to());
    return true;
  }

  void failWaiting() {
    ended.addAll(waiting);
    waiting.clear();
  }

  /**
   * Fails those that the library holds too. Their memory stays reachable and registered, until it
   * lets go of them.
   */
  void failAll() {
    failWaiting();
    ended.addAll(posted);
    posted.clear();
  }

  private final class Opened implements Exposure {
    private final Registration registration;
    private final long bytes;
    private final byte[] key;

    Opened(Registration registration, long bytes, byte[] key) {
      this.bytes = bytes;
      this.registration = registration;
      this.key = key;
    }

    @Override
    public byte[] key() {
      return key;
    }

    @Override
    public void close() {
      hub.outstanding--;
      hub.exposedBytes -= bytes;
      hub.registry.remove(registration);
    }
  }

  private final class Move implements Work {
    final BulkLane.Transfer transfer;
    private final Span memory = new Span();
    private final byte[] key;
    private final long base;
    private @Nullable Registration registration;
    private long sliceBytes = SHORTEST_SLICE_BYTES;
    private long postedNanos;

    /** Whether the library has a slice. */
    private boolean isHeld;

    long at;

    Move(BulkLane.Transfer transfer, byte[] key) {
      this.transfer = transfer;
      this.key = key;
      memory.slice(transfer.local(), 0, transfer.to());
      base = memory.address();
      at = transfer.from();
    }

    boolean register() {
      if (registration == null && base != 0) {
        registration =
            hub.tryToRegister(
                base + at,
                memory.length() - at,
                transfer.isWrite() ? Registration.Use.SOURCE : Registration.Use.SINK);
      }
      return registration != null;
    }

    void deregister() {
      if (registration != null && (!isHeld || hub.isStopped)) {
        hub.registry.remove(registration);
      }
    }

    boolean post() {
      postedNanos = hub.now();
      isHeld =
          transfer.isWrite()
              ? hub.nic.write(messages.route(), this, key, at)
              : hub.nic.read(messages.route(), this, key, at);
      return isHeld;
    }

    /** Takes a slice back from the library. Returns false if the transfer was failed meanwhile. */
    private boolean takeBack() {
      isHeld = false;
      boolean isAwaited = posted.remove(this);
      if (!isAwaited) {
        deregister();
      }
      return isAwaited;
    }

    private void advance() {
      slicesMoved++;
      at += length();
      boolean wasQuick = hub.now() - postedNanos < hub.hostTimeoutNanos / QUICK_SLICES_A_TIMEOUT;
      sliceBytes =
          Math.clamp(
              wasQuick ? sliceBytes * 2 : sliceBytes / 2,
              SHORTEST_SLICE_BYTES,
              LONGEST_SLICE_BYTES);
    }

    @Override
    public long address() {
      return base + at;
    }

    @Override
    public long length() {
      return Math.min(memory.length() - at, Math.min(sliceBytes, hub.nic.maxTransferBytes()));
    }

    @Override
    public long handle() {
      return Objects.requireNonNull(registration).handle();
    }

    @Override
    public void onDone(long bytes) {
      if (takeBack()) {
        // A peer that has given up may have changed its memory under the read.
        boolean counts = transfer.isWrite() || !link.isPastOpen();
        if (counts) {
          advance();
        }
        if (counts && at < memory.length() && messages.isConnected()) {
          waiting.addFirst(this);
        } else {
          ended.addLast(this);
        }
        link.addChore();
      }
    }

    /** The engine then tries frames, which show whether the link is broken. */
    @Override
    public void onFailure(String why) {
      if (takeBack()) {
        failure =
            "a remote "
                + (transfer.isWrite() ? "write" : "read")
                + " on "
                + link.route()
                + " failed: "
                + why;
        sentAtFailure = messages.sent();
        ended.addLast(this);
        link.addChore();
      }
    }
  }
}
