package dev.weft.fabric.transport.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fabric.transport.Recorder;
import dev.weft.fabric.transport.Sent;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Any stream, cut up in any way, gives the frames that a reading of the whole would. */
final class FrameReaderTarget {
  private static final BytesPool POOL = new BytesPool();

  private FrameReaderTarget() {}

  /** The first byte sets how much each read takes, and the rest is the stream. */
  static Stream<byte[]> seeds() {
    byte[] small = {3};
    byte[] large = {-1};
    return Stream.of(
        Script.join(small, Script.eager(1), Script.header(0, 7, 1, 2), Script.eager(2)),
        Script.join(large, Script.eager(1), Script.header(131_073, 1, 0, 0)),
        Script.join(large, Script.header(300, 4, 1, 2), new byte[300], Script.header(-1, 1, 0, 0)),
        Script.join(small, Script.header(131_072, 4, 0, 0), new byte[9]));
  }

  static void check(byte[] input) {
    if (input.length == 0) {
      return;
    }
    byte[] stream = Arrays.copyOfRange(input, 1, input.length);
    FakeWorld.End socket = new FakeWorld.End(0);
    socket.mostBytes = 1 + Byte.toUnsignedInt(input[0]) * Byte.toUnsignedInt(input[0]);
    socket.say(stream);
    socket.shutDownOutput();
    Recorder heard = new Recorder(0, null);
    heard.links.put(1L, null);
    FrameReader reader = new FrameReader(POOL);
    IOException end =
        catchThrowableOfType(
            IOException.class,
            () -> {
              for (int step = 0; step <= 2 * input.length; step++) {
                if (reader.hasFrame()) {
                  reader.deliver(1, heard);
                } else {
                  reader.fill(socket);
                }
              }
            });
    reader.clear();

    ByteBuffer whole = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(heard.frames).isEqualTo(takeFrames(whole));
    assertThat(end).isInstanceOf(isOversized(whole) ? ProtocolException.class : EOFException.class);
    if (end instanceof EOFException) {
      assertThat(end.getMessage().contains("middle")).isEqualTo(whole.hasRemaining());
    }
  }

  private static List<Sent> takeFrames(ByteBuffer in) {
    List<Sent> frames = new ArrayList<>();
    while (in.remaining() >= 24
        && !isOversized(in)
        && in.remaining() - 24 >= in.getInt(in.position())) {
      byte[] payload = new byte[in.getInt()];
      frames.add(new Sent(in.getInt(), in.getLong(), in.getLong(), ByteBuffer.wrap(payload)));
      in.get(payload);
    }
    return frames;
  }

  private static boolean isOversized(ByteBuffer in) {
    return in.remaining() >= 4 && Integer.toUnsignedLong(in.getInt(in.position())) > 131_072;
  }
}
