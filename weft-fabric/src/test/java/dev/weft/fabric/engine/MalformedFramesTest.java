package dev.weft.fabric.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A bare transport plays a peer that writes what no engine would. */
class MalformedFramesTest {
  private static final long ROGUE = 1;
  private static final int LENGTH = 100;

  // The engine's first two rendezvous, which the fixture starts.
  private static final long SEND_ID = 1L << 32;
  private static final long RECEIVE_ID = 2L << 32 | 1;

  record Frame(String name, int control, long word0, long word1, Span payload) {
    Frame(String name, int control, long word0, long word1, long... words) {
      this(name, control, word0, word1, Span.of(words));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private Cluster cluster;
  private Transport rogue;
  private Link link;
  private Member member;
  private Operation send;
  private Operation receive;
  private final byte[] guarded = new byte[3 * LENGTH];

  @BeforeEach
  void startARendezvousEachWay() throws IOException {
    cluster = new Cluster(1, Tuning.DEFAULT);
    member = cluster.member(0);
    rogue = cluster.openBareTransport();
    link = rogue.connect(0, AddressCard.decode(cluster.addressOf(0)).transports().get("shm"));
    send = member.send(ROGUE, 1, new byte[LENGTH], Engine.SYNCHRONOUS);
    receive = member.receive(ROGUE, 2, ByteBuffer.wrap(guarded).slice(LENGTH, LENGTH));
    offer(new Frame("announce", Frames.ANNOUNCE, 2, 0, 7, LENGTH, 0));
  }

  @AfterEach
  void close() {
    cluster.close();
    rogue.close();
  }

  static Stream<Frame> frames() {
    return Stream.of(
        new Frame("unknown kind", 99, 0, 0),
        new Frame("eager without credit", Frames.EAGER, 9, 0, new long[10_000]),
        new Frame("short announcement", Frames.ANNOUNCE, 9, 0, 1, 1),
        new Frame("negative length", Frames.ANNOUNCE, 9, 0, 1, -1, 0),
        new Frame("pull of nothing known", Frames.PULL, -1, 0, 0, 1, 0),
        new Frame("pull of a receive", Frames.PULL, RECEIVE_ID, 0, 0, 1, 0),
        new Frame("pull before the start", Frames.PULL, SEND_ID, 0, -1, 1, 0),
        new Frame("pull past the end", Frames.PULL, SEND_ID, 0, 0, LENGTH + 1, 0),
        new Frame("pull backwards", Frames.PULL, SEND_ID, 0, 2, 1, 0),
        new Frame("data for a send", Frames.DATA, SEND_ID, 0, -1),
        new Frame("data before the start", Frames.DATA, RECEIVE_ID, -1, -1),
        new Frame("data past the end", Frames.DATA, RECEIVE_ID, LENGTH - 7, -1),
        new Frame("data at an offset that overflows", Frames.DATA, RECEIVE_ID, Long.MAX_VALUE, -1),
        new Frame("too much written", Frames.WRITTEN, RECEIVE_ID, LENGTH + 1),
        new Frame("less than nothing lost", Frames.LOST, RECEIVE_ID, -1),
        new Frame("note past the limit", Frames.NOTE, Note.MAX_BYTES + 1, 0),
        new Frame("note of negative length", Frames.NOTE, -1, 0),
        new Frame("note without its start", Frames.NOTE, 16, 8, -1),
        new Frame("note past its end", Frames.NOTE, 7, 0, -1),
        new Frame("negative credit", Frames.CREDIT, -1, 0),
        new Frame("stale id cancelled", Frames.CANCELLED, SEND_ID + (1L << 32), 0));
  }

  @ParameterizedTest
  @MethodSource("frames")
  void aMalformedFrameExpelsItsSenderAndTouchesNothing(Frame frame) {
    offer(frame);
    member.assertFails(send, Failure.Kind.PEER_MISBEHAVED);
    member.assertFails(receive, Failure.Kind.PEER_MISBEHAVED);
    assertThat(cluster.takeFault()).startsWith(ROGUE + " broke the protocol");
    assertThat(guarded).containsOnly(0);
    member.fence(member, 0);
  }

  /** Shows that the ids above are right, so that each frame is refused for its own reason. */
  @Test
  void wellFormedFramesAreTaken() {
    offer(new Frame("pull", Frames.PULL | Frames.LAST, SEND_ID, 0, 0, LENGTH, 0));
    offer(new Frame("written", Frames.WRITTEN, RECEIVE_ID, LENGTH));
    member.succeed(send);
    member.succeed(receive);
  }

  private void offer(Frame frame) {
    Span payload = frame.payload();
    assertThat(
            link.offer(
                frame.control(), frame.word0(), frame.word1(), payload, 0, (int) payload.length()))
        .isEqualTo(Offer.ACCEPTED);
  }
}
