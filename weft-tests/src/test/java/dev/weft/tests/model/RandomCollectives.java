package dev.weft.tests.model;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.NewApi;
import dev.weft.tests.ranks.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.MPI;

/**
 * Every collective against the serial model, on communicators of every size that the job allows.
 */
record RandomCollectives(Api api) {
  private static final long SEED = Long.getLong("weft-test.seed", 1);
  private static final int THRESHOLDS = Integer.getInteger("weft-test.thresholds", 1);

  /** The ways to make a communicator, in one of the APIs. Each is collective over the world. */
  interface Makers {
    /** Of the processes that pass the same list, in its order. */
    Caller group(List<Integer> processes);

    Caller between(List<Integer> own, List<Integer> remote);

    Caller graph(int[] sources, int[] destinations);
  }

  @Scenario
  void withinGroupsOfEverySize() {
    for (int first = 0; first <= api.size() / 2; first++) {
      List<Integer> group = halves(first).getFirst();
      new Trial(
              api,
              Peers.within(api.rank(), group),
              makers().group(group),
              collectives(it -> !it.needsNeighbors()))
          .run(SEED + group.size(), first == 0 ? 3 * THRESHOLDS : THRESHOLDS);
    }
  }

  @Scenario
  void betweenTwoGroups() {
    for (int first : IntStream.of(1, api.size() / 2).distinct().toArray()) {
      List<List<Integer>> halves = halves(first);
      new Trial(
              api,
              Peers.between(api.rank(), halves.getFirst(), halves.getLast()),
              makers().between(halves.getFirst(), halves.getLast()),
              collectives(it -> !it.needsNeighbors() && !it.isScan()))
          .run(SEED + first, THRESHOLDS);
    }
  }

  @Scenario
  void withNeighborsInARandomGraph() {
    for (int density = 1; density <= 3; density += 2) {
      Random random = new Random(SEED + density);
      List<Integer> sources = new ArrayList<>();
      List<Integer> destinations = new ArrayList<>();
      for (int edge = 0; edge < density * api.size(); edge++) {
        int from = random.nextInt(api.size());
        int to = random.nextInt(api.size());
        if (to == api.rank()) {
          sources.add(from);
        }
        if (from == api.rank()) {
          destinations.add(to);
        }
      }
      Peers peers =
          new Peers(
              api.rank(), IntStream.range(0, api.size()).boxed().toList(), sources, destinations);
      new Trial(
              api,
              peers,
              makers().graph(ints(sources), ints(destinations)),
              collectives(Collective::needsNeighbors))
          .run(SEED + density, THRESHOLDS);
    }
  }

  /**
   * The world, in a random order unless it stays whole, cut in two. This process's part is first.
   */
  private List<List<Integer>> halves(int cut) {
    List<Integer> all = new ArrayList<>(IntStream.range(0, api.size()).boxed().toList());
    if (cut > 0) {
      Collections.shuffle(all, new Random(SEED + cut));
    }
    List<List<Integer>> halves = List.of(all.subList(0, cut), all.subList(cut, all.size()));
    return halves.getFirst().contains(api.rank()) ? halves : halves.reversed();
  }

  private Makers makers() {
    return api instanceof NewApi newApi
        ? new NewApiCaller.Of(newApi.world())
        : new DialectCaller.Of(MPI.COMM_WORLD);
  }

  private static List<Collective> collectives(Predicate<Collective> wanted) {
    return Stream.of(Collective.values()).filter(wanted).toList();
  }

  private static int[] ints(List<Integer> list) {
    return list.stream().mapToInt(it -> it).toArray();
  }
}
