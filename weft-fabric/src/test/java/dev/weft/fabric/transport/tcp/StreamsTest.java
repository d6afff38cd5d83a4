package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.platform.Platform;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Loss;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames arrive whole, once and in order, however the kernel cuts up or holds back the stream. */
@ParameterizedClass
@EnumSource(Mode.class)
class StreamsTest {
  private final Mode mode;
  private final Random random = new Random(3);

  StreamsTest(Mode mode) {
    this.mode = mode;
  }

  @ParameterizedTest
  @CsvSource({"1, 40", "7, 300", "500, 20000", "70000, 131072"})
  void aFewBytesAtATime(int mostBytes, int longest) throws IOException {
    try (Recorder a = trickling(1, mostBytes);
        Recorder b = trickling(2, mostBytes)) {
      Link link = a.linkTo(b);
      List<Sent> there = new ArrayList<>();
      List<Sent> back = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        Sent question = Sent.random(random, i == 0 ? longest : random.nextInt(longest));
        Recorder.pollUntil(() -> question.offerTo(link) == Offer.ACCEPTED, a, b);
        there.add(question);
        Recorder.pollUntil(() -> b.links.containsKey(a.id), a, b);
        Sent answer = Sent.random(random, i == 0 ? 0 : random.nextInt(longest));
        Recorder.pollUntil(() -> answer.offerTo(b.links.get(a.id)) == Offer.ACCEPTED, a, b);
        back.add(answer);
      }
      Recorder.pollUntil(() -> a.frames.size() + b.frames.size() == 60, a, b);
      assertThat(b.frames).isEqualTo(there);
      assertThat(a.frames).isEqualTo(back);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 9001, 131072})
  void aFullSocketKeepsNothingOfARefusedFrameAndLaterHasRoom(int length) throws IOException {
    try (Recorder a = Mode.bare(1, mode.network(64 * 1024), Platform.system());
        Recorder b = mode.bare(2)) {
      Link link = open(a, b);
      List<Sent> accepted = fill(link, length);
      Sent last = Sent.random(random, length);
      Recorder.pollUntil(() -> last.offerTo(link) == Offer.ACCEPTED, a, b);
      accepted.add(last);
      Recorder.pollUntil(() -> b.frames.size() >= accepted.size(), a, b);
      assertThat(b.frames).isEqualTo(accepted);
    }
  }

  @Test
  void chunksThatLeaveTogetherArriveAsIfEachHadBeenOffered() throws IOException {
    try (Recorder a = trickling(1, 70_000);
        Recorder b = mode.bare(2)) {
      Link link = open(a, b);
      int chunk = link.chunkBytes();
      byte[] bytes = new byte[40 * chunk + 5];
      random.nextBytes(bytes);
      Span data = Span.of(ByteBuffer.allocateDirect(bytes.length).put(bytes));
      List<Sent> expected = new ArrayList<>();
      for (int from = 0; from < bytes.length; from += chunk) {
        int length = Math.min(chunk, bytes.length - from);
        expected.add(new Sent(3, 7, from, ByteBuffer.wrap(bytes, from, length)));
      }

      for (long from = 0; from < bytes.length; a.poll(3), b.poll(30)) {
        long taken = link.offerChunks(3, 7, data, from, bytes.length);
        int length = (int) Math.min(chunk, bytes.length - from);
        boolean goesAlone = taken == 0 && random.nextInt(20) == 0;
        from +=
            goesAlone && link.offer(3, 7, from, data, from, length) == Offer.ACCEPTED
                ? length
                : taken;
      }
      Recorder.pollUntil(() -> b.frames.size() >= expected.size(), a, b);
      assertThat(b.frames).isEqualTo(expected);
    }
  }

  @Test
  void framesForLaterLeaveAtTheFlushOrWhenTheyOutgrowTheBuffer() throws IOException {
    try (Recorder a = mode.bare(1);
        Recorder b = mode.bare(2)) {
      Link link = open(a, b);
      List<Sent> accepted = new ArrayList<>();
      for (int i = 0; i < 150; i++) {
        Sent next = Sent.random(random, 1000);
        Span payload = Span.of(next.payload());
        Recorder.pollUntil(
            () ->
                link.offerForLater(next.control(), next.word0(), next.word1(), payload, 1000)
                    == Offer.ACCEPTED,
            b);
        accepted.add(next);
        b.poll(3);
        assertThat(i >= 100 || b.frames.isEmpty()).as("kept so far").isTrue();
      }
      link.flush();

      Recorder.pollUntil(() -> b.frames.size() >= accepted.size(), a, b);
      assertThat(b.frames).isEqualTo(accepted);
    }
  }

  /** Closing a socket with unread input would reset it, and destroy what it has yet to send. */
  @Test
  void aCloseWaitsForAPeerThatHasNotReadAndIsStillWriting() throws IOException {
    try (Recorder a = mode.bare(1);
        Recorder b = mode.bare(2)) {
      Link link = open(a, b);
      List<Sent> accepted = fill(link, 50_001);
      a.transport.seal();
      a.transport.finish();
      assertThat(Sent.random(random, 1).offerTo(link)).isEqualTo(Offer.CLOSED);
      fill(b.links.get(a.id), 50_000);
      a.poll(1000);
      assertThat(a.transport.isFinished()).isFalse();

      Recorder.pollUntil(a.transport::isFinished, a, b);
      assertThat(b.frames).isEqualTo(accepted);
      assertThat(b.losses).containsOnlyKeys(a.id);
    }
  }

  @Test
  @SuppressWarnings("try") // One end is closed early on purpose.
  void whatArrivedIsReadEvenAfterWritingHasFailed() throws IOException {
    try (Recorder a = mode.bare(1);
        Recorder b = mode.bare(2)) {
      Link link = open(a, b);
      Sent last = Sent.random(random, 10);
      assertThat(last.offerTo(b.links.get(a.id))).isEqualTo(Offer.ACCEPTED);
      b.close();
      fill(link, 10);
      Recorder.pollUntil(() -> !a.losses.isEmpty(), a);
      assertThat(a.frames).containsExactly(last);
      assertThat(a.losses.get(b.id).kind()).isEqualTo(Loss.Kind.DIED);
    }
  }

  private Recorder trickling(long id, int mostBytes) throws IOException {
    return Mode.bare(id, new TrickleNetwork(mode.network(0), random, mostBytes), Platform.system());
  }

  private static Link open(Recorder a, Recorder b) throws IOException {
    Link link = a.linkTo(b);
    Recorder.pollUntil(() -> link.route().startsWith("tcp to") && !b.links.isEmpty(), a, b);
    return link;
  }

  private List<Sent> fill(Link link, int length) {
    List<Sent> accepted = new ArrayList<>();
    for (Sent next = Sent.random(random, length);
        next.offerTo(link) == Offer.ACCEPTED;
        next = Sent.random(random, length)) {
      accepted.add(next);
      assertThat((long) accepted.size() * length).as("bytes held").isLessThan(64 << 20);
    }
    return accepted;
  }
}
