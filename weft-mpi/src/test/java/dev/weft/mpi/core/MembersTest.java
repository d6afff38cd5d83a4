package dev.weft.mpi.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.UniqueElements;

class MembersTest {
  static final int PEERS = 24;
  private static final long FIRST_PEER = 7L << 32;

  @Property(seed = "1", tries = 500)
  void runsAnswerAsAPlainListDoes(
      @ForAll @Size(min = 1, max = PEERS) @UniqueElements
          List<@IntRange(max = 2 * PEERS) Integer> indexes,
      @ForAll boolean sorted) {
    List<Long> peers =
        (sorted ? indexes.stream().sorted() : indexes.stream())
            .map(index -> FIRST_PEER + index)
            .toList();
    assertSame(Members.of(peers.stream().mapToLong(peer -> peer).toArray()), peers);
  }

  @Property(seed = "1")
  void aRangeIsConsecutive(@ForAll @IntRange(min = 1, max = PEERS) int count) {
    assertSame(
        Members.range(FIRST_PEER, count),
        LongStream.range(FIRST_PEER, FIRST_PEER + count).boxed().toList());
  }

  private static void assertSame(Members members, List<Long> peers) {
    assertThat(IntStream.range(0, members.size()).mapToObj(members::peer)).isEqualTo(peers);
    for (long peer = FIRST_PEER - PEERS; peer < FIRST_PEER + 3 * PEERS; peer++) {
      assertThat(members.rankOf(peer)).isEqualTo(peers.indexOf(peer));
    }
  }
}
