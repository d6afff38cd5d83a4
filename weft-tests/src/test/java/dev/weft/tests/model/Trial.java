package dev.weft.tests.model;

import dev.weft.tests.model.Collective.Holds;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Runs random cases on one communicator, several at a time if they give requests. */
record Trial(Api api, Peers peers, Caller caller, List<Collective> collectives) {
  /** Ints on both sides of each length at which an algorithm or a protocol changes. */
  private static final int[] THRESHOLDS = {
    64, 65, 512, 513, 1024, 1025, 4095, 4096, 8191, 8192, 16_384, 16_385
  };

  /** A bcast changes at 256 KiB, and reductions and scans at 16 KiB for each rank. */
  private static final int[] LARGE = {65_535, 65_536};

  /** Each collective in each mode, in place and not, and then at these many thresholds. */
  void run(long seed, int thresholds) {
    Random random = new Random(seed);
    List<Runnable> underWay = new ArrayList<>();
    for (Collective collective : collectives) {
      for (Case.Mode mode : Case.Mode.values()) {
        for (boolean inPlace : new boolean[] {false, true}) {
          start(draw(collective, mode, inPlace, random.nextInt(9), random), underWay);
        }
      }
      boolean single = collective.input == Holds.ONE && collective.output == Holds.ONE;
      for (int i = 0; i < thresholds; i++) {
        int count =
            single && i == 0
                ? LARGE[random.nextInt(2)]
                : THRESHOLDS[random.nextInt(THRESHOLDS.length)];
        Case c;
        do {
          c =
              draw(
                  collective,
                  pick(List.of(Case.Mode.values()), random),
                  random.nextInt(3) == 0,
                  count,
                  random);
        } while (!isPossible(c));
        start(c, underWay);
      }
      // Each process waits in an order of its own.
      Collections.shuffle(underWay, new Random(seed + peers.self()));
      underWay.forEach(Runnable::run);
      underWay.clear();
    }
  }

  private Case draw(
      Collective collective, Case.Mode mode, boolean inPlace, int count, Random random) {
    List<Integer> everyone =
        Stream.concat(peers.own().stream(), peers.sources().stream()).distinct().sorted().toList();
    Type type =
        collective.combines() || count > 9 ? Type.INT : pick(List.of(Type.values()), random);
    return new Case(
        collective,
        mode,
        inPlace,
        pick(everyone, random),
        type,
        count,
        pick(List.of(Reduction.values()), random),
        random.nextLong());
  }

  private boolean isPossible(Case c) {
    return caller.offers(c)
        && !(c.inPlace() && (c.collective().needsNeighbors() || peers.isInter()));
  }

  private void start(Case c, List<Runnable> underWay) {
    if (!isPossible(c)) {
      return;
    }
    Random random = new Random(c.seed() + peers.self());
    Collective collective = c.collective();
    List<byte[]> input = c.input(peers);
    List<byte[]> output = c.output(peers);
    // The ranks of a reduction, and its two buffers, have one type.
    int spread = 1 + (collective.combines() ? new Random(c.seed()) : random).nextInt(3) / 2;
    Side in = side(c, collective.input, spread, input, input, /* written= */ c.inPlace(), random);
    // In place, a gather has the rank's own block among those that it gets.
    boolean gathersInPlace =
        c.inPlace()
            && collective.input == Holds.ONE
            && collective.output != Holds.ONE
            && !output.isEmpty();
    List<byte[]> before = new ArrayList<>(Collections.nCopies(output.size(), null));
    if (gathersInPlace) {
      before.set(peers.rank(), input.getFirst());
    }
    Side out =
        side(
            c,
            collective.output,
            collective.combines() ? spread : 1 + random.nextInt(3) / 2,
            output,
            before,
            /* written= */ true,
            random);
    boolean usesIn = !c.inPlace() || !(gathersInPlace || input.isEmpty());
    boolean usesOut = !c.inPlace() || !usesIn;
    Runnable finish =
        caller.start(c, peers.rootArgument(c.root()), usesIn ? in : null, usesOut ? out : null);
    underWay.add(
        () -> {
          finish.run();
          boolean overwritten = !usesOut && !collective.onlyRootSends();
          in.memory.assertHolds(
              in.over(in.image(input), overwritten ? output : List.of()),
              "the input of " + c + " among " + peers);
          out.memory.assertHolds(
              out.image(usesOut ? output : before), "the output of " + c + " among " + peers);
        });
  }

  private Side side(
      Case c,
      Holds holds,
      int spread,
      List<byte[]> shape,
      List<byte[]> contents,
      boolean written,
      Random random) {
    int[] counts =
        shape.stream()
            .mapToInt(block -> block == null ? c.count() : block.length / c.type().bytes)
            .toArray();
    List<Memory> kinds =
        (written ? Memory.WRITABLE.stream() : Stream.of(Memory.values()))
            .filter(kind -> suits(kind, c))
            .toList();
    return new Side(api, c.type(), pick(kinds, random), holds, spread, counts, contents, random);
  }

  /** The dialect's requests get buffers, which reaches both of their signatures. */
  private boolean suits(Memory kind, Case c) {
    if (c.mode() == Case.Mode.BLOCKING) {
      return true;
    }
    return api.isDialect()
        ? kind != Memory.ARRAY && !kind.name().endsWith("SEGMENT")
        : kind != Memory.CONFINED_SEGMENT;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
