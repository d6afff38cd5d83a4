package dev.weft.tests.data;

import dev.weft.tests.ranks.Api;
import dev.weft.tests.ranks.Combine;
import dev.weft.tests.ranks.Memory;
import dev.weft.tests.ranks.Scenario;
import dev.weft.tests.ranks.Type;
import java.util.List;

/** Every kind of memory as the source and as the target of every collective. */
record MemoryInCollectives(Api api) {
  @Scenario
  void everyKindSmallAndLarge() {
    List<Type> types = List.of(Type.values());
    int turn = 0;
    for (int bytes : List.of(24, 9_000, 33_000)) {
      for (Memory source : Memory.values()) {
        Memory target = Memory.WRITABLE.get(turn % Memory.WRITABLE.size());
        Type type = types.get(turn % types.size());
        int root = turn++ % api.size();
        new MovementCheck(api, type, bytes / type.bytes, source, target).all(root);
        new ReductionCheck(api, type, bytes / type.bytes, source, target).all(Combine.MAX, root);
      }
    }
  }
}
