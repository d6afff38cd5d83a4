package dev.weft.cli.trunk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TrunkTest {
  private final Pipe down = Pipe.open();
  private final Pipe up = Pipe.open();

  TrunkTest() throws IOException {}

  private Trunk start(Trunk.End end, int patienceSeconds) {
    boolean isNear = end == Trunk.End.NEAR;
    Trunk trunk =
        new Trunk(
            Channels.newInputStream((isNear ? up : down).source()),
            Channels.newOutputStream((isNear ? down : up).sink()),
            end,
            Duration.ofSeconds(patienceSeconds));
    trunk.start();
    return trunk;
  }

  @AfterEach
  void closePipes() throws IOException {
    down.sink().close();
    up.sink().close();
  }

  @Test
  void aStrandThatNobodyReadsHoldsUpNoOtherAndLosesNothing() throws Exception {
    Trunk near = start(Trunk.End.NEAR, 60);
    Trunk far = start(Trunk.End.FAR, 60);
    byte[] bytes = new byte[5 * Strand.WINDOW_BYTES + 1];
    new Random(1).nextBytes(bytes);
    Strand bulk = far.open();
    bulk.out().write(bytes, 0, Strand.WINDOW_BYTES);
    FutureTask<Boolean> rest =
        new FutureTask<>(
            () -> {
              try (bulk) {
                bulk.out().write(bytes, Strand.WINDOW_BYTES, bytes.length - Strand.WINDOW_BYTES);
              }
              return true;
            });
    Thread.startVirtualThread(rest);
    far.first().out().write(7);

    assertThat(near.first().in().read()).isEqualTo(7);
    assertThat(rest.isDone()).isFalse();
    Strand arrived = near.strand(bulk.id());
    assertThat(arrived.in().readAllBytes()).isEqualTo(bytes);
    assertThat(arrived.isComplete()).isTrue();
    assertThat(rest.get()).isTrue();
  }

  @Test
  void aBeatMayStandInsideAFrame() throws IOException {
    Trunk far = start(Trunk.End.FAR, 60);
    String line = new String(new Frame(Frame.Kind.DATA, 0, new byte[] {1, 2}).encode(), UTF_8);
    down.sink().write(UTF_8.encode(line.replace("", ".")));
    assertThat(far.first().in().readNBytes(2)).containsExactly(1, 2);
  }

  @Test
  void silenceTakesItDown() throws IOException {
    Trunk near = start(Trunk.End.NEAR, 1);
    assertThat(near.first().in().read()).isEqualTo(-1);
    assertThat(near.first().isComplete()).isFalse();
    assertThat(near.fault()).contains("it has not answered for 1 s");
    assertThatThrownBy(() -> near.open().out().write(1)).isInstanceOf(IOException.class);
  }

  @Test
  void noiseTakesItDown() throws IOException {
    Trunk near = start(Trunk.End.NEAR, 60);
    up.sink().write(UTF_8.encode("You have new mail\n"));
    assertThat(near.first().in().read()).isEqualTo(-1);
    assertThat(near.fault()).contains("something else has written into the connection");
  }
}
