package dev.weft.fabric.engine;

import dev.weft.fabric.match.Node;
import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.RemoteLane;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One send, receive, probe, access or routine. The caller owns it while it is done, and may then
 * read its result and use it again. In between it belongs to the engine, and is in exactly one
 * place.
 */
public final class Operation extends Condition {
  // The places. Ints, because storing a reference costs a garbage collector's barrier.
  static final int DONE = 0;

  /** A send or an access in its peer's queue, waiting for room. */
  static final int QUEUED = 1;

  /** A receive or probe in the match list. */
  static final int POSTED = 2;

  /** A send or receive in the table of rendezvous. */
  static final int RENDEZVOUS = 3;

  /**
   * In the hands of the current call, a send in its peer's batch, or a receive whose message is
   * being pulled into budget.
   */
  static final int HELD = 4;

  /** An access that awaits its answer. */
  static final int REQUESTED = 5;

  // What it is.
  static final int SEND = 0;
  static final int RECEIVE = 1;
  static final int PEEK = 2;
  static final int CLAIM = 3;
  static final int ACCESS = 4;
  static final int ROUTINE = 5;

  private static final VarHandle PLACE;

  static {
    try {
      PLACE = MethodHandles.lookup().findVarHandle(Operation.class, "place", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Operation.place", impossible);
    }
  }

  final Span buffer = new Span();
  final Node<Operation> node = new Node<>(this);
  int place = DONE;
  int role;
  int flags;
  long peer;
  long tag;
  long signature;
  long length;
  boolean cancelled;
  @Nullable Failure failure;

  /** The message that a claim found, or that a receive of the engine's own is filling. */
  @Nullable Message message;

  // A rendezvous ends when nothing is awaited from the peer and no range is in local hands.
  long id;
  long awaited;
  int ranges;

  /** A send's memory, while a peer may read it over a network. */
  RemoteLane.@Nullable Exposure exposure;

  /** The caller did not ask for the cancellation, so to it that is a failure. */
  boolean takenBackByClose;

  @Nullable Access access;

  /** How many bytes of a put or a get have gone or come. */
  long moved;

  // Where to report the end of this use of the operation, and with what.
  @Nullable Completions queue;
  @Nullable Object entry;

  /** The routine that started it, and gets a turn when it ends. */
  @Nullable Routine routine;

  /** The routine of which it stands for the whole, a part or a turn. */
  @Nullable Routine partOf;

  @Nullable Thread watcher;
  boolean hasManyWatchers;

  /** If there is one, it gives a receive its buffer when a message matches. */
  private @Nullable Room room;

  /** Leaves it to the room to set the buffer of each receive from now on. Clear it before each. */
  public void takeBufferFrom(Room room) {
    this.room = room;
  }

  /** The memory to send or to fill, which the caller sets before it starts the operation. */
  public Span buffer() {
    return buffer;
  }

  /** Whether the operation has ended, in any way. Needs no lock. */
  public boolean isDone() {
    return (int) PLACE.getAcquire(this) == DONE;
  }

  /** The destination or the source. For a receive that matched nothing, the source it asked for. */
  public long peer() {
    return peer;
  }

  public long tag() {
    return tag;
  }

  /** A word from the sender that plays no part in matching. */
  public long signature() {
    return signature;
  }

  /** The length of the message. If it exceeds the buffer's, the rest was dropped. */
  public long length() {
    return length;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public @Nullable Failure failure() {
    return failure;
  }

  /** Hands over the message that a claim found. */
  public @Nullable Message takeClaimed() {
    Message claimed = message;
    message = null;
    return claimed;
  }

  void begin(int role, long peer, long tag, int flags) {
    if (place != DONE) {
      throw new IllegalStateException("the operation is still under way");
    }
    place = HELD;
    this.role = role;
    this.peer = peer;
    this.tag = tag;
    this.flags = flags;
    signature = 0;
    length = 0;
    cancelled = false;
    failure = null;
    // A claim that was never taken would make this look like a receive of the engine's own.
    if (message != null) {
      message = null;
    }
  }

  /** Records the result of a send or receive that never had to be under way. */
  void doneOnTheSpot(long peer, long tag, long signature, long length) {
    this.peer = peer;
    this.tag = tag;
    this.signature = signature;
    this.length = length;
    cancelled = false;
    failure = null;
  }

  /** Records the envelope of the message that this receive or probe has matched. */
  void matched(long source, long tag, long signature, long length) {
    place = HELD;
    this.peer = source;
    this.tag = tag;
    this.signature = signature;
    this.length = length;
    if (room != null) {
      room.make(buffer, length);
    }
  }

  /** Keeps the first failure. */
  void fail(Failure cause) {
    if (failure == null) {
      failure = cause;
    }
  }

  /** Hands the operation back. The engine may not touch it afterwards. */
  void publish() {
    if (place == DONE) {
      throw new IllegalStateException("an operation was completed twice");
    }
    PLACE.setRelease(this, DONE);
  }

  @Override
  boolean isMet() {
    return place == DONE;
  }

  @Override
  List<Operation> operations() {
    return List.of(this);
  }

  @Override
  void watch(Thread thread) {
    if (watcher == null) {
      watcher = thread;
    } else if (!watcher.equals(thread)) {
      hasManyWatchers = true;
    }
  }

  @Override
  void unwatch(Thread thread) {
    if (thread.equals(watcher)) {
      watcher = null;
    }
  }
}
