package dev.weft.selftest.scenario;

import dev.weft.selftest.trial.Member;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A completed send is delivered, even if its sender then goes quiet or closes. Three members run
 * the patterns with barriers. Two of them then send to the third, and stop the moment that their
 * sends are complete.
 */
final class LastSend {
  private static final long LAST_TAG = Pattern.FREE_TAG;
  private static final long UNWANTED_TAG = LAST_TAG + 1;
  private static final int LAST_MESSAGES = 4;

  private LastSend() {}

  static void play(Member me) {
    for (Pattern pattern : Pattern.shuffled(me)) {
      pattern.play(me, 1, Lengths::small);
      Pattern.barrier(me);
    }
    int late = me.dice(LAST_TAG).nextInt(me.count());
    if (me.index() == late) {
      receiveLast(me);
      return;
    }
    List<Letter.Departure> departures =
        IntStream.range(0, LAST_MESSAGES)
            .mapToObj(serial -> last(me, me.index(), late, serial).send())
            .toList();
    departures.forEach(Letter.Departure::await);
    if (me.dice(LAST_TAG, me.index()).nextInt(3) > 0) {
      me.close();
    }
  }

  /** It keeps talking, because a socket that is closed with unread input resets its connection. */
  private static void receiveLast(Member me) {
    Leftovers unwanted = new Leftovers();
    for (int serial = 0; serial < LAST_MESSAGES; serial++) {
      for (int sender : me.others()) {
        unwanted.add(new Letter(me, me.index(), sender, UNWANTED_TAG, serial, 1).send().request());
        last(me, sender, me.index(), serial).receive().await();
      }
    }
    me.close();
    unwanted.checkEnded();
  }

  /** The very last is long enough that a small socket buffer cannot have taken it all. */
  private static Letter last(Member me, int from, int to, int serial) {
    int length =
        serial == LAST_MESSAGES - 1
            ? me.dice(from, LAST_TAG, serial).nextInt(Lengths.LARGE / 8, Lengths.LARGE / 2)
            : Lengths.small(me.dice(from, LAST_TAG, serial));
    return new Letter(me, from, to, LAST_TAG, serial, length);
  }
}
