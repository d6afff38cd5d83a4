package dev.weft.mpi.schedule;

import static dev.weft.mpi.schedule.Schedule.INPUT;
import static dev.weft.mpi.schedule.Schedule.OUTPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.schedule.Interpreter.Rank;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every collective's schedule, for 1 to 40 ranks on any hosts, against what it should compute. */
class SchedulesTest {
  private static final int INT = Integer.BYTES;

  /**
   * Associative, and not commutative: an int is the map {@code x -> high * x + low}, modulo 2^16.
   */
  private static int compose(int a, int b) {
    return ((a >> 16 | 1) * (b >> 16 | 1)) << 16 | (char) ((a >> 16 | 1) * (char) b + (char) a);
  }

  /** What a rank writes to its schedule. */
  interface Part {
    void write(Plans plans, Schedule schedule, int rank);
  }

  /**
   * A call. The seed decides the data.
   *
   * @param count the ints in a rank's block, or the most if blocks are not equal
   * @param hosts each rank's host
   */
  record Case(
      int size,
      int root,
      int count,
      boolean equal,
      boolean commutative,
      List<Integer> hosts,
      boolean crowded,
      long seed) {
    static Case flat(int size, int count) {
      return new Case(size, 0, count, true, true, Collections.nCopies(size, 0), false, size);
    }

    static Case crowd(int size, int count) {
      return new Case(size, 0, count, true, false, Collections.nCopies(size, 0), true, size);
    }

    /** The counts lie on both sides of each threshold. */
    static Case random(long seed) {
      Random random = new Random(seed);
      int[] counts = {0, 1, 2, 5, 64, 65, 512, 513, 1024, 1025, 4095, 4096, 8191, 8193};
      int count = counts[random.nextInt(counts.length)];
      int size = 1 + random.nextInt(count > 1000 ? 12 : 40);
      int hostCount = 1 + random.nextInt(4);
      IntStream hosts = random.ints(size, 0, hostCount);
      return new Case(
          size,
          random.nextInt(size),
          count,
          random.nextBoolean(),
          random.nextBoolean(),
          (random.nextBoolean() ? hosts.sorted() : hosts).boxed().toList(),
          random.nextBoolean(),
          seed);
    }

    long bytes() {
      return (long) count * INT;
    }

    int[] data(int number, int length) {
      return new SplittableRandom(seed + number).ints(length).map(it -> it | 1 << 16).toArray();
    }

    int[] block(int number) {
      return data(number, equal ? count : new SplittableRandom(seed - number).nextInt(count + 1));
    }

    int[] blocks(IntUnaryOperator numberOfRank) {
      return IntStream.range(0, size)
          .flatMap(rank -> IntStream.of(block(numberOfRank.applyAsInt(rank))))
          .toArray();
    }

    Partition partition(IntUnaryOperator numberOfRank) {
      Partition partition = new Partition().clear();
      IntStream.range(0, size)
          .forEach(rank -> partition.add(bytesOf(numberOfRank.applyAsInt(rank))));
      return partition;
    }

    long bytesOf(int number) {
      return (long) INT * block(number).length;
    }

    IntBinaryOperator operator() {
      return commutative ? Integer::sum : SchedulesTest::compose;
    }

    /** The data of the first so many ranks, combined in their order. */
    int[] combined(int ranks, int length) {
      int[] result = data(0, length);
      for (int rank = 1; rank < ranks; rank++) {
        int[] next = data(rank, length);
        Arrays.setAll(result, i -> operator().applyAsInt(result[i], next[i]));
      }
      return result;
    }

    List<Rank> run(IntFunction<Rank> memory, IntBinaryOperator operator, Part part) {
      List<Rank> ranks = IntStream.range(0, size).mapToObj(memory).toList();
      for (int rank = 0; rank < size; rank++) {
        Schedule schedule = ranks.get(rank).schedule;
        schedule.combining(INT, commutative);
        part.write(
            Plans.onHosts(hosts.stream().mapToInt(it -> it).toArray(), rank, crowded),
            schedule,
            rank);
      }
      Interpreter.run(ranks, operator, new Random(seed));
      return ranks;
    }

    /** Runs, and checks each rank's output. */
    List<Rank> check(IntFunction<int[]> input, IntFunction<int[]> expected, Part part) {
      List<int[]> outputs = IntStream.range(0, size).mapToObj(expected).toList();
      List<Rank> ranks =
          run(
              rank -> new Rank(input.apply(rank), new int[outputs.get(rank).length]),
              operator(),
              part);
      for (int rank = 0; rank < size; rank++) {
        assertThat(Arrays.mismatch(ranks.get(rank).output, outputs.get(rank)))
            .as("where rank %d is wrong", rank)
            .isEqualTo(-1);
      }
      return ranks;
    }

    int[] atRoot(int rank, int[] data) {
      return rank == root ? data : new int[0];
    }

    List<Rank> bcast(int length) {
      int[] data = data(0, length);
      return check(
          rank -> atRoot(rank, data),
          rank -> rank == root ? new int[0] : data,
          (plans, s, rank) ->
              plans.bcast(s, root, rank == root ? INPUT : OUTPUT, (long) length * INT));
    }

    List<Rank> allReduce(int length) {
      int[] result = combined(size, length);
      return check(
          rank -> data(rank, length),
          _ -> result,
          (plans, s, _) -> plans.allReduce(s, INPUT, OUTPUT, (long) length * INT));
    }

    List<Rank> reduce(int length) {
      int[] result = combined(size, length);
      return check(
          rank -> data(rank, length),
          rank -> atRoot(rank, result),
          (plans, s, _) -> plans.reduce(s, root, INPUT, (long) length * INT));
    }

    List<Rank> gather() {
      int[] all = blocks(it -> it);
      return check(
          this::block,
          rank -> atRoot(rank, all),
          (plans, s, rank) ->
              plans.gather(s, root, INPUT, bytesOf(rank), partition(it -> it), equal));
    }

    List<Rank> scatter() {
      int[] all = blocks(it -> it);
      return check(
          rank -> atRoot(rank, all),
          this::block,
          (plans, s, rank) ->
              plans.scatter(s, root, INPUT, partition(it -> it), OUTPUT, bytesOf(rank), equal));
    }

    List<Rank> allGather() {
      int[] all = blocks(it -> it);
      return check(
          this::block,
          _ -> all,
          (plans, s, rank) -> plans.allGather(s, INPUT, bytesOf(rank), partition(it -> it), equal));
    }

    List<Rank> allToAll() {
      return check(
          from -> blocks(to -> from * size + to),
          to -> blocks(from -> from * size + to),
          (plans, s, rank) ->
              plans.allToAll(
                  s,
                  INPUT,
                  partition(to -> rank * size + to),
                  partition(from -> from * size + rank),
                  equal));
    }

    List<Rank> scan(boolean exclusive) {
      return check(
          rank -> data(rank, count),
          rank ->
              exclusive && rank == 0
                  ? new int[count]
                  : combined(exclusive ? rank : rank + 1, count),
          (plans, s, _) -> plans.scan(s, INPUT, bytes(), exclusive));
    }

    List<Rank> reduceScatter() {
      Partition blocks = partition(it -> it);
      int length = (int) blocks.total() / INT;
      int[] all = combined(size, length);
      return check(
          rank -> data(rank, length),
          rank ->
              Arrays.copyOfRange(
                  all, (int) blocks.start(rank) / INT, (int) blocks.start(rank + 1) / INT),
          (plans, s, _) -> plans.reduceScatter(s, INPUT, blocks));
    }

    List<Rank> barrier() {
      return check(_ -> new int[0], _ -> new int[0], (plans, s, _) -> plans.barrier(s));
    }

    /** The collectives that have a plan for hosts. */
    Stream<List<Rank>> all() {
      return Stream.of(
          barrier(),
          bcast(count),
          gather(),
          scatter(),
          allGather(),
          allToAll(),
          reduce(count),
          allReduce(count));
    }
  }

  @Provide
  Arbitrary<Case> cases() {
    return Arbitraries.randomValue(random -> Case.random(random.nextLong()));
  }

  @Property(seed = "1", tries = 150)
  void aBarrierHearsFromEveryRank(@ForAll("cases") Case c) {
    assertThat(c.barrier()).allSatisfy(rank -> assertThat(rank.heard).hasSize(c.size));
  }

  @Property(seed = "2", tries = 250)
  void dataMovesToItsPlace(@ForAll("cases") Case c) {
    c.bcast(c.count > 1000 ? 16 * c.count : c.count);
    c.gather();
    c.scatter();
    c.allGather();
    c.allToAll();
  }

  @Property(seed = "3", tries = 250)
  void reductionsKeepTheOrderOfTheRanks(@ForAll("cases") Case c, @ForAll boolean large) {
    int length = large && c.count > 1000 ? c.count * c.size : c.count;
    c.reduce(length);
    c.allReduce(length);
    c.reduceScatter();
    c.scan(/* exclusive= */ large);
  }

  @Property(seed = "4", tries = 150)
  void allReduceInPlaceGivesEveryRankTheSameBits(@ForAll("cases") Case c, @ForAll boolean large) {
    int length = large && c.count > 1000 ? c.count * c.size : c.count;
    IntFunction<Rank> memory = rank -> new Rank(new int[0], c.data(rank, length));
    Part part = (plans, s, _) -> plans.allReduce(s, OUTPUT, OUTPUT, (long) length * INT);
    int[] result = c.combined(c.size, length);
    assertThat(c.run(memory, c.operator(), part))
        .allMatch(rank -> Arrays.equals(rank.output, result));
    List<Rank> lopsided = c.run(memory, (a, b) -> 31 * a + 7 * b, part);
    assertThat(lopsided).allMatch(rank -> Arrays.equals(rank.output, lopsided.getFirst().output));
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 37, 100})
  void smallDataTakesLogarithmicallyManyMessages(int size) {
    Case c = Case.flat(size, 1);
    // A run of blocks that passes the last one goes as two messages.
    int log = Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
    assertThat(Stream.concat(c.all(), Stream.of(c.scan(false), c.reduceScatter())))
        .allSatisfy(
            ranks -> {
              assertThat(ranks).allMatch(rank -> rank.sentTo.size() <= 2 * log);
              List<Integer> receivers =
                  ranks.stream().flatMap(rank -> rank.sentTo.stream()).toList();
              assertThat(receivers)
                  .allMatch(rank -> Collections.frequency(receivers, rank) <= 2 * log);
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 8, 13})
  void noRankSendsLargeDataMoreThanTwice(int size) {
    int length = 16 * 1024 * size;
    Case c = Case.flat(size, length / size);
    assertThat(
            Stream.of(
                c.bcast(length),
                c.reduce(length),
                c.allReduce(length),
                c.allGather(),
                c.reduceScatter()))
        .allSatisfy(
            ranks -> assertThat(ranks).allMatch(rank -> rank.sentBytes <= 2L * length * INT));
  }

  @Test
  void crowdingChangesNoBitOfAnAllReduce() {
    IntBinaryOperator lopsided = (a, b) -> 31 * a + 7 * b;
    Part part = (plans, s, _) -> plans.allReduce(s, INPUT, OUTPUT, 3L * INT);
    for (int size = 1; size <= 40; size++) {
      Case apart = Case.flat(size, 3);
      IntFunction<Rank> memory = rank -> new Rank(apart.data(rank, 3), new int[3]);
      int[] expected = apart.run(memory, lopsided, part).getFirst().output;
      assertThat(Case.crowd(size, 3).run(memory, lopsided, part))
          .as("%d ranks", size)
          .allMatch(rank -> Arrays.equals(rank.output, expected));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 8, 32})
  void inACrowdAllButTheHubSendOnce(int size) {
    Case c = Case.crowd(size, 1);
    assertThat(c.barrier()).allSatisfy(rank -> assertThat(rank.heard).hasSize(size));
    assertThat(List.of(c.barrier(), c.allReduce(1)))
        .allSatisfy(
            ranks ->
                assertThat(ranks.subList(1, size)).allMatch(it -> it.sentTo.equals(List.of(0))));
  }

  @Test
  void onlyLeadersTalkAcrossHosts() {
    List<Integer> hosts = List.of(0, 1, 2, 0, 1, 2, 0, 1, 1, 1);
    assertThat(new Case(hosts.size(), 0, 3, true, true, hosts, false, 1).all())
        .allSatisfy(
            ranks -> {
              for (int rank = 0; rank < hosts.size(); rank++) {
                int from = rank;
                assertThat(ranks.get(from).sentTo)
                    .allMatch(to -> hosts.get(to).equals(hosts.get(from)) || (from < 3 && to < 3));
              }
            });
  }
}
