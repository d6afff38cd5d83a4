package dev.weft.selftest.scenario;

import static dev.weft.selftest.trial.Violation.checkEqual;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.fabric.Match;
import dev.weft.fabric.Region;
import dev.weft.fabric.RemoteRegion;
import dev.weft.fabric.Request;
import dev.weft.selftest.trial.Member;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Every member, the owner too, adds to strided places in one region, with far more under way than
 * any queue holds. Each fragment must take effect once and in order, so that the sums are exact.
 *
 * <pre>
 *  | lock | counter, gap, counter, gap, ... | row, gap, row, gap, ... | ballast |
 * </pre>
 *
 * A counter has 16 bits for each member, so the old value that an atomic returns tells a member how
 * many of its own came before. Rows are got, added to and put back under the lock.
 */
final class Accumulate {
  private static final long KEY_TAG = Pattern.FREE_TAG;
  private static final int LONGEST_KEY = 256;

  private static final long LOCK = 0;
  private static final long BACK_OFF_NANOS = 100_000;

  private static final int COUNTERS = 8;
  private static final int COUNTER_STRIDE = 3;
  private static final int FIRST_COUNTER = 1;
  private static final int FIELD_BITS = 16;

  /** With the counters, more than the 64 requests that may await their answers. */
  private static final int ADDS_A_COUNTER = 10;

  private static final int ROWS = 4;
  private static final int ROW_WORDS = 150;
  private static final int ROW_STRIDE = ROW_WORDS + 5;
  private static final int FIRST_ROW = FIRST_COUNTER + COUNTERS * COUNTER_STRIDE;

  private static final int FIRST_BALLAST = FIRST_ROW + ROWS * ROW_STRIDE;
  private static final int BALLAST_WORDS = 3 * 1024;
  private static final int WORDS = FIRST_BALLAST + BALLAST_WORDS;

  private Accumulate() {}

  static void play(Member me) {
    int owner = me.dice().nextInt(me.count());
    if (me.index() != owner) {
      MemorySegment key = MemorySegment.ofArray(new byte[LONGEST_KEY]);
      long length = me.await(me.endpoint().receive(key, Match.tag(KEY_TAG))).length();
      accumulate(me, owner, key.asSlice(0, length).toArray(JAVA_BYTE));
      return;
    }
    MemorySegment memory = Memory.allocate(bytes(WORDS), me.dice(KEY_TAG));
    for (int word = FIRST_BALLAST; word < WORDS; word++) {
      memory.setAtIndex(JAVA_LONG, word, expected(word, me.count()));
    }
    try (Region region = me.endpoint().register(memory)) {
      for (int other : me.others()) {
        me.await(me.peer(other).send(MemorySegment.ofArray(region.key()), KEY_TAG));
      }
      accumulate(me, owner, region.key());
    }
    check(memory, 0, me.count(), "the region at the end");
  }

  private static void accumulate(Member me, int owner, byte[] key) {
    RemoteRegion region = me.peer(owner).region(key);
    addToCounters(me, region);
    long token = me.index() + 1L;
    while (me.await(region.compareAndExchange(LOCK, 0, token)).value() != 0) {
      LockSupport.parkNanos(BACK_OFF_NANOS);
    }
    List<Request> puts = addToRows(me, region);
    // No flush comes first: accesses take effect in order, so the next holder sees the puts.
    long holder = me.await(region.compareAndExchange(LOCK, token, 0)).value();
    checkEqual(holder, token, "its holder", "the lock");
    puts.forEach(me::await);
    me.await(me.peer(owner).flush());
    Pattern.barrier(me);
  }

  /** A long get goes first, so that the answers to the atomics pile up behind it at the owner. */
  private static void addToCounters(Member me, RemoteRegion region) {
    MemorySegment ballast = Memory.allocate(bytes(BALLAST_WORDS), me.dice(me.index()));
    Request get = region.get(bytes(FIRST_BALLAST), ballast);
    int shift = FIELD_BITS * me.index();
    List<Request> adds = new ArrayList<>();
    for (int i = 0; i < COUNTERS * ADDS_A_COUNTER; i++) {
      adds.add(region.getAndAdd(bytes(FIRST_COUNTER + i % COUNTERS * COUNTER_STRIDE), 1L << shift));
    }
    for (int i = 0; i < adds.size(); i++) {
      long earlier = (me.await(adds.get(i)).value() >>> shift) & ((1L << FIELD_BITS) - 1);
      checkEqual(earlier, i / COUNTERS, "the count of this member's earlier adds", adds.get(i));
    }
    me.await(get);
    check(ballast, FIRST_BALLAST, me.count(), get);
  }

  /** Noise is put just ahead of each sum, and stays if a fragment of it comes late or again. */
  private static List<Request> addToRows(Member me, RemoteRegion region) {
    List<MemorySegment> rows = new ArrayList<>();
    List<Request> gets = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      rows.add(Memory.allocate(bytes(ROW_WORDS), me.dice(me.index(), row)));
      gets.add(region.get(bytes(FIRST_ROW + row * ROW_STRIDE), rows.getLast()));
    }
    gets.forEach(me::await);
    List<Request> puts = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      int first = FIRST_ROW + row * ROW_STRIDE;
      MemorySegment sums = rows.get(row);
      for (int i = 0; i < ROW_WORDS; i++) {
        sums.setAtIndex(
            JAVA_LONG, i, sums.getAtIndex(JAVA_LONG, i) + addend(first + i, me.index()));
      }
      puts.add(region.put(bytes(first), Memory.noise(sums.byteSize(), me.dice(row))));
      puts.add(region.put(bytes(first), sums));
    }
    return puts;
  }

  private static void check(MemorySegment memory, int firstWord, int members, Object what) {
    for (int i = 0; i < memory.byteSize() / Long.BYTES; i++) {
      long actual = memory.getAtIndex(JAVA_LONG, i);
      long expected = expected(firstWord + i, members);
      if (actual != expected) {
        checkEqual(actual, expected, "word " + (firstWord + i), what);
      }
    }
  }

  /** What a word holds once every member has finished. */
  private static long expected(int word, int members) {
    if (word >= FIRST_BALLAST) {
      return addend(word, members);
    }
    long sum = 0;
    for (int member = 0; member < members; member++) {
      if (word >= FIRST_ROW) {
        sum += (word - FIRST_ROW) % ROW_STRIDE < ROW_WORDS ? addend(word, member) : 0;
      } else if (word >= FIRST_COUNTER && (word - FIRST_COUNTER) % COUNTER_STRIDE == 0) {
        sum += (long) ADDS_A_COUNTER << (FIELD_BITS * member);
      }
    }
    return sum;
  }

  private static long addend(int word, int member) {
    return (word * 16L + member + 1) * 0x9E37_79B9_7F4A_7C15L;
  }

  private static long bytes(int words) {
    return (long) words * Long.BYTES;
  }
}
