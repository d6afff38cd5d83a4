package dev.weft.fabric.engine;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.RemoteLane;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** All that this endpoint knows of one other. */
final class Peer {
  final long id;

  /** Null before the first contact, and once the transport has lost the peer. */
  @Nullable Link link;

  /** How many links to the peer the transports have. */
  int links;

  /** What the link was, for messages that outlast it. */
  String route = "";

  long eagerLimit;

  /** Why nothing can be sent. Frames that the peer sent earlier may still be arriving. */
  @Nullable Failure unreachable;

  /** Why no new message will arrive. */
  @Nullable Failure silent;

  /** Why nothing more will arrive. Implies the two above. */
  @Nullable Failure gone;

  // Frames that wait for room in the link, most urgent first. Only sends wait for the peer.
  final ArrayDeque<Control> controls = new ArrayDeque<>(0);
  final ArrayDeque<Operation> sends = new ArrayDeque<>(0);
  final ArrayDeque<Range> streams = new ArrayDeque<>(0);
  final ArrayDeque<Answer> answers = new ArrayDeque<>(0);
  final ArrayDeque<Notes.Draft> notes = new ArrayDeque<>(0);
  boolean inBacklog;

  /** Sends whose frames the link keeps for later. They end when it is told to send them. */
  final ArrayDeque<Operation> batch = new ArrayDeque<>(0);

  // The last burst that had small sends to this peer, and how many.
  long burst;
  long sendsInBurst;

  Notes.@Nullable Draft arrivingNote;

  // See Frames.isCounted.
  long framesSent;
  long framesConsumed;

  /** Accesses that have left and await their answers, oldest first. */
  final ArrayDeque<Operation> requests = new ArrayDeque<>(0);

  /** The part of a region that the peer has asked to read or write by itself. */
  Loans.@Nullable Lent lent;

  /** The same the other way, for the access at the head of {@link #sends}. */
  Loans.@Nullable Borrowed borrowed;

  /** The {@link Denial} of the peer's first failed put since its last flush. */
  int deniedPut;

  /**
   * How many more sends may be announced before the peer must be asked, and whether it has been.
   */
  long announcementsLeft = HeaderWindow.SIZE;

  boolean awaitsWindow;

  /** How many of its messages wait here without their payload. */
  int headers;

  /** How much more may be sent eagerly. */
  long credit;

  private boolean hasFirstCredit;

  /** The most that the peer may have here eagerly, or -1 before it has been heard from. */
  long allowance = -1;

  /** The part of the allowance that the peer has spent and not been given back. */
  long spent;

  /** The part of {@link #spent} whose messages have been received. */
  long owed;

  Peer(long id) {
    this.id = id;
  }

  boolean hasQueuedFrames() {
    return !controls.isEmpty()
        || !sends.isEmpty()
        || !batch.isEmpty()
        || !streams.isEmpty()
        || !answers.isEmpty()
        || !notes.isEmpty()
        || (lent != null && lent.isUntold);
  }

  /** The link, or null if {@link #unreachable} says why there is none. */
  @Nullable Link openLink() {
    return unreachable == null ? link : null;
  }

  /** The lane across a network, if there is one and the memory has a fixed address. */
  @Nullable RemoteLane remoteLaneFor(Span memory) {
    Link open = openLink();
    RemoteLane lane = open == null ? null : open.remote();
    return lane == null || memory.address() == 0 ? null : lane;
  }

  /** Takes the first allowance from the peer's address or its greeting, whichever comes first. */
  void openCredit(long allowance) {
    if (!hasFirstCredit) {
      hasFirstCredit = true;
      credit += allowance;
    }
  }
}
