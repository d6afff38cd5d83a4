package dev.weft.fabric;

import static dev.weft.fabric.Outcomes.PATIENCE;
import static dev.weft.fabric.Outcomes.assertFails;
import static dev.weft.fabric.Outcomes.finish;
import static dev.weft.fabric.Samples.room;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.FabricException.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The doorbell's own calls, one step at a time. */
class DoorbellTest {
  private final Endpoint endpoint = Wiring.TCP.open();
  private final Doorbell doorbell = endpoint.newDoorbell();

  @AfterEach
  void close() {
    doorbell.close();
    endpoint.close();
  }

  private void makeNews() {
    endpoint.receive(room(8), Match.tag(1)).cancel();
  }

  @Test
  void armingIsRefusedOnceForEachPieceOfNews() {
    int descriptor = doorbell.descriptor();
    assertThat(List.of(doorbell.arm(), doorbell.arm(), doorbell.arm()))
        .containsExactly(false, true, true);
    assertThat(Descriptors.poll(descriptor, Duration.ZERO)).isFalse();
    makeNews();
    assertThat(Descriptors.poll(descriptor, Duration.ZERO)).isTrue();
    assertThat(List.of(doorbell.arm(), doorbell.arm())).containsExactly(false, true);
    assertThat(Descriptors.poll(descriptor, Duration.ZERO)).isFalse();
  }

  @Test
  void aChannelThatIsAskedForAfterTheRingIsReadable() throws IOException {
    while (!doorbell.arm()) {}
    makeNews();
    try (Selector selector = Selector.open()) {
      doorbell.channel().register(selector, SelectionKey.OP_READ);
      assertThat(selector.selectNow()).isOne();
    }
    assertThat(Descriptors.poll(doorbell.descriptor(), Duration.ZERO)).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void anInterruptLosesNeitherTheNewsNorTheChannel(Caller caller) {
    SelectableChannel channel = doorbell.channel();
    caller
        .start(
            () -> {
              Thread.currentThread().interrupt();
              while (!doorbell.arm()) {}
              makeNews();
              assertThat(doorbell.await(PATIENCE)).isTrue();
              assertThat(doorbell.arm()).isTrue();
              assertFails(Reason.INTERRUPTED, () -> doorbell.await(PATIENCE));
            })
        .join();
    assertThat(channel.isOpen()).isTrue();
  }

  @Test
  void eachClientThatConnectsIsNews() throws IOException {
    Listener listener =
        endpoint.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "secret");
    try (Bed bed = new Bed(endpoint, Bed.Kind.SELECTOR);
        Endpoint client = Wiring.TCP.open()) {
      while (!bed.arm()) {}
      assertThat(listener.accept(Duration.ZERO)).isEmpty();
      assertThat(bed.arm()).isTrue();
      client.connect(listener.address(), "secret", PATIENCE);
      bed.sleepUntilRung();
      bed.loopUntil(() -> listener.accept(Duration.ZERO).isPresent());
    }
  }

  @ParameterizedTest
  @EnumSource
  void closingEndsItsWaitsAndLeavesTheEndpointOpen(Caller caller) {
    SelectableChannel channel = doorbell.channel();
    while (!doorbell.arm()) {}
    Caller.Call waiter =
        caller.start(() -> assertFails(Reason.CLOSED, () -> doorbell.await(PATIENCE))).asleep();
    doorbell.close();
    waiter.join();
    assertThat(channel.isOpen()).isFalse();
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(doorbell::arm, doorbell::channel, doorbell::descriptor)) {
      assertFails(Reason.CLOSED, call).hasMessage("the doorbell is closed");
    }
    finish(endpoint.peer(endpoint.address()).flush());
  }
}
