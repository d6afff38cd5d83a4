package dev.weft.fabric.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Offer;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboxTest {
  private static final Span PAYLOAD = Span.of(new byte[256]);

  @Property(seed = "5", tries = 200)
  void agreesWithAQueue(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int slotBits,
      @ForAll @IntRange(max = 60) int beforeWrap) {
    Random random = new Random(seed);
    // Null stands for a slot whose payload threw.
    List<TestInbox.Frame> model = new ArrayList<>();
    try (TestInbox inbox = new TestInbox(1 << slotBits, beforeWrap)) {
      for (int step = 0; step < 400; step++) {
        assertThat(inbox.reader.hasFrame()).isEqualTo(!model.isEmpty());
        assertThat(inbox.reader.isDrained()).isEqualTo(model.isEmpty());
        if (model.isEmpty() || random.nextInt(5) < 3) {
          offer(inbox, random, model);
        } else {
          assertThat(inbox.take()).isEqualTo(model.removeFirst());
        }
      }
      assertThat(inbox.corruptions).isEmpty();
    }
  }

  private static void offer(TestInbox inbox, Random random, List<TestInbox.Frame> model) {
    int source = random.nextInt(TestInbox.WRITERS);
    InboxWriter writer = inbox.writer(source);
    byte[] bytes = new byte[random.nextInt(inbox.layout.maxPayloadBytes() + 1)];
    random.nextBytes(bytes);
    boolean full = writer.awaitRoom(bytes.length);
    if (model.size() == inbox.layout.slots()) {
      assertThat(full).isTrue();
    } else if (model.size() < 3 || bytes.length <= InboxLayout.INLINE_BYTES) {
      assertThat(full).isFalse();
    }
    if (!full && random.nextInt(10) == 0) {
      // The source is one byte short, which shows only once the slot has been claimed.
      assertThatThrownBy(() -> writer.offer(1, 0, 0, Span.of(bytes), 1, bytes.length))
          .isInstanceOf(IndexOutOfBoundsException.class);
      model.add(null);
      return;
    }
    TestInbox.Frame frame =
        new TestInbox.Frame(
            source,
            random.nextInt() | 1,
            random.nextLong(),
            random.nextLong(),
            ByteBuffer.wrap(bytes));
    assertThat(
            writer.offer(
                frame.control(), frame.word0(), frame.word1(), Span.of(bytes), 0, bytes.length))
        .isEqualTo(full ? Offer.FULL : Offer.ACCEPTED);
    if (!full) {
      model.add(frame);
    }
  }

  @Test
  void onlyTheFirstFrameAfterArmingRings() {
    try (TestInbox inbox = new TestInbox(4, 0)) {
      assertThat(inbox.reader.arm()).isTrue();
      inbox.writer(0).offer(1, 0, 0, PAYLOAD, 0, 0);
      inbox.writer(1).offer(1, 0, 0, PAYLOAD, 0, 0);
      assertThat(inbox.reader.arm()).isFalse();
      inbox.reader.disarm();
      inbox.writer(1).offer(1, 0, 0, PAYLOAD, 0, 0);
      assertThat(inbox.rings).isOne();
    }
  }

  @Test
  void eachWaitingWriterIsNamedOnce() {
    try (TestInbox inbox = new TestInbox(2, 0)) {
      inbox.writer(69).awaitRoom(0);
      inbox.writer(3).awaitRoom(0);
      assertThat(inbox.reader.hasWaiters()).isTrue();
      List<Integer> named = new ArrayList<>();
      inbox.reader.takeWaiters(named::add);
      inbox.reader.takeWaiters(named::add);
      assertThat(named).containsExactly(3, 69);
      assertThat(inbox.reader.hasWaiters()).isFalse();
    }
  }

  @ParameterizedTest
  // The length lies at 0, the source at 12 and the end of the data at 32.
  @CsvSource({"0, -1", "0, 1025", "0, 2147483647", "12, -1", "12, 70", "32, 1"})
  void aSlotThatPointsOutsideTheInboxIsReported(int field, int value) {
    try (TestInbox inbox = new TestInbox(2, 0)) {
      inbox.writer(0).offer(1, 0, 0, PAYLOAD, 0, 256);
      inbox.memory.set(ValueLayout.JAVA_INT, inbox.layout.slotsOffset() + field, value);
      assertThat(inbox.take()).isNull();
      assertThat(inbox.corruptions).hasSize(1);
    }
  }
}
