package dev.weft.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mpi.SendMode;
import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Messages between every two kinds of memory, on both sides of each threshold. For two ranks. */
record Transfers(Api api) {
  /** A slot's inline room, the smallest frame, single copy, the eager limit, a chunk, credit. */
  private static final List<Integer> THRESHOLDS =
      List.of(96, 256, 8 << 10, 16 << 10, 32 << 10, 64 << 10);

  private static final List<Type> TYPES = List.of(Type.values());
  private static final int SPARE = 3;

  @Scenario
  void arraysOfEveryTypeAtEveryThreshold() {
    for (Type type : TYPES) {
      for (int count : counts(type)) {
        exchange(type, count, Memory.ARRAY, Memory.ARRAY, 1 - api.rank());
      }
    }
  }

  @Scenario
  void everyKindAtEveryThreshold() {
    int turn = 0;
    for (Memory source : Memory.values()) {
      Type type = TYPES.get(turn % TYPES.size());
      for (int count : counts(type)) {
        exchange(
            type,
            count,
            source,
            Memory.WRITABLE.get(turn++ % Memory.WRITABLE.size()),
            1 - api.rank());
      }
    }
  }

  @Scenario
  void everyPairOfKinds() {
    int turn = 0;
    for (Memory source : Memory.values()) {
      for (Memory target : Memory.WRITABLE) {
        Type type = TYPES.get(turn++ % TYPES.size());
        exchange(type, 5, source, target, 1 - api.rank());
        exchange(type, 33_000 / type.bytes, source, target, 1 - api.rank());
        exchange(type, turn % 2 == 0 ? 5 : 33_000 / type.bytes, source, target, api.rank());
      }
    }
  }

  @Scenario
  void moreThanAnInboxHolds() {
    exchange(Type.LONG, 600_001, Memory.DIRECT_BYTES, Memory.MAPPED, 1 - api.rank());
    exchange(Type.DOUBLE, 600_001, Memory.ARRAY, Memory.BIG_ENDIAN_DIRECT, 1 - api.rank());
  }

  private static List<Integer> counts(Type type) {
    Stream<Integer> near =
        THRESHOLDS.stream()
            .flatMap(bytes -> Stream.of(-1, 0, 1).map(step -> bytes / type.bytes + step));
    return Stream.concat(Stream.of(0, 1, 2), near).toList();
  }

  /** Rank 0 sends by a blocking call, and rank 1 by a request where it can. The room is longer. */
  private void exchange(Type type, int count, Memory source, Memory target, int peer) {
    byte[] mine = type.random(count + api.rank(), count);
    byte[] room = type.random(-1, count + SPARE);
    Block sent = source.holding(api, type, mine);
    Block received = target.holding(api, type, room);
    Api.Envelope envelope;
    if (peer == api.rank()) {
      envelope = api.sendRecv(sent, peer, received, peer);
    } else if (api.rank() == 0) {
      Supplier<Api.Envelope> receive =
          api.canStart(received) ? api.irecv(received, peer, 0) : () -> api.recv(received, peer, 0);
      api.send(sent, peer, 0);
      envelope = receive.get();
    } else {
      envelope = api.recv(received, peer, 0);
      if (api.canStart(sent)) {
        api.isend(sent, peer, 0, SendMode.STANDARD).run();
      } else {
        api.send(sent, peer, 0);
      }
    }
    assertThat(envelope).isEqualTo(new Api.Envelope(peer, 0, mine.length));
    System.arraycopy(type.random(count + peer, count), 0, room, 0, mine.length);
    received.assertHolds(room, sent);
    sent.assertHolds(mine, "the source");
  }
}
