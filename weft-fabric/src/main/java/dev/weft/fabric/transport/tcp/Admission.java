package dev.weft.fabric.transport.tcp;

import dev.weft.fabric.platform.Platform;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The acceptor's side of one {@link Handshake}. Whatever goes wrong ends that connection alone. */
final class Admission implements Switchboard.Timed {
  final Port port;
  private final Switchboard board;
  private final Dialogue dialogue;
  private final long startedNanos;
  private @Nullable Handshake handshake;
  private long peer;

  Admission(Switchboard board, Port port, Network.Socket socket) {
    this.board = board;
    this.port = port;
    this.dialogue = new Dialogue(socket, this::step);
    this.startedNanos = board.now();
  }

  void start() {
    board.admissions.add(this);
    board.wakeIn(board.patienceNanos);
    step();
  }

  private void step() {
    try {
      if (handshake == null) {
        hearHello();
      } else {
        hearProof(handshake);
      }
    } catch (ProtocolException stranger) {
      // Weft of another version can tell its user which one this is.
      dialogue.end(board.newHello());
      drop();
    } catch (IOException ended) {
      drop();
    }
  }

  private void hearHello() throws IOException {
    byte[] theirs = dialogue.hear(Handshake.HELLO_BYTES);
    Handshake.checkHello(theirs);
    if (theirs.length == Handshake.HELLO_BYTES) {
      byte[] ours = board.newHello();
      peer = Handshake.id(theirs);
      handshake = new Handshake(port.secret, theirs, ours);
      dialogue.say(ours);
    }
  }

  private void hearProof(Handshake agreed) throws IOException {
    byte[] proof = dialogue.hear(Handshake.SIGNED_BYTES);
    if (proof.length < Handshake.SIGNED_BYTES) {
      return;
    }
    board.admissions.remove(this);
    boolean isProof = proof[0] == Handshake.OPEN || proof[0] == Handshake.CHECK;
    if (!isProof || !agreed.verifies(proof) || peer == board.self) {
      dialogue.end(Arrays.copyOf(new byte[] {Handshake.WRONG_SECRET}, Handshake.SIGNED_BYTES));
      return;
    }
    byte verdict = judge(proof[0]);
    if (verdict == Handshake.ACCEPTED) {
      board.open(peer, dialogue.socket, agreed.sign(verdict));
    } else {
      dialogue.end(agreed.sign(verdict));
    }
    if (verdict == Handshake.ACCEPTED || verdict == Handshake.KNOWN) {
      port.onArrival(peer);
    }
  }

  /**
   * When two endpoints dial each other at once, the first proof wins: a dial that has sent none can
   * be dropped unseen. If the proofs cross, both sides know it, and the lower id's connection wins.
   */
  private byte judge(byte proof) {
    if (board.links.isLost(peer)) {
      return Handshake.LOST;
    }
    if (board.links.isOpen(peer)) {
      return Handshake.KNOWN;
    }
    boolean ownWins = board.self < peer && board.awaitsVerdictOf(peer);
    return ownWins || proof == Handshake.CHECK ? Handshake.CROSSED : Handshake.ACCEPTED;
  }

  @Override
  public long expire(long nowNanos) {
    long leftNanos = board.patienceNanos - (nowNanos - startedNanos);
    if (leftNanos > 0) {
      return leftNanos;
    }
    drop();
    return Platform.FOREVER;
  }

  void drop() {
    board.admissions.remove(this);
    dialogue.socket.close();
  }
}
