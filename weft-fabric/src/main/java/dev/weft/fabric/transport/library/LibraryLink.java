package dev.weft.fabric.transport.library;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.settings.Setting;
import dev.weft.fabric.transport.BulkLane;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.RemoteLane;
import dev.weft.fabric.transport.TransportListener;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The way to one peer. It is full until a probe has crossed the library. The side with the lower id
 * probes first, so that the library never has to settle crossed connects.
 *
 * <pre>
 * on the lifeline   HELLO &gt;  &lt; HELLO            &lt; TAKEN             TAKEN &gt;
 * on the library                      probe &gt;             &lt; probe
 * </pre>
 *
 * <p>If that fails and nobody asked for this transport, frames take the lifeline. Each side decides
 * for its own.
 */
final class LibraryLink implements Link {
  /** As on TCP, so that a program which leans on buffering there works here too. */
  private static final int EAGER_BYTES = 64 * 1024;

  /**
   * After an end that was not agreed: for the peer's last messages to come, and for this side's to
   * go.
   */
  private static final long LINGER_NANOS = 50_000_000;

  /** Then: for the library to give back the transfers with that peer. */
  private static final long GRACE_NANOS = 500_000_000;

  private enum State {
    PROBING,
    /** Frames go on the library. */
    OPEN,
    /** Frames go on the lifeline. */
    DIVERTED,
    LINGERING,
    /** The loss is reported once the lifeline has ended and no transfer is out. */
    ENDING,
    ENDED
  }

  final long peer;
  final Hello own;
  private final Hub hub;
  private final Lifeline line;
  private final Sequence messages;
  private final Moves moves;
  private final Stall stall = new Stall();
  private State state = State.PROBING;
  private boolean wasDiverted;
  private Loss loss = new Loss(Loss.Kind.CLOSED, "");
  private boolean isLineLost;
  private boolean hasFramesOnLine;
  private boolean hasHello;
  private boolean finishing;

  /**
   * When this many messages have been taken the peer is told so, on the lifeline. The first is its
   * probe.
   */
  private long awaited = 1;

  /** How many the peer has sent in all, once it has said. */
  private long peersTotal = Long.MAX_VALUE;

  private boolean hasChore;
  private boolean isListener;
  private boolean hasTimer;
  private long dueNanos;

  LibraryLink(Hub hub, long peer, Link lifeline, Hello own) {
    this.hub = hub;
    this.peer = peer;
    this.own = own;
    line = new Lifeline(lifeline, own);
    messages = new Sequence(hub, this);
    moves = new Moves(hub, this, messages);
    addChore();
  }

  // What the engine sees.

  @Override
  public Offer offer(int control, long word0, long word1, Span payload, long from, int length) {
    if (finishing || hub.isStopped) {
      return Offer.CLOSED;
    }
    if (state == State.OPEN && messages.offer(control, word0, word1, payload, from, length)) {
      watch();
      return Offer.ACCEPTED;
    }
    return state == State.DIVERTED
        ? line.link.offer(control, word0, word1, payload, from, length)
        : Offer.FULL;
  }

  /** Whether either side has given up the library, so that the peer may have reused its memory. */
  boolean isPastOpen() {
    return state.compareTo(State.OPEN) > 0;
  }

  boolean takesFrames() {
    return state == State.OPEN && messages.hasRoom();
  }

  @Override
  public int maxPayloadBytes() {
    return wasDiverted ? line.link.maxPayloadBytes() : Slot.PAYLOAD_BYTES;
  }

  @Override
  public int chunkBytes() {
    return maxPayloadBytes();
  }

  @Override
  public int eagerBytes() {
    return EAGER_BYTES;
  }

  @Override
  public @Nullable BulkLane bulk() {
    return null;
  }

  @Override
  public @Nullable RemoteLane remote() {
    return hub.hasRemoteLane && !wasDiverted ? moves : null;
  }

  @Override
  public void drop() {
    end(new Loss(Loss.Kind.CLOSED, ""));
  }

  @Override
  public boolean lingers() {
    return finishing && (!isSettled() || line.link.lingers());
  }

  @Override
  public String route() {
    return wasDiverted ? line.link.route() : hub.nic.name() + line.destination();
  }

  // What arrives.

  void onMessage(Slot slot, TransportListener listener) {
    if (!messages.onMessage(slot, listener)) {
      onMisbehaviour("sent a message that is out of sequence");
    }
    moves.onMessage();
    if (messages.received() >= awaited
        || messages.owesAcknowledgement()
        || messages.hasFrameDue()
        || state != State.OPEN) {
      addChore();
    }
  }

  /** A frame for the engine has come on the lifeline. Returns whether to pass it on. */
  boolean onFrameOnLine() {
    if (!hasFramesOnLine) {
      hasFramesOnLine = true;
      addChore();
      if (state == State.PROBING) {
        giveUp(hasHello ? "it has given up on it" : "it uses tcp");
      }
    }
    return !hub.isRequired;
  }

  void onWord(long kind, long count, Span payload) {
    addChore();
    switch (Math.clamp(kind, 0, Integer.MAX_VALUE)) {
      case Lifeline.HELLO -> onHello(count, payload);
      case Lifeline.TAKEN -> onTaken(count);
      case Lifeline.ASK -> line.say(Lifeline.ANSWER, messages.tell());
      case Lifeline.ANSWER -> {
        onTaken(count);
        if (stall.onAnswer(progress()) && isWaiting()) {
          onFailure(describeStall());
        }
      }
      case Lifeline.LAST -> {
        peersTotal = count;
        awaited = count;
      }
      default -> onMisbehaviour("sent a word of kind " + kind + " on its lifeline");
    }
  }

  private void onHello(long wholeBytes, Span part) {
    Hello hello;
    try {
      hello = line.hear(wholeBytes, part);
    } catch (IOException malformed) {
      onMisbehaviour("sent a malformed hello");
      return;
    }
    if (hello == null || hasHello || state != State.PROBING) {
      return;
    }
    hasHello = true;
    try {
      if (hello.protocol().equals(own.protocol())) {
        messages.connect(hello);
      } else {
        giveUp("it uses " + hello.protocol() + ", not " + own.protocol());
      }
    } catch (IOException failure) {
      giveUp(String.valueOf(failure.getMessage()));
    }
  }

  private void onTaken(long count) {
    if (!messages.onAcknowledged(count)) {
      onMisbehaviour("acknowledged what was never sent");
    }
  }

  /** The library cannot deliver a message. */
  void onFailure(String why) {
    if (state == State.PROBING) {
      giveUp(why + describeDevice());
    } else if (state == State.OPEN) {
      end(new Loss(Loss.Kind.DIED, route() + " failed: " + why));
    }
  }

  private void giveUp(String why) {
    String what = route() + " does not work: " + why;
    if (hub.isRequired) {
      end(new Loss(Loss.Kind.UNREACHABLE, what));
      return;
    }
    // A peer that has said its last is closing, and that is why.
    if (peersTotal == Long.MAX_VALUE) {
      hub.notes.accept("some messages take TCP, because " + what);
    }
    state = State.DIVERTED;
    wasDiverted = true;
    messages.dropUnsent();
    addChore();
  }

  private void onMisbehaviour(String what) {
    end(new Loss(Loss.Kind.MISBEHAVED, what));
  }

  /**
   * If the peer has died, the library may have noticed first. What the lifeline says then counts.
   */
  void onLineLost(Loss cause) {
    boolean isDueToDeath =
        loss.kind() == Loss.Kind.DIED
            || (loss.kind() == Loss.Kind.UNREACHABLE && messages.isConnected());
    if (state == State.LINGERING && isDueToDeath) {
      loss = cause;
    }
    isLineLost = true;
    end(cause);
    if (state == State.LINGERING && (finishing || !hasHello || messages.received() >= peersTotal)) {
      letGo();
    }
    addChore();
  }

  // The end.

  private void end(Loss cause) {
    if (state.compareTo(State.LINGERING) < 0) {
      state = State.LINGERING;
      loss = cause;
      wakeIn(LINGER_NANOS);
      addChore();
    }
  }

  private void letGo() {
    state = State.ENDING;
    messages.disconnect();
    moves.failWaiting();
    if (!isLineLost) {
      line.link.drop();
    }
    wakeIn(GRACE_NANOS);
  }

  /** The library has been stopped. */
  void abandon() {
    messages.disconnect();
    moves.failAll();
    drop();
    addChore();
  }

  /** No more frames will be offered. */
  void finish() {
    finishing = true;
    if (state == State.OPEN) {
      line.say(Lifeline.LAST, messages.sent());
    }
    addChore();
  }

  /** Whether ending the lifeline would lose no frame that was accepted. */
  boolean isSettled() {
    return state != State.OPEN || messages.acknowledged() == messages.sent();
  }

  boolean hasEnded() {
    return state == State.ENDED;
  }

  // Time.

  /** Has the link looked at, until the library has done all that it was given. */
  void watch() {
    if (!hasTimer) {
      wakeIn(patienceNanos() / Stall.LOOKS);
    }
  }

  private void wakeIn(long nanos) {
    hasTimer = true;
    dueNanos = hub.now() + nanos;
    hub.wakeAt(dueNanos);
  }

  void expire(long nowNanos) {
    if (!hasTimer) {
      return;
    }
    if (dueNanos - nowNanos > 0) {
      hub.wakeAt(dueNanos);
      return;
    }
    hasTimer = false;
    addChore();
    if (state == State.LINGERING) {
      letGo();
    } else if (state == State.ENDING) {
      moves.failAll();
    } else if (isWaiting()) {
      if (stall.look(progress())) {
        line.say(Lifeline.ASK, 0);
      }
      watch();
    }
  }

  private boolean isWaiting() {
    return (state == State.PROBING || state == State.OPEN)
        && (messages.acknowledged() < messages.sent() || !moves.isIdle());
  }

  private long progress() {
    return messages.acknowledged() + moves.slicesMoved();
  }

  private long patienceNanos() {
    return state == State.PROBING ? hub.connectNanos : hub.hostTimeoutNanos;
  }

  private String describeDevice() {
    String advice =
        hub.nic.isRdma() ? "" : "; " + Setting.TCP_INCLUDE.flag() + " picks another interface";
    return " (this side uses " + hub.nic.describe() + advice + ")";
  }

  private String describeStall() {
    return "it answers over TCP, but nothing has reached it within the "
        + (state == State.PROBING
            ? hub.connectNanos / 1_000_000 + " ms of " + Setting.CONNECT_MILLIS.flag()
            : hub.hostTimeoutNanos / 1_000_000_000
                + " s of "
                + Setting.HOST_TIMEOUT_SECONDS.flag());
  }

  // Chores.

  void addChore() {
    hub.hasNewChore = true;
    keepChore();
  }

  private void keepChore() {
    if (!hasChore && state != State.ENDED) {
      hasChore = true;
      hub.chores.addLast(this);
    }
  }

  /**
   * Does what can be done, and returns whether the engine was told of anything, or may now find
   * room.
   */
  boolean doChores(TransportListener listener) {
    hasChore = false;
    if (state == State.ENDED) {
      return false;
    }
    try {
      boolean hasOpened = state == State.PROBING && probe();
      speak();
      if (messages.isConnected()) {
        messages.flush();
        moves.flush();
      }
      return report(listener) || hasOpened;
    } finally {
      boolean isUnheard = !isLineLost && line.hasUnsaid();
      if (isUnheard
          || messages.hasUnsent()
          || messages.hasFrameDue()
          || moves.hasChores()
          || owesProbe()) {
        keepChore();
      }
      setListening(state != State.ENDED && (state != State.OPEN || hasFramesOnLine || finishing));
    }
  }

  private boolean owesProbe() {
    return state == State.PROBING
        && messages.isConnected()
        && messages.sent() == 0
        && (hub.self < peer || messages.received() > 0);
  }

  private boolean probe() {
    if (owesProbe() && messages.probe()) {
      watch();
    }
    if (messages.acknowledged() > 0) {
      state = State.OPEN;
    }
    return state == State.OPEN;
  }

  private void speak() {
    if (isLineLost) {
      return;
    }
    line.flush();
    if (messages.received() >= awaited) {
      awaited = Long.MAX_VALUE;
      line.say(Lifeline.TAKEN, messages.tell());
    }
    if (messages.owesAcknowledgement() && !(state == State.OPEN && messages.acknowledge())) {
      line.say(Lifeline.TAKEN, messages.tell());
    }
  }

  private boolean report(TransportListener listener) {
    if (messages.hasFrameDue()) {
      messages.deliverDue(listener);
    } else if (!moves.report()) {
      if (state != State.ENDING || !isLineLost || !moves.isIdle()) {
        return false;
      }
      state = State.ENDED;
      listener.onLost(peer, loss);
    }
    addChore();
    return true;
  }

  private void setListening(boolean listens) {
    hub.listeners += (listens ? 1 : 0) - (isListener ? 1 : 0);
    isListener = listens;
  }
}
