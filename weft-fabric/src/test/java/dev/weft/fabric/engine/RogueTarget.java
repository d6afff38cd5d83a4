package dev.weft.fabric.engine;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.memory.Span;
import dev.weft.fabric.transport.Link;
import dev.weft.fabric.transport.Offer;
import dev.weft.fabric.transport.Recorder;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A bare transport writes any frames at all to an engine that has every kind of operation under way
 * with it. They all end, nothing outside their buffers changes, and the engine still works.
 *
 * <p>Each frame takes eight bytes of the input: kind, flags, length of the payload, and a byte for
 * each of five words. Those bytes stand for ids, limits and small numbers, so that most frames get
 * past the first check.
 */
final class RogueTarget {
  private static final long ROGUE = 1;
  private static final int LENGTH = 96;
  private static final int FRAME_BYTES = 8;
  private static final int MOST_FRAMES = 100;
  private static final int BUFFERS = 4;

  // The first ids of rendezvous, and the first key, which equals the first id.
  private static final int FIRST = -1;
  private static final int SECOND = -2;
  private static final long[] WORDS = {
    1L << 32,
    2L << 32 | 1,
    3L << 32 | 2,
    3L << 32,
    -1,
    Long.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MAX_VALUE - 7,
    Integer.MAX_VALUE,
    1L << 31,
    1 << 16
  };

  private RogueTarget() {}

  static Stream<byte[]> seeds() {
    int pullable = Frames.PULLABLE >> 8;
    int last = Frames.LAST >> 8;
    return Stream.of(
        bytes(
            Frames.GREETING,
            0,
            0,
            100,
            0,
            0,
            0,
            0,
            Frames.ANNOUNCE,
            0,
            24,
            2,
            0,
            7,
            LENGTH,
            0,
            Frames.DATA,
            0,
            48,
            SECOND,
            0,
            0,
            0,
            0,
            Frames.WRITTEN,
            0,
            0,
            SECOND,
            48,
            0,
            0,
            0,
            Frames.PULL,
            last,
            24,
            FIRST,
            0,
            0,
            LENGTH,
            0),
        bytes(
            Frames.EAGER,
            0,
            100,
            3,
            0,
            1,
            1,
            1,
            Frames.EAGER,
            0,
            8,
            9,
            0,
            1,
            1,
            1,
            Frames.ANNOUNCE,
            pullable,
            24,
            9,
            0,
            7,
            10,
            0,
            Frames.LOST,
            0,
            0,
            SECOND,
            10,
            0,
            0,
            0,
            Frames.ANNOUNCE,
            0,
            24,
            9,
            0,
            8,
            10,
            0,
            Frames.CANCEL,
            0,
            0,
            8,
            9,
            0,
            0,
            0,
            Frames.CREDIT,
            0,
            0,
            9,
            0,
            0,
            0,
            0),
        bytes(
            Frames.PUT,
            0,
            8,
            FIRST,
            88,
            1,
            1,
            1,
            Frames.REQUEST,
            0,
            24,
            FIRST,
            88,
            3,
            1,
            0,
            Frames.REQUEST,
            0,
            24,
            FIRST,
            0,
            2,
            LENGTH,
            0,
            Frames.GOT,
            0,
            LENGTH,
            0,
            0,
            1,
            1,
            1,
            Frames.ANSWER,
            0,
            0,
            0,
            0,
            0,
            0,
            0),
        bytes(
            Frames.ANNOUNCE,
            pullable,
            24,
            9,
            0,
            7,
            10,
            0,
            Frames.LEAVING,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            Frames.REFUSED,
            0,
            0,
            FIRST,
            0,
            0,
            0,
            0,
            Frames.GOODBYE,
            0,
            0,
            0,
            0,
            0,
            0,
            0));
  }

  static void check(byte[] input) throws IOException {
    // Being on the heap, the buffers are out of the reach of the bulk lane, whatever the keys.
    long[] memory = new long[(2 * BUFFERS + 1) * LENGTH / Long.BYTES];
    try (Cluster cluster = new Cluster(1, Tuning.SLEEPY);
        Recorder rogue = new Recorder(ROGUE, cluster.openBareTransport())) {
      Member member = cluster.member(0);
      Link link =
          rogue.transport.connect(
              0, AddressCard.decode(cluster.addressOf(0)).transports().get("shm"));
      member.engine().oneSided().register(part(memory, 1));
      Operation get = Member.over(part(memory, 3));
      member.engine().oneSided().start(get, ROGUE, new Access(Access.Kind.GET, 1, 0, 0, 0));
      List<Operation> operations =
          List.of(
              get,
              member.send(ROGUE, 1, new byte[LENGTH], Engine.SYNCHRONOUS),
              member.receive(ROGUE, 2, part(memory, 5)),
              member.receive(ROGUE, 3, part(memory, 7)));

      for (int i = 0; i < Math.min(MOST_FRAMES, input.length / FRAME_BYTES); i++) {
        offer(link, ByteBuffer.wrap(input, i * FRAME_BYTES, FRAME_BYTES));
      }
      offer(link, ByteBuffer.wrap(bytes(99, 0, 0, 0, 0, 0, 0, 0)));
      // The rogue may have answered some flushes in advance, but the rest wait for its end.
      Failure end;
      while ((end = member.engine().events().failureOf(ROGUE)) == null) {
        Operation flush = new Operation();
        member.engine().oneSided().start(flush, ROGUE, new Access(Access.Kind.FLUSH, 0, 0, 0, 0));
        member.finish(flush);
      }
      if (end.kind() == Failure.Kind.PEER_MISBEHAVED) {
        assertThat(cluster.takeFault()).startsWith(ROGUE + " broke the protocol");
      }
      operations.forEach(member::finish);
      member.finish(member.receive(ROGUE, 0, -1, new byte[LENGTH]));
      member.sendNumber(0, 1, 42);
      assertThat(member.receiveNumber(0, 1)).isEqualTo(42);
    }
    for (int guard = 0; guard <= 2 * BUFFERS; guard += 2) {
      assertThat(part(memory, guard).toArray(JAVA_BYTE)).containsOnly(0);
    }
  }

  private static MemorySegment part(long[] memory, int index) {
    return MemorySegment.ofArray(memory).asSlice((long) index * LENGTH, LENGTH);
  }

  private static void offer(Link link, ByteBuffer in) {
    int control = Byte.toUnsignedInt(in.get()) | Byte.toUnsignedInt(in.get()) << 8;
    int length = Byte.toUnsignedInt(in.get());
    long word0 = word(in);
    long word1 = word(in);
    long[] payload = new long[32];
    Arrays.setAll(payload, i -> i < Frames.EXTRA_WORDS ? word(in) : -1);
    assertThat(link.offer(control, word0, word1, Span.of(payload), 0, length))
        .isEqualTo(Offer.ACCEPTED);
  }

  private static long word(ByteBuffer in) {
    byte code = in.get();
    return code >= 0 ? code : WORDS[~code % WORDS.length];
  }

  private static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }
}
