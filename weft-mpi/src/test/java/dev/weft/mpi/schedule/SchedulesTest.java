package dev.weft.mpi.schedule;

import static dev.weft.mpi.schedule.Schedule.INPUT;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.schedule.Interpreter.Rank;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Every collective's schedule, for 1 to 40 ranks, against what it should compute. */
class SchedulesTest {
  private static final int LARGE_COUNT = 8192;

  /** A call: each rank's share is {@code count} ints, which the seed decides. */
  record Case(int size, int root, int count, long seed) {
    long bytes() {
      return (long) count * Integer.BYTES;
    }

    int[] block(int number) {
      return new Random(seed + number).ints(count).toArray();
    }

    int[] blocks(IntUnaryOperator numberOfRank) {
      return IntStream.range(0, size)
          .flatMap(rank -> IntStream.of(block(numberOfRank.applyAsInt(rank))))
          .toArray();
    }

    int[] sum() {
      int[] all = blocks(rank -> rank);
      return IntStream.range(0, count)
          .map(i -> IntStream.range(0, size).map(rank -> all[rank * count + i]).sum())
          .toArray();
    }

    List<Rank> run(
        IntFunction<Rank> memory, IntBinaryOperator operator, BiConsumer<Schedule, Integer> plan) {
      List<Rank> ranks = IntStream.range(0, size).mapToObj(memory).toList();
      IntStream.range(0, size).forEach(rank -> plan.accept(ranks.get(rank).schedule, rank));
      Interpreter.run(ranks, operator, new Random(seed));
      return ranks;
    }

    List<int[]> outputs(IntFunction<int[]> input, int blocks, BiConsumer<Schedule, Integer> plan) {
      return run(rank -> new Rank(input.apply(rank), new int[blocks * count]), Integer::sum, plan)
          .stream()
          .map(rank -> rank.output)
          .toList();
    }
  }

  @Provide
  Arbitrary<Case> cases() {
    return Combinators.combine(
            Arbitraries.of(IntStream.rangeClosed(1, 40).boxed().toList()),
            Arbitraries.integers().between(0, 39),
            Arbitraries.of(0, 1, 2, 5),
            Arbitraries.longs())
        .as((size, root, count, seed) -> new Case(size, root % size, count, seed));
  }

  @Property(seed = "1")
  void aBarrierHearsFromEveryRank(@ForAll @IntRange(min = 1, max = 40) int size) {
    assertThat(
            new Case(size, 0, 0, size)
                .run(
                    _ -> new Rank(new int[0], new int[0]),
                    Integer::sum,
                    (schedule, rank) -> Movements.barrier(schedule, rank, size)))
        .allSatisfy(rank -> assertThat(rank.heard).hasSize(size));
  }

  @Property(seed = "1", tries = 150)
  void rootedCollectives(@ForAll("cases") Case c) {
    List<int[]> copies =
        c.outputs(c::block, 1, (s, rank) -> Movements.bcast(s, rank, c.size, c.root, c.bytes()));
    List<int[]> shares =
        c.outputs(
            _ -> c.blocks(rank -> rank),
            1,
            (s, rank) -> Movements.scatter(s, rank, c.size, c.root, OUTPUT, c.bytes()));
    for (int rank = 0; rank < c.size; rank++) {
      assertThat(copies.get(rank)).isEqualTo(rank == c.root ? new int[c.count] : c.block(c.root));
      assertThat(shares.get(rank)).isEqualTo(c.block(rank));
    }
    assertThat(
            c.outputs(
                    c::block,
                    c.size,
                    (s, rank) ->
                        Movements.gather(s, rank, c.size, c.root, INPUT, c.bytes(), c.bytes()))
                .get(c.root))
        .isEqualTo(c.blocks(rank -> rank));
    assertThat(
            c.outputs(
                    c::block,
                    1,
                    (s, rank) -> Reductions.reduce(s, rank, c.size, c.root, INPUT, c.bytes()))
                .get(c.root))
        .isEqualTo(c.sum());
  }

  @Property(seed = "1", tries = 150)
  void allGatherAndAllToAll(@ForAll("cases") Case c) {
    List<int[]> gathered =
        c.outputs(
            c::block,
            c.size,
            (s, rank) -> Movements.allGather(s, rank, c.size, INPUT, c.bytes(), c.bytes()));
    List<int[]> swapped =
        c.outputs(
            from -> c.blocks(to -> from * c.size + to),
            c.size,
            (s, rank) -> Movements.allToAll(s, rank, c.size, c.bytes(), c.bytes()));
    IntStream.range(0, c.size)
        .forEach(
            to -> {
              assertThat(gathered.get(to)).isEqualTo(c.blocks(rank -> rank));
              assertThat(swapped.get(to)).isEqualTo(c.blocks(from -> from * c.size + to));
            });
  }

  @Property(seed = "1", tries = 120)
  void allReduceSumsAndGivesEveryRankTheSameBits(
      @ForAll("cases") Case small, @ForAll boolean large, @ForAll boolean inPlace) {
    Case c = large ? new Case(small.size, 0, LARGE_COUNT + small.count, small.seed) : small;
    assertThat(Reductions.isLarge(c.bytes())).isEqualTo(large);
    IntFunction<Rank> memory =
        rank ->
            inPlace
                ? new Rank(new int[0], c.block(rank))
                : new Rank(c.block(rank), new int[c.count]);
    BiConsumer<Schedule, Integer> plan =
        (s, rank) ->
            Reductions.allReduce(
                s, rank, c.size, inPlace ? OUTPUT : INPUT, c.bytes(), Integer.BYTES);
    int[] sum = c.sum();
    assertThat(c.run(memory, Integer::sum, plan)).allMatch(rank -> Arrays.equals(rank.output, sum));
    List<Rank> lopsided = c.run(memory, (a, b) -> 31 * a + 7 * b, plan);
    assertThat(lopsided).allMatch(rank -> Arrays.equals(rank.output, lopsided.getFirst().output));
  }
}
