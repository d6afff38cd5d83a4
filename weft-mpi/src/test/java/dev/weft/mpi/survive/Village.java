package dev.weft.mpi.survive;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Ranks on a simulated network that takes every liberty that the engine has. Links keep their order
 * and nothing else. A rank that dies loses any number of its last letters, and each other rank
 * finds that out in its own time, if it asks. One that closes loses none.
 */
final class Village {
  /** A rank, whose peer id is its index. */
  static final class Villager implements Post {
    final int self;
    final Grapevine grapevine;
    final Consensus consensus;
    final Set<Letter.Subject> heard = new HashSet<>();
    final Set<Integer> asked = new HashSet<>();
    final Set<Integer> missed = new HashSet<>();
    final List<ArrayDeque<long[]>> outboxes = new ArrayList<>();
    boolean isGone;
    boolean hasDied;

    Villager(int self, int size) {
      this.self = self;
      grapevine = new Grapevine(self, this);
      consensus = new Consensus(self, this);
      IntStream.range(0, size).forEach(_ -> outboxes.add(new ArrayDeque<>()));
    }

    @Override
    public void send(long peer, Letter letter) {
      outboxes.get((int) peer).add(letter.encode());
    }

    @Override
    public boolean isGone(long peer) {
      asked.add((int) peer);
      return missed.contains((int) peer);
    }

    void hear(Letter news) {
      if (grapevine.hear(news)) {
        heard.add(news.subject());
        if (news.kind() == Letter.Kind.DEATH) {
          missed.add((int) news.subject().founder());
        }
      }
    }

    void advance() {
      consensus.advance();
      grapevine.advance();
    }
  }

  final List<Villager> all = new ArrayList<>();
  private final Random random;

  Village(int size, Random random) {
    this.random = random;
    IntStream.range(0, size).forEach(rank -> all.add(new Villager(rank, size)));
    for (Villager villager : all) {
      villager.grapevine.join(peers());
      villager.advance();
    }
  }

  long[] peers() {
    return LongStream.range(0, all.size()).toArray();
  }

  List<Villager> living() {
    return all.stream().filter(it -> !it.isGone).toList();
  }

  void kill(Villager victim) {
    victim.isGone = victim.hasDied = true;
    for (ArrayDeque<long[]> outbox : victim.outboxes) {
      for (int lost = random.nextInt(outbox.size() + 1); lost > 0; lost--) {
        outbox.removeLast();
      }
    }
  }

  /** Does one of the things that could happen next, and returns false if there is none. */
  boolean step(List<Runnable> others) {
    List<Runnable> events = new ArrayList<>(others);
    for (Villager to : living()) {
      for (Villager from : all) {
        if (!from.outboxes.get(to.self).isEmpty()) {
          events.add(() -> deliver(from, to));
        }
        // A letter can wait for its turn while the loss of its link is already known.
        boolean mayMiss = from.isGone && to.asked.contains(from.self);
        if (mayMiss && !to.missed.contains(from.self)) {
          events.add(() -> miss(from, to));
        }
      }
    }
    if (!events.isEmpty()) {
      events.get(random.nextInt(events.size())).run();
    }
    return !events.isEmpty();
  }

  private static void deliver(Villager from, Villager to) {
    Letter letter = Letter.decode(from.outboxes.get(to.self).remove());
    if (letter.isNews()) {
      to.hear(letter);
    } else {
      to.consensus.onLetter(from.self, letter);
    }
    to.advance();
  }

  private static void miss(Villager gone, Villager witness) {
    witness.missed.add(gone.self);
    if (gone.hasDied) {
      witness.hear(Letter.ofDeath(gone.self));
    }
    witness.advance();
  }
}
