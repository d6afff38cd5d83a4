package dev.weft.tests.model;

import dev.weft.tests.ranks.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One call of a collective, and the serial model of it. Every process draws the same case.
 *
 * @param root a process
 * @param count the elements in a block, or the most if blocks are uneven
 */
record Case(
    Collective collective,
    Mode mode,
    boolean inPlace,
    int root,
    Type type,
    int count,
    Reduction reduction,
    long seed) {
  enum Mode {
    BLOCKING,
    REQUEST,
    PERSISTENT
  }

  /** Stands for a destination in a block that goes to all. */
  private static final int ALL = -1;

  /** What a process contributes, block by block. None if it only receives. */
  List<byte[]> input(Peers peers) {
    int self = peers.self();
    if (collective.onlyRootSends()
        ? self != root
        : collective.onlyRootReceives() && !peers.destinations().contains(root)) {
      return List.of();
    }
    if (scattersReduction()) {
      return cut(vector(self, peers), peers);
    }
    return collective.input == Collective.Holds.ONE
        ? List.of(block(self, ALL))
        : peers.destinations().stream().map(to -> block(self, to)).toList();
  }

  /** What a process must get. None if it only sends, and null for a block that is left alone. */
  List<byte[]> output(Peers peers) {
    int self = peers.self();
    int to = collective.input == Collective.Holds.ONE ? ALL : self;
    if (collective.onlyRootReceives() && self != root) {
      return List.of();
    }
    if (collective.onlyRootSends()) {
      boolean gets =
          peers.sources().contains(root) && !(collective == Collective.BCAST && self == root);
      return gets ? List.of(block(root, to)) : List.of();
    }
    if (scattersReduction()) {
      return List.of(
          cut(combine(peers.sources().stream().map(from -> vector(from, peers))), peers)
              .get(peers.rank()));
    }
    Stream<byte[]> blocks = peers.sources().stream().map(from -> block(from, to));
    if (collective.isScan()) {
      return Collections.singletonList(
          combine(blocks.limit(peers.rank() + (collective == Collective.SCAN ? 1L : 0L))));
    }
    return collective.combines() ? List.of(combine(blocks)) : blocks.toList();
  }

  boolean scattersReduction() {
    return collective == Collective.REDUCE_SCATTER || collective == Collective.REDUCE_SCATTER_V;
  }

  private byte[] block(int from, int to) {
    long own = seed + 1000L * from + to;
    boolean uneven = collective.input.isUneven() || collective.output.isUneven();
    return type.random(
        own,
        uneven ? Math.min(count, new SplittableRandom(own).nextInt(count + count / 2 + 1)) : count);
  }

  /** On an intercommunicator it must divide among either group. */
  private byte[] vector(int from, Peers peers) {
    int size = peers.own().size();
    return type.random(
        seed + from, peers.isInter() ? count / 4 * size * peers.sources().size() : count * size);
  }

  private List<byte[]> cut(byte[] vector, Peers peers) {
    int size = peers.own().size();
    int length = vector.length / type.bytes;
    int[] ends =
        collective.input.isUneven()
            ? new SplittableRandom(seed).ints(size, 0, length + 1).sorted().toArray()
            : IntStream.rangeClosed(1, size).map(i -> i * (length / size)).toArray();
    ends[size - 1] = length;
    return IntStream.range(0, size)
        .mapToObj(
            i ->
                Arrays.copyOfRange(
                    vector, i == 0 ? 0 : ends[i - 1] * type.bytes, ends[i] * type.bytes))
        .toList();
  }

  private byte[] combine(Stream<byte[]> blocks) {
    return blocks.reduce(reduction::apply).orElse(null);
  }
}
