package dev.weft.selftest.scenario;

import dev.weft.selftest.trial.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/** Who sends to whom. */
enum Pattern {
  MESH(1),
  RING(2),
  GATHER(3),
  BROADCAST(4);

  /** The lowest tag that is free for a scenario's own use. */
  static final long FREE_TAG = 10;

  private static final long BARRIER_TAG = FREE_TAG - 1;

  private final long ownTag;

  Pattern(long ownTag) {
    this.ownTag = ownTag;
  }

  /** The four, in an order that the seed picks. */
  static List<Pattern> shuffled(Member me) {
    List<Pattern> order = new ArrayList<>(List.of(values()));
    Collections.shuffle(order, me.dice());
    return order;
  }

  /** Plays this pattern, with this many messages from each sender to each of its receivers. */
  void play(Member me, int messages, ToIntFunction<SplittableRandom> lengths) {
    play(me, ownTag, messages, lengths);
  }

  /** A barrier made of sends and receives. */
  static void barrier(Member me) {
    GATHER.play(me, BARRIER_TAG, 1, _ -> 1);
    BROADCAST.play(me, BARRIER_TAG, 1, _ -> 1);
  }

  private boolean joins(int from, int to, int root, int members) {
    return switch (this) {
      case MESH -> true;
      case RING -> to == (from + 1) % members;
      case GATHER -> to == root;
      case BROADCAST -> from == root;
    };
  }

  private void play(Member me, long tag, int messages, ToIntFunction<SplittableRandom> lengths) {
    int root = me.dice(tag).nextInt(me.count());
    List<Letter> out = new ArrayList<>();
    List<Letter> in = new ArrayList<>();
    for (int other : me.others()) {
      for (int serial = 0; serial < messages; serial++) {
        if (joins(me.index(), other, root, me.count())) {
          out.add(letter(me, me.index(), other, tag, serial, lengths));
        }
        if (joins(other, me.index(), root, me.count())) {
          in.add(letter(me, other, me.index(), tag, serial, lengths));
        }
      }
    }
    List<Letter.Departure> departures = out.stream().map(Letter::send).toList();
    if (me.dice(tag, me.index()).nextBoolean()) {
      // Messages then wait for their receives, and not receives for their messages.
      in.stream().filter(letter -> letter.serial() == 0).forEach(Letter::peek);
    }
    List<Letter.Arrival> arrivals = in.stream().map(Letter::receive).toList();
    departures.forEach(Letter.Departure::await);
    arrivals.forEach(Letter.Arrival::await);
  }

  private static Letter letter(
      Member me, int from, int to, long tag, int serial, ToIntFunction<SplittableRandom> lengths) {
    return new Letter(
        me, from, to, tag, serial, lengths.applyAsInt(me.dice(from, to, tag, serial)));
  }
}
