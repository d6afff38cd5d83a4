package dev.weft.mpi;

import dev.weft.mpi.core.Call;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The collectives that first swap the lengths of uneven blocks, and then make room for them. */
final class Sizing {
  private Sizing() {}

  static List<Data> gather(Communicator ranks, Data block, int root) {
    boolean isRoot = ranks.context.isRoot(root);
    long[] lengths = new long[isRoot ? ranks.size() : 0];
    ranks.gather(Data.of(new long[] {usable(ranks, block).byteSize()}), Data.of(lengths), root);
    List<Data> blocks = room(block.type(), lengths);
    ranks.gatherv(block, blocks, root);
    return blocks;
  }

  static List<Data> allGather(Communicator ranks, Data block) {
    long[] lengths = ranks.allGather(usable(ranks, block).byteSize());
    List<Data> blocks = room(block.type(), lengths);
    ranks.allGatherv(block, blocks);
    return blocks;
  }

  static Data scatter(Communicator ranks, @Nullable List<Data> blocks, Datatype type, int root) {
    Arguments.required(type, ErrorClass.TYPE, "a datatype");
    long[] length = new long[1];
    List<Data> sent = ranks.context.isRoot(root) ? together(blocks) : null;
    long[] lengths = sent == null ? new long[0] : lengthsOf(ranks, sent);
    if (sent != null && sent.get(root).type().map.element() != type.map.element()) {
      throw Arguments.refusal(
          ErrorClass.TYPE,
          "was given the type " + type + ", but this rank's own block is " + sent.get(root));
    }
    ranks.scatter(Data.of(lengths), Data.of(length), root);
    Data block = room(type, length).getFirst();
    ranks.scatterv(sent, block, root);
    return block;
  }

  static List<Data> allToAll(Communicator ranks, List<Data> blocks) {
    List<Data> sent = together(blocks);
    Data lengths = Data.of(lengthsOf(ranks, sent));
    Datatype type = commonType(blocks);
    ranks.allToAll(lengths, lengths);
    List<Data> received = room(type, lengths.toArray(long[].class));
    ranks.allToAllv(sent, received);
    return received;
  }

  /** The blocks if they lie in one memory, as a call needs them, and otherwise copies that do. */
  private static List<Data> together(@Nullable List<Data> given) {
    List<Data> blocks = Arguments.listOf(given, ErrorClass.BUFFER, "data");
    if (blocks.stream().allMatch(block -> block.sharesMemoryWith(blocks.getFirst()))) {
      return blocks;
    }
    List<Data> copies =
        room(commonType(blocks), blocks.stream().mapToLong(Data::byteSize).toArray());
    for (int i = 0; i < copies.size(); i++) {
      Data.copy(blocks.get(i), copies.get(i));
    }
    return copies;
  }

  private static Datatype commonType(List<Data> blocks) {
    Datatype type = blocks.getFirst().type().received();
    for (int i = 1; i < blocks.size(); i++) {
      Datatype other = blocks.get(i).type().received();
      if (!other.equals(type)) {
        throw Arguments.refusal(
            ErrorClass.TYPE,
            "makes room for one type, but block 0 has "
                + type
                + " and block "
                + i
                + " has "
                + other);
      }
    }
    return type;
  }

  private static List<Data> room(Datatype sent, long[] lengths) {
    Datatype type = apart(sent.received());
    long[] counts =
        LongStream.of(lengths)
            .map(bytes -> Math.ceilDiv(bytes, Math.max(1, type.byteSize())))
            .toArray();
    return Data.allocate(type, LongStream.of(counts).sum()).split(counts);
  }

  /** The same type, unless its elements would lie within each other. */
  private static Datatype apart(Datatype type) {
    long end = type.map.trueUpperBound();
    return type.byteExtent() < end - type.map.trueLowerBound() ? type.resized(end) : type;
  }

  /** Refuses bad data before anything has been sent. */
  private static Data usable(Communicator ranks, Data block) {
    try (Call call = ranks.context.begin()) {
      return Data.bind(call.input(), block);
    }
  }

  private static long[] lengthsOf(Communicator ranks, List<Data> blocks) {
    try (Call call = ranks.context.begin()) {
      return Data.bind(call.input(), blocks, ranks.size()).stream()
          .mapToLong(Data::byteSize)
          .toArray();
    }
  }
}
