package dev.weft.tests.simulation;

import static dev.weft.tests.simulation.Trial.pick;

import dev.weft.sim.job.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Threads of several engines send, receive and access memory. The program is one list of events, of
 * which each thread does its parts in order, so it cannot deadlock by itself.
 */
final class Traffic implements Trial {
  /** What becomes of a rank. All but the first come at any moment. */
  enum Fate {
    STAYS,
    CLOSES,
    CLOSES_WITH_A_DEADLINE,
    DIES
  }

  /** More sends than may be announced without asking. */
  private static final int FLOOD = 1100;

  /** More accesses than may await their answers. */
  private static final int SALVO = 70;

  final List<Node> nodes = new ArrayList<>();
  final List<Letter> letters = new ArrayList<>();

  /** Whether each rank closes as soon as its own threads are done. Otherwise all are audited. */
  final boolean isHasty;

  final Latch opened;
  final Latch finished;
  final Latch audited;

  private final SplittableRandom random;
  private final Conditions conditions;

  Traffic(long seed) {
    random = new SplittableRandom(seed);
    int ranks = pick(random, 2, 2, 3, 3, 4, 8);
    conditions = Conditions.random(random, ranks);
    isHasty = random.nextBoolean();
    boolean isTroubled = random.nextBoolean();
    for (int rank = 0; rank < ranks; rank++) {
      Fate fate = isTroubled && random.nextBoolean() ? pick(random, Fate.values()) : Fate.STAYS;
      nodes.add(new Node(this, rank, fate, random.split()));
    }
    opened = new Latch(ranks);
    finished = new Latch(ranks);
    audited = new Latch(ranks);
    for (int events = random.nextInt(2, 30); events > 0; events--) {
      addEvent(anyWorker(), anyWorker());
    }
    nodes.forEach(Node::planFate);
  }

  private Worker anyWorker() {
    List<Worker> workers = nodes.get(random.nextInt(nodes.size())).workers;
    return workers.get(random.nextInt(workers.size()));
  }

  private void addEvent(Worker from, Worker to) {
    switch (random.nextInt(12)) {
      case 0 -> {
        // Long enough, at times, for the background thread to fall asleep.
        long nanos = pick(random, 3_000L, 100_000L, 20_000_000L);
        from.steps.add(() -> Latch.sleep(nanos));
      }
      case 1 -> {
        int count = pick(random, 1, 5, SALVO);
        from.steps.add(() -> from.add(to.node, count));
      }
      case 2 -> {
        int length = anyLength();
        from.steps.add(() -> from.putAndGet(to.node, length));
      }
      case 3 -> {
        Letter letter = letter(from, to, anyLength(), /* isWithdrawn= */ true);
        from.steps.add(() -> from.sendAndCancel(letter));
        to.steps.add(() -> to.receiveAndCancel(letter));
      }
      default -> addMessages(from, to);
    }
  }

  private void addMessages(Worker from, Worker to) {
    int count = random.nextInt(400) == 0 ? FLOOD : pick(random, 1, 1, 1, 3, 8);
    List<Letter> burst = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      burst.add(letter(from, to, count == FLOOD ? 8 : anyLength(), /* isWithdrawn= */ false));
    }
    burst.forEach(it -> from.steps.add(() -> from.send(it, count == 1 && !from.equals(to))));
    burst.forEach(it -> to.steps.add(() -> to.receive(it)));
  }

  private Letter letter(Worker from, Worker to, int length, boolean isWithdrawn) {
    letters.add(new Letter(letters.size(), from, to, length, isWithdrawn));
    return letters.getLast();
  }

  private int anyLength() {
    int eager = conditions.sizes().eagerBytes();
    int longest = conditions.longestBytes();
    return pick(
        random, 0, 8, 8, random.nextInt(eager), eager, eager + 1, random.nextInt(longest), longest);
  }

  @Override
  public Conditions conditions() {
    return conditions;
  }

  @Override
  public void play(int rank) {
    nodes.get(rank).live();
  }

  @Override
  public void judge(Verdict verdict) {
    Trial.super.judge(verdict);
    letters.forEach(letter -> letter.judge(isHasty));
    for (Node node : nodes) {
      node.judge();
    }
  }
}
