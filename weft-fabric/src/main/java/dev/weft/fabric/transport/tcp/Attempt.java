package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.PeerId;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import org.jspecify.annotations.Nullable;

/** The dialer's side of one {@link Handshake}, at one address. */
final class Attempt {
  /**
   * A kernel accepts for a process that is collecting garbage, so silence gets this much longer.
   */
  private static final int SILENCE_FACTOR = 10;

  final InetSocketAddress address;
  private final Dial dial;
  private final Switchboard board;
  private long startedNanos;
  private @Nullable Dialogue dialogue;

  // Each is set as the attempt gets that far.
  private byte @Nullable [] hello;
  private @Nullable Handshake handshake;
  private long peer = PeerId.ANY;

  Attempt(Dial dial, InetSocketAddress address) {
    this.dial = dial;
    this.board = dial.board;
    this.address = address;
    this.startedNanos = board.now();
  }

  void start() {
    try {
      dialogue = new Dialogue(board.network.connect(address), this::step);
      dialogue.socket.watch(this::step, /* room= */ true);
    } catch (IOException failure) {
      dial.onFailure(this, String.valueOf(failure.getMessage()), /* hungUp= */ false);
    }
  }

  boolean awaitsVerdict() {
    return handshake != null;
  }

  long peer() {
    return peer;
  }

  private void step() {
    if (dialogue == null) {
      return;
    }
    try {
      if (hello == null) {
        sayHello(dialogue);
      } else if (handshake == null) {
        hearHello(dialogue, hello);
      } else {
        hearVerdict(dialogue, handshake);
      }
    } catch (IOException failure) {
      boolean hungUp = hello != null && !(failure instanceof ProtocolException);
      dial.onFailure(this, String.valueOf(failure.getMessage()), hungUp);
    }
  }

  private void sayHello(Dialogue with) throws IOException {
    if (with.socket.isConnected()) {
      hello = board.newHello();
      startedNanos = board.now();
      with.say(hello);
    }
  }

  private void hearHello(Dialogue with, byte[] ours) throws IOException {
    byte[] theirs = with.hear(Handshake.HELLO_BYTES);
    Handshake.checkHello(theirs);
    if (theirs.length < Handshake.HELLO_BYTES) {
      return;
    }
    peer = Handshake.id(theirs);
    if (peer == board.self) {
      throw new ProtocolException("it is this endpoint itself");
    }
    if (dial.wanted != PeerId.ANY && peer != dial.wanted) {
      throw new ProtocolException("another endpoint answers there");
    }
    if (board.links.isLost(peer)) {
      throw new ProtocolException(Dial.LOST_BEFORE);
    }
    dial.choose(this);
    handshake = new Handshake(dial.secret, ours, theirs);
    with.say(handshake.sign(board.links.isOpen(peer) ? Handshake.CHECK : Handshake.OPEN));
  }

  private void hearVerdict(Dialogue with, Handshake agreed) throws IOException {
    byte[] verdict = with.hear(Handshake.SIGNED_BYTES);
    if (verdict.length < Handshake.SIGNED_BYTES) {
      return;
    }
    if (verdict[0] < Handshake.ACCEPTED
        || verdict[0] > Handshake.LOST
        || !agreed.verifies(verdict)) {
      throw new ProtocolException(Dial.WRONG_SECRET);
    }
    dial.onVerdict(this, with.socket, verdict[0]);
  }

  /**
   * Once the right endpoint has answered nothing is timed: a peer that then stops is slow, not
   * dead.
   */
  long expire(long nowNanos) {
    if (nanosLeft(nowNanos) <= 0) {
      // It may be this process that was stopped.
      step();
    }
    if (nanosLeft(nowNanos) <= 0) {
      String silence = hello == null ? "no answer" : "connected, but no answer";
      dial.onFailure(
          this, silence + " in " + patienceNanos() / 1_000_000 + " ms", /* hungUp= */ false);
    }
    return nanosLeft(nowNanos);
  }

  private long nanosLeft(long nowNanos) {
    boolean timed = dialogue != null && handshake == null && (hello == null || board.timesHello);
    return timed ? patienceNanos() - (nowNanos - startedNanos) : Platform.FOREVER;
  }

  private long patienceNanos() {
    return board.patienceNanos * (hello == null ? 1 : SILENCE_FACTOR);
  }

  void close() {
    if (dialogue != null) {
      dialogue.socket.close();
      dialogue = null;
    }
  }
}
