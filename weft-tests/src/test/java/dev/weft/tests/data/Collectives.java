package dev.weft.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Block;
import dev.weft.tests.ranks.Combine;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.List;
import java.util.Random;

/** Each collective against a serial model, for any number of ranks. */
record Collectives(Api api) {
  @Scenario
  void movementsOfEveryTypeAndFromEveryRoot() {
    int turn = 0;
    for (Type type : Type.values()) {
      new MovementCheck(api, type, 3, Memory.ARRAY, Memory.ARRAY).all(turn++ % api.size());
    }
    new MovementCheck(api, Type.INT, 0, Memory.ARRAY, Memory.ARRAY).all(0);
  }

  @Scenario
  void largeMovements() {
    new MovementCheck(api, Type.INT, 17_000, Memory.ARRAY, Memory.ARRAY).all(api.size() - 1);
    new MovementCheck(api, Type.INT, 9_000, Memory.DIRECT_BYTES, Memory.AUTO_SEGMENT).all(0);
  }

  @Scenario
  void everyOperatorOnEveryType() {
    int turn = 0;
    for (Type type : Type.values()) {
      for (Combine op : Combine.values()) {
        if (op.appliesTo(type, api)) {
          new ReductionCheck(api, type, 37, Memory.ARRAY, Memory.ARRAY)
              .all(op, turn++ % api.size());
        }
      }
    }
  }

  /** The reducer works in blocks of 512 elements, and allReduce changes its algorithm at 32 KiB. */
  @Scenario
  void reductionsAtEveryThreshold() {
    for (int count : List.of(0, 1, 512, 513, 4095, 4096, 4097, 10_007)) {
      new ReductionCheck(api, Type.LONG, count, Memory.ARRAY, Memory.DIRECT_BYTES)
          .all(Combine.SUM, count % api.size());
    }
  }

  @Scenario
  void sumsThatRoundHaveTheSameBitsEverywhereAndEveryTime() {
    for (int count : List.of(100, 5_000)) {
      byte[] own = Type.DOUBLE.encode(new Random(api.rank()).longs(count).toArray());
      Block first = Memory.ARRAY.holding(api, Type.DOUBLE, own);
      Block second = Memory.DIRECT_BYTES.holding(api, Type.DOUBLE, own);
      api.allReduce(first, null, Combine.SUM);
      api.allReduce(second, null, Combine.SUM);
      api.bcast(second, api.size() - 1);
      first.assertHolds(second.values(), "against the last rank's second sum");
    }
  }

  @Scenario
  void nobodyLeavesABarrierBeforeTheLastRankEnters() {
    Block empty = Memory.HEAP_BUFFER.holding(api, Type.INT, new byte[0]);
    for (int last = 0; last < api.size(); last++) {
      if (api.rank() == last) {
        for (int look = 0; look < 200; look++) {
          assertThat(api.tryProbe()).isEmpty();
        }
        api.barrier();
        for (int other = 1; other < api.size(); other++) {
          api.recv(empty, Api.ANY, last);
        }
      } else {
        api.barrier();
        api.send(empty, last, last);
      }
    }
  }
}
