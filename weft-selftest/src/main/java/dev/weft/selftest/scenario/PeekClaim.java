package dev.weft.selftest.scenario;

import dev.weft.fabric.Doorbell;
import dev.weft.fabric.FabricException;
import dev.weft.fabric.Match;
import dev.weft.fabric.Peer;
import dev.weft.selftest.trial.Member;
import dev.weft.selftest.trial.Violation;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Ten messages are peeked at, claimed, discarded and received out of order. Then the two members
 * close, one after the other or at once, with something of every kind in flight.
 */
final class PeekClaim {
  private static final int SENDER = 0;
  private static final int RECEIVER = 1;
  private static final int MESSAGES = 10;

  private static final long ABSENT_TAG = 0xbad;
  private static final long CLAIMED_TAG = 11;
  private static final long RACING_TAG = 12;
  private static final long UNWANTED_TAG = 13;

  private PeekClaim() {}

  static void play(Member me) {
    Leftovers leftovers = new Leftovers();
    int other = 1 - me.index();
    if (me.index() == SENDER) {
      List<Letter.Departure> departures =
          IntStream.rangeClosed(1, MESSAGES).mapToObj(tag -> numbered(me, tag).send()).toList();
      departures.forEach(Letter.Departure::await);
    } else {
      receiveTen(me);
    }
    startLeftovers(me, other, leftovers);
    // One value in three names neither member, and both then close at once.
    if (me.dice(ABSENT_TAG).nextInt(3) == me.index()) {
      awaitCloseOf(me, me.peer(other));
    }
    me.close();
    leftovers.checkEnded();
  }

  private static void receiveTen(Member me) {
    checkAbsent(me, ABSENT_TAG);
    numbered(me, 1).peek();
    numbered(me, 1).receive().await();
    numbered(me, 2).receive(numbered(me, 2).claim()).await();
    numbered(me, 3).peek();
    numbered(me, 3).claim().discard();
    checkAbsent(me, 3);
    numbered(me, 4).claim().discard();
    for (int tag : new int[] {5, 6, 10, 9, 8, 7}) {
      numbered(me, tag).receive().await();
    }
    for (int tag = 1; tag <= MESSAGES; tag++) {
      checkAbsent(me, tag);
    }
  }

  private static Letter numbered(Member me, int tag) {
    SplittableRandom dice = me.dice(tag);
    int length = dice.nextBoolean() ? Lengths.small(dice) : Lengths.any(dice);
    return new Letter(me, SENDER, RECEIVER, tag, length);
  }

  private static void checkAbsent(Member me, long tag) {
    if (me.endpoint().peek(Match.tag(tag), Duration.ZERO).isPresent()
        || me.endpoint().claim(Match.tag(tag), Duration.ZERO).isPresent()) {
      throw new Violation("found a message with tag " + tag + ", where there should be none");
    }
  }

  /** The seed picks among them, so that each is also seen without the others. */
  private static void startLeftovers(Member me, int other, Leftovers leftovers) {
    int self = me.index();
    SplittableRandom shared = me.dice(RACING_TAG);
    if (shared.nextBoolean()) {
      // The claim is never used. The receipt makes sure that it comes before either close.
      Letter claimed = new Letter(me, SENDER, RECEIVER, CLAIMED_TAG, Lengths.LARGE);
      Letter receipt = new Letter(me, RECEIVER, SENDER, CLAIMED_TAG, 0);
      if (self == SENDER) {
        leftovers.add(claimed.send().request());
        receipt.receive().await();
      } else {
        claimed.claim();
        receipt.send().await();
      }
    }
    if (shared.nextBoolean()) {
      Letter.Arrival arrival = new Letter(me, other, self, RACING_TAG, Lengths.LARGE).receive();
      leftovers.add(arrival.request(), arrival::check);
      leftovers.add(new Letter(me, self, other, RACING_TAG, Lengths.LARGE).send().request());
    }
    SplittableRandom own = me.dice(UNWANTED_TAG, self);
    if (own.nextBoolean()) {
      leftovers.add(new Letter(me, self, other, UNWANTED_TAG, Lengths.LARGE).send().request());
    }
    if (own.nextBoolean()) {
      leftovers.add(new Letter(me, self, other, UNWANTED_TAG, Lengths.small(own)).send().request());
    }
    if (own.nextBoolean()) {
      leftovers.addUnmatched(new Letter(me, other, self, ABSENT_TAG, 1).receive().request());
    }
    if (own.nextBoolean()) {
      leftovers.add(me.peer(other).flush());
    }
  }

  /** Stays open and receives nothing, so the peer's close can count on no help from this side. */
  private static void awaitCloseOf(Member me, Peer peer) {
    try (Doorbell doorbell = me.endpoint().newDoorbell()) {
      while (peer.failure().isEmpty()) {
        if (!doorbell.await(me.patience())) {
          throw new Violation(
              "wait for the close of %s: still waiting after %d ms"
                  .formatted(peer, me.patience().toMillis()));
        }
      }
    }
    FabricException why = peer.failure().orElseThrow();
    if (why.reason() != FabricException.Reason.PEER_CLOSED) {
      throw why;
    }
  }
}
