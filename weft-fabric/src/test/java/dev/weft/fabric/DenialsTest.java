package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.assertSame;
import static dev.weft.fabric.Samples.longIn;
import static dev.weft.fabric.Samples.pattern;
import static dev.weft.fabric.Samples.room;
import static dev.weft.fabric.Samples.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.weft.fabric.FabricException.Reason;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Accesses that must not happen, to 64 bytes that lie between guards. */
class DenialsTest extends TwoEndpoints {
  private static final String NO_REGION = "the region has been closed, or never was one";

  private final MemorySegment guarded = pattern(192, 1);
  private final MemorySegment memory = guarded.asSlice(64, 64);

  @AfterEach
  void nothingWasWritten() {
    assertSame(guarded, pattern(192, 1));
  }

  private void assertDenied(Request request, String why) {
    assertFails(Reason.DENIED, request).hasMessage(request + ": denied, because " + why);
  }

  private void assertWritesDenied(RemoteRegion remote, long offset, String why) {
    finish(remote.put(offset, word(-1)));
    assertDenied(toBob.flush(), why);
    assertDenied(remote.getAndSet(offset, -1), why);
    finish(toBob.flush());
  }

  private void assertAllDenied(RemoteRegion remote, long offset, String why) {
    assertWritesDenied(remote, offset, why);
    MemorySegment buffer = room(8);
    assertDenied(remote.get(offset, buffer), why);
    assertThat(longIn(buffer)).isZero();
  }

  private RemoteRegion forge(long key, long size) {
    return toBob.region(new RegionKey(bob.id, key, size, /* readOnly= */ false).encode());
  }

  private long keyTo(MemorySegment segment) {
    return RegionKey.decode(bob.register(segment).key()).key();
  }

  @Test
  void theOriginChecksTheBounds() {
    RemoteRegion remote = toBob.region(bob.register(memory).key());
    for (long offset : new long[] {-1, 57, 64, Long.MAX_VALUE, Long.MIN_VALUE}) {
      assertThatIndexOutOfBoundsException().isThrownBy(() -> remote.put(offset, room(8)));
      assertThatIndexOutOfBoundsException().isThrownBy(() -> remote.getAndAdd(offset, 1));
    }
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> remote.get(0, room(65)))
        .withMessage("65 bytes at offset 0 do not fit the region of %s, which has 64", toBob);
  }

  @Test
  void theTargetChecksThemAgain() {
    RemoteRegion remote = forge(keyTo(memory), Long.MAX_VALUE);
    for (long offset : new long[] {57, 64, 1L << 32, Long.MAX_VALUE - 8}) {
      assertAllDenied(remote, offset, "it lies outside the region");
    }
  }

  @Test
  void aWrongKeyOpensNothing() {
    long key = keyTo(memory);
    for (long wrong : new long[] {0, -1, key + 1, key ^ (1L << 40), key | (1L << 31)}) {
      assertAllDenied(forge(wrong, 64), 0, NO_REGION);
    }
  }

  @Test
  void aClosedRegionsKeyDoesNotOpenItsSuccessor() {
    Region region = bob.register(memory);
    RemoteRegion stale = toBob.region(region.key());
    region.close();
    RemoteRegion fresh = toBob.region(bob.register(memory).key());
    region.close();
    assertAllDenied(stale, 0, NO_REGION);
    assertThat(fresh.getAndAdd(0, 0).await(PATIENCE).value()).isEqualTo(longIn(memory));
  }

  @Test
  void aRegionClosedInTheMiddleOfAGetIsReadNoFurther() {
    int size = wiring.moreThanFits();
    MemorySegment large = room(size).fill((byte) 1);
    Region region = bob.register(large);
    // On the heap, so that it comes in frames on every transport.
    MemorySegment copy = MemorySegment.ofArray(new byte[size]);
    meet();
    Request get;
    try (Freeze target = new Freeze(bob)) {
      get = toBob.region(region.key()).get(0, copy);
      toBob.send(MemorySegment.NULL);
      try (Freeze _ = new Freeze(alice)) {
        target.thaw();
        assertThat(bob.peek(Match.untagged(), PATIENCE)).isPresent();
        region.close();
        large.fill((byte) 2);
      }
    }
    assertDenied(get, NO_REGION);
    long got = copy.mismatch(room(size).fill((byte) 1));
    assertThat(got).isBetween(1L, size - 1L);
    assertSame(copy.asSlice(got), room(size - got));
  }

  @Test
  void readOnlyMemoryCanOnlyBeRead() {
    RemoteRegion remote = toBob.region(bob.register(memory.asReadOnly()).key());
    MemorySegment copy = room(64);
    finish(remote.get(0, copy));
    assertSame(copy, memory);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> remote.put(0, copy))
        .withMessage("the region of %s is read-only", toBob);
    assertThatIllegalArgumentException().isThrownBy(() -> remote.getAndAdd(0, 0));
    assertWritesDenied(forge(keyTo(memory.asReadOnly()), 64), 0, "the region is read-only");
  }

  @Test
  void atomicsNeedAlignment() {
    String why = "an atomic needs memory that is aligned to 8 bytes";
    assertDenied(forge(keyTo(memory), 64).getAndAdd(4, 1), why);
    assertDenied(forge(keyTo(memory.asSlice(1)), 63).getAndAdd(0, 1), why);
    assertDenied(forge(keyTo(MemorySegment.ofArray(new byte[8])), 8).getAndAdd(0, 1), why);
  }

  @Test
  void aRegionWhoseArenaHasClosedIsNotTouched() {
    RemoteRegion remote;
    try (Arena arena = Arena.ofShared()) {
      remote = toBob.region(bob.register(arena.allocate(64, 8)).key());
    }
    assertAllDenied(remote, 0, "the arena of the region has been closed");
  }

  @Test
  void anArenaClosedUnderAGetFailsOnlyThat() {
    RemoteRegion remote = toBob.region(bob.register(memory).key());
    meet();
    Request get;
    try (Freeze _ = new Freeze(bob);
        Arena arena = Arena.ofShared()) {
      get = remote.get(0, arena.allocate(64));
    }
    assertFails(Reason.MEMORY_FREED, get)
        .hasMessage(
            "get of 64 bytes at offset 0 in a region of %s: the arena of its memory was closed",
            toBob);
    finish(toBob.flush());
  }
}
