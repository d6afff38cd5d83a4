package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.LARGE;
import static dev.weft.fabric.Samples.SMALL;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An endpoint keeps memory from the garbage collector while it needs it, and no longer. */
class ReachabilityTest extends TwoEndpoints {
  private final List<WeakReference<MemorySegment.Scope>> scopes = new ArrayList<>();

  /** An automatic arena frees its memory once its scope is unreachable. */
  private MemorySegment watched(MemorySegment memory) {
    scopes.add(new WeakReference<>(memory.scope()));
    return memory;
  }

  @Test
  void memoryThatOnlyTheEndpointKnowsStays() {
    toBob.send(watched(pattern(LARGE, 1)), 1);
    bob.receive(watched(room(LARGE)), Match.tag(2));
    RemoteRegion remote = toBob.region(bob.register(watched(pattern(LARGE, 3))).key());
    MemorySegment copy = room(LARGE);
    meet();
    try (Freeze _ = new Freeze(bob)) {
      remote.get(0, watched(room(LARGE)));
      System.gc();
      assertThat(scopes).noneMatch(scope -> scope.refersTo(null));
    }
    finish(bob.receive(copy, Match.tag(1)), toBob.send(room(LARGE), 2));
    assertSame(copy, pattern(LARGE, 1));
    finish(remote.get(0, copy));
    assertSame(copy, pattern(LARGE, 3));
  }

  @Test
  void memoryThatHasServedIsLetGo() {
    useAndForget();
    meet();
    System.gc();
    assertThat(scopes).allMatch(scope -> scope.refersTo(null));
  }

  private void useAndForget() {
    for (int size : new int[] {SMALL, LARGE}) {
      finish(toBob.send(watched(room(size))), bob.receive(watched(room(size)), Match.untagged()));
      try (Region region = bob.register(watched(room(size)))) {
        RemoteRegion remote = toBob.region(region.key());
        finish(remote.put(0, watched(room(size))), remote.get(0, watched(room(size))));
      }
    }
  }
}
